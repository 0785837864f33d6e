package kustomize

import (
	"context"
	"regexp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// Outline is what one kustomization names, found without building it.
type Outline struct {
	IsComponent bool
	// Folders are its bases and components.
	Folders []source.Location
	// Manifests are its files of objects and of patches.
	Manifests []source.Location
	// CommentedOut holds the files and folders of entries that are commented out.
	CommentedOut []source.Location
}

// IsConfig says whether a document is there only for kustomize to read.
func IsConfig(document ast.Value) bool {
	return strings.HasPrefix(parse.Text(document, "apiVersion"), "kustomize.config.k8s.io/")
}

var commentedEntry = regexp.MustCompile(`(?m)^[\t -]*#[#\t -]*(?:path: *)?["']?([\w./@-]+)["']?[\t\r ]*(?:#.*)?$`)

// OutlineOf returns nil for a file that is no kustomization: people give the name to a Flux Kustomization's file too.
func OutlineOf(ctx context.Context, file source.Location) *Outline {
	if !source.IsKustomizationName(file.Path) {
		return nil
	}
	outline, folder := &Outline{}, file.Dir()
	content, _ := file.ReadFile() // The build says why it cannot be read.
	for _, match := range commentedEntry.FindAllSubmatch(content, -1) {
		if at := folder.Join(string(match[1])); !at.Holds(folder) {
			outline.CommentedOut = append(outline.CommentedOut, at)
		}
	}
	documents := file.Load(ctx).Documents
	if len(documents) == 0 {
		return outline
	}
	written := documents[0]
	if written.Text("apiVersion") != "" && !IsConfig(written.Value) {
		return nil
	}
	outline.IsComponent = written.Text("kind") == "Component"
	for _, field := range []string{"resources", "bases", "components", "patches", "patchesStrategicMerge", "patchesJson6902", "generators", "transformers", "validators"} {
		for _, item := range items(parse.Field(written.Value, field)) {
			entry := parse.Text(item.Value) + parse.Text(item.Value, "path")
			switch at := folder.Join(entry); {
			case entry == "" || isInline(entry):
			case at.IsFolder():
				outline.Folders = append(outline.Folders, at.Real())
			case at.IsFile():
				outline.Manifests = append(outline.Manifests, at)
			}
		}
	}
	return outline
}
