package argocd

import (
	"bytes"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/gobwas/glob"

	"github.com/statute/statute/internal/source"
)

type directoryOptions struct {
	Recurse                bool           `json:"recurse"`
	Include                string         `json:"include"`
	Exclude                string         `json:"exclude"`
	DisableExtensionFilter bool           `json:"disableExtensionFilter"`
	Jsonnet                map[string]any `json:"jsonnet"`
}

// selects takes a path from the source's folder. In Argo CD's patterns a star crosses slashes.
func (o directoryOptions) selects(relative string) bool {
	matches := func(pattern string) bool {
		compiled, err := glob.Compile(pattern)
		return err == nil && compiled.Match(relative)
	}
	isManifest := slices.Contains([]string{".yaml", ".yml", ".json", ".jsonnet"}, path.Ext(relative))
	return (isManifest || o.DisableExtensionFilter) && (o.Exclude == "" || !matches(o.Exclude)) && (o.Include == "" || matches(o.Include))
}

// directory reads a folder of plain manifests.
func (a *application) directory(ctx context.Context, from *appSource, folder source.Location) source.Output {
	var output source.Output
	err := fs.WalkDir(folder.Repository.FS, folder.Path, func(name string, entry fs.DirEntry, err error) error {
		file := folder.Repository.At(name)
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != folder.Path && (!from.Directory.Recurse || entry.Name() == ".git"):
			return fs.SkipDir
		case file.IsFile() && from.Directory.selects(strings.TrimPrefix(name, folder.Path+"/")):
			output.Add(a.manifests(ctx, file))
		}
		return ctx.Err()
	})
	if err != nil {
		output.Add(a.unrendered(from.At("path"), "its folder cannot be read: "+err.Error(), false))
	}
	// One notice stands for all the Jsonnet files.
	output.Unrendered = output.Unrendered[:min(1, len(output.Unrendered))]
	return output
}

// manifests reads one file. Argo CD passes over a file that it cannot read as objects, unless it looks like a manifest.
func (a *application) manifests(ctx context.Context, file source.Location) source.Output {
	passedOver := source.Output{Used: []source.Location{file}}
	content, err := file.ReadFile()
	if err == nil && bytes.Contains(content, []byte("+argocd:skip-file-rendering")) {
		return passedOver
	}
	if path.Ext(file.Path) == ".jsonnet" {
		return a.unrendered(file.Line(0), "it uses Jsonnet, which Statute does not evaluate", false)
	}
	output := file.Load(ctx)
	if len(output.Failures) > 0 {
		if err == nil && path.Ext(file.Path) != ".json" && !looksLikeManifest(content) {
			return passedOver
		}
		return output
	}
	for i, document := range output.Documents {
		switch {
		case strings.HasPrefix(document.Kind(), "kustomize.config.k8s.io/"):
			passedOver.Add(a.failed(document.At("kind"),
				label(a.Document)+" reads this folder as plain manifests, so it would apply this file to the cluster",
				"remove `directory` from its source and list everything in a kustomization, or exclude this file"))
			return passedOver
		case document.Text("kind") != "":
		case i > 0 || looksLikeManifest(content):
			passedOver.Add(a.failed(document.At(), "Argo CD cannot read this file, since this document has no kind", "add the kind, or exclude the file"))
			return passedOver
		default:
			return passedOver
		}
	}
	return output
}

func looksLikeManifest(content []byte) bool {
	return bytes.Contains(content, []byte("apiVersion:")) && bytes.Contains(content, []byte("kind:")) && bytes.Contains(content, []byte("metadata:"))
}
