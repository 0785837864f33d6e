package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/change"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/gitbase"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/source/parse"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | --base GIT_REF [FILE|DIR]...}",
		Short: "Show what a change breaks and fixes, and whose status it changes",
		Example: `  statute diff before/ after/
  statute diff --base origin/main -o markdown`,
	}
	input := addInputFlags(cmd)
	format := addOutput(cmd, "text", "json", "yaml", "markdown", "sarif", "junit", "github", "html")
	failOn := addFailOn(cmd)
	style := addStyle(cmd)
	base := cmd.Flags().String("base", "", "compare the files on disk with the commit where HEAD parted from this git `ref`")
	completeFlag(cmd, "base", cobra.NoFileCompletions)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, err := pathsAfterChange(args, *base)
		if err != nil {
			return err
		}
		job, err := input.prepare(cmd, paths)
		if err != nil {
			return err
		}
		job.options.Settings.Glances = format.String() == "html"
		var d *diff.Diff
		after, err := job.profiled(cmd, func(ctx context.Context, options evaluate.Options) (after *evaluate.Result, err error) {
			c := input.change(cmd, job, options)
			if *base == "" {
				c.Base = change.Folder{Old: args[0], New: args[1], Config: job.config}
			} else {
				commit, failure := gitbase.Checkout(ctx, *base)
				if failure != nil {
					return nil, failure
				}
				defer func() { err = errors.Join(err, commit.Remove()) }()
				c.Base = change.Commit{Ref: *base, Copy: commit}
			}
			d, after, err = c.Evaluate(ctx)
			return after, err
		})
		if err != nil {
			return err
		}

		out := cmd.OutOrStdout()
		switch format.String() {
		case "json":
			err = output.JSON(out, d)
		case "yaml":
			err = output.YAML(out, d)
		case "markdown":
			err = output.DiffMarkdown(out, d, *style)
		case "text":
			err = output.DiffText(out, d, after.Excerpt, *style)
		case "html":
			err = output.DiffHTML(out, d, job.evaluation(after, *style))
		default:
			err = output.DiffForCI(out, format.String(), d, job.evaluation(after, *style))
		}
		if err != nil {
			return err
		}
		return failOn.verdict(d.Introduced)
	}
	return cmd
}

func pathsAfterChange(args []string, base string) ([]string, error) {
	switch {
	case base == "" && len(args) != 2:
		return nil, errors.New("diff needs two paths, OLD and NEW, or --base GIT_REF")
	case base == "":
		// A side that is absent would pass for one that does not parse.
		if _, err := os.Stat(args[0]); err != nil && args[0] != parse.Stdin {
			return nil, fmt.Errorf("%s: %w", args[0], errors.Unwrap(err))
		}
		return args[1:], nil
	case slices.Contains(args, parse.Stdin):
		return nil, errors.New("--base cannot take standard input, which git has no earlier version of")
	case len(args) == 0:
		return []string{"."}, nil
	}
	return args, nil
}

// change returns all of a change but its base.
func (in *inputFlags) change(cmd *cobra.Command, j *job, options evaluate.Options) change.Change {
	c := change.Change{Engine: j.engine, Config: j.config, ConfigFile: j.config.File, Options: options}
	if c.ConfigFile == "" && !cmd.Flags().Changed("config") {
		c.ConfigFile = filepath.Join(options.Paths[0], config.Name)
	}
	c.OptionsUnder = func(cfg *config.Config) (evaluate.Options, error) {
		other, err := in.under(cmd, j.engine, cfg, options.Paths)
		if err != nil {
			return evaluate.Options{}, err
		}
		if j.client != nil {
			other.useCluster(options.Cluster, j.client.Namespace)
		}
		in.choosePaths(other)
		return other.options, nil
	}
	return c
}
