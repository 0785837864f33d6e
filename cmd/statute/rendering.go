package main

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/source/fetch"
)

// renderFlags say where remote sources come from, and which Kubernetes to render for.
type renderFlags struct {
	fetch       bool
	cacheDir    string
	sources     []string
	kubeVersion string
}

func addRenderFlags(cmd *cobra.Command) *renderFlags {
	in, flags := &renderFlags{}, cmd.Flags()
	flags.BoolVar(&in.fetch, "fetch", false, "download remote charts, repositories and bases into the cache")
	flags.StringVar(&in.cacheDir, "cache-dir", "", "`folder` for what --fetch downloads (default statute in the user's cache folder)")
	flags.StringArrayVar(&in.sources, "source", nil, "a local folder or a mirror to use for a URL, as `URL=REPLACEMENT`; repeatable")
	flags.StringVar(&in.kubeVersion, "kube-version", "", "the cluster's Kubernetes `version`, such as 1.34")
	completeFlag(cmd, "source", cobra.NoFileCompletions)
	completeFlag(cmd, "kube-version", cobra.NoFileCompletions)
	return in
}

// apply lays the flags over the configuration, and gives a job the result.
func (in *renderFlags) apply(cmd *cobra.Command, j *job) error {
	// Helm warns through the standard logger, and quotes values as it does.
	log.SetOutput(io.Discard)

	given := j.config.Rendering
	if err := config.CheckKubeVersion(in.kubeVersion); err != nil {
		return fmt.Errorf("--kube-version %w", err)
	}
	options := fetch.Options{
		Network: given.Fetch, CacheDir: cmp.Or(in.cacheDir, given.CacheDir),
		Replacements: map[string]string{}, Progress: output.Note(cmd.ErrOrStderr()),
	}
	if cmd.Flags().Changed("fetch") {
		options.Network = in.fetch
	}
	maps.Copy(options.Replacements, given.Sources)
	for _, pair := range in.sources {
		url, replacement, _ := strings.Cut(pair, "=")
		if err := fetch.CheckReplacement(url, replacement); err != nil {
			return fmt.Errorf("--source: %w", err)
		}
		options.Replacements[url] = replacement
	}
	j.options.Fetcher, j.options.KubeVersion = fetch.New(options), cmp.Or(in.kubeVersion, given.KubeVersion)
	return nil
}
