package kustomize

import (
	"fmt"
	"slices"

	"github.com/statute/statute/engine"
)

// doubted is the locator of a document that may differ from what is applied, or may not be applied at all.
type doubted struct {
	engine.Locator
	why string
}

// Doubt says why a document may not be what a cluster gets, and how to settle that. It is "" for most.
func Doubt(document engine.Document) string {
	d, _ := document.Locator.(doubted)
	return d.why
}

const (
	unlistedFile    = "the kustomization beside %s does not list it; to settle it, list it or name the file"
	unusedComponent = "no kustomization uses the component %s; to settle it, use it in one"
	renderedInPart  = "%s was rendered in part; to settle it, pipe in what kustomize build prints"
)

// doubt is "" for a layer that changes its objects just as kustomize would.
func (l *layer) doubt() string {
	if !l.inexact {
		return ""
	}
	return fmt.Sprintf(renderedInPart, l.folder)
}

// InDoubt returns copies of which Doubt says why, unless they have a reason already.
func InDoubt(documents []engine.Document, why string) []engine.Document {
	if why == "" {
		return documents
	}
	documents = slices.Clone(documents)
	for i, document := range documents {
		if Doubt(document) == "" {
			documents[i].Locator = doubted{document.Locator, why}
		}
	}
	return documents
}
