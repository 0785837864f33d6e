package helm

import (
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// lastWith locates a field in a file of several documents, which Helm merges.
type lastWith []engine.Document

func (documents lastWith) Locate(path engine.Path) engine.Source {
	for _, document := range slices.Backward(documents) {
		if parse.ValueAt(document.Value, path) != nil {
			return document.Locator.Locate(path)
		}
	}
	return documents[0].Locator.Locate(path)
}

// embedded locates the fields of YAML that is a string in another document.
type embedded struct {
	text    engine.Source
	inner   engine.Locator
	isBlock bool
}

func (e embedded) Locate(path engine.Path) engine.Source { return e.place(e.inner.Locate(path)) }

func (e embedded) place(inner engine.Source) engine.Source {
	switch {
	case e.text.Column == 0: // The text is a whole file.
		return engine.Source{File: e.text.File, Line: inner.Line, Column: inner.Column}
	case e.isBlock:
		return engine.Source{File: e.text.File, Line: e.text.Line + inner.Line}
	}
	return e.text
}
