package plan

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// Input returns the environment as the engine takes it, with all that is known of it as facts.
func (e *Environment) Input() (engine.Input, error) {
	input := engine.Input{Documents: make([]engine.Document, len(e.Documents)), Notices: slices.Clone(e.Notices)}
	var encoder factEncoder
	for i, d := range e.Documents {
		document := d.Document.Document
		document.Facts = slices.Clip(document.Facts)
		if !reflect.ValueOf(d.Origin).IsZero() {
			document.Facts = append(document.Facts, encoder.encode(source.Fact{Index: source.OriginsIndex, Value: d.Origin}))
		}
		if d.Outcome != nil {
			document.Facts = append(document.Facts, encoder.encode(source.Fact{Index: source.DeliveriesIndex, Value: d.Outcome}))
		}
		for _, variable := range d.Variables {
			document.Facts = append(document.Facts, encoder.encode(source.Fact{Index: source.VariablesIndex, Value: variable}))
		}
		for _, variable := range d.Unsubstituted {
			document.Facts = append(document.Facts, encoder.encode(source.Fact{Index: source.UnsubstitutedIndex, Value: variable}))
		}
		input.Documents[i] = document
	}
	this := source.Fact{Index: source.EnvironmentIndex, Key: "this", Value: source.Environment{Name: e.Name, Whole: e.Whole}}
	for _, fact := range append(slices.Clip(e.Facts), this) {
		input.Facts = append(input.Facts, encoder.encode(fact))
	}
	return input, encoder.err
}

// factEncoder shares equal values, as the origins of one build's objects are, and keeps the first error.
type factEncoder struct {
	values map[string]ast.Value
	err    error
}

func (f *factEncoder) encode(fact source.Fact) engine.Fact {
	text, err := json.Marshal(fact.Value)
	value, known := f.values[string(text)]
	if err == nil && !known {
		value, err = ast.ValueFromReader(bytes.NewReader(text))
	}
	if f.values == nil {
		f.values = map[string]ast.Value{}
	}
	if f.values[string(text)] = value; f.err == nil {
		f.err = err
	}
	return engine.Fact{Index: fact.Index, Key: fact.Key, Value: value}
}
