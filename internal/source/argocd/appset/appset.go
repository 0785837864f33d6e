// Package appset expands an Argo CD ApplicationSet into Applications, as its controller does.
package appset

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// MaxApplications is how many sets of parameters a generator, or all of one ApplicationSet's, may give.
const MaxApplications = 5000

var errTooMany = &UnsupportedError{fmt.Sprintf("it generates more than %d Applications, which is Statute's limit", MaxApplications)}

// Inputs is what generators read besides the ApplicationSet.
type Inputs struct {
	// Repository gives the files of a Git repository, from its top. The folder is where a generator will look first.
	Repository func(url, revision, folder string) (fs.FS, error)
	// Clusters gives those that a Secret registers. With none, the cluster generator is unsupported.
	Clusters func() []Cluster
}

// Expansion is what came of an ApplicationSet. A generator that fails does not stop the others.
type Expansion struct {
	Applications []Application
	Problems     []Problem
}

// Application is a generated Application, without a namespace: it gets that of its ApplicationSet.
type Application struct {
	Name   string
	Object map[string]any
}

// Problem is why some Applications were not generated.
type Problem struct {
	// Path is the field of the ApplicationSet that is the cause.
	Path []any
	Err  error
}

func (p *Problem) Error() string { return p.Err.Error() }
func (p *Problem) Unwrap() error { return p.Err }

// UnsupportedError means that Argo CD may well succeed, but this package cannot follow it.
type UnsupportedError struct{ Reason string }

func (e *UnsupportedError) Error() string { return e.Reason }

// at places an error at a field. One that has a place already is placed below that field.
func at(err error, path ...any) *Problem {
	if inner, ok := errors.AsType[*Problem](err); ok {
		return &Problem{slices.Concat(path, inner.Path), inner.Err}
	}
	return &Problem{path, err}
}

// Spec is the spec of an ApplicationSet. Templates and generators stay generic, since any text in them may be a template.
type Spec struct {
	GoTemplate        bool             `json:"goTemplate"`
	GoTemplateOptions []string         `json:"goTemplateOptions"`
	Generators        []map[string]any `json:"generators"`
	Template          map[string]any   `json:"template"`
	TemplatePatch     string           `json:"templatePatch"`
}

// params is one set of parameters, which gives one Application.
type params = map[string]any

type expander struct {
	Inputs
	*renderer
	listings map[[2]string]*listing
	// produced counts the parameters of every generator, nested ones included, before any selector.
	produced int
}

// Expand generates the Applications of an ApplicationSet.
func Expand(spec Spec, inputs Inputs) Expansion {
	templates, err := newRenderer(spec.GoTemplate, spec.GoTemplateOptions)
	if err != nil {
		return Expansion{Problems: []Problem{*at(err, "spec", "goTemplateOptions")}}
	}
	e := &expander{Inputs: inputs, renderer: templates, listings: map[[2]string]*listing{}}
	var expansion Expansion
	for i := range spec.Generators {
		applications, err := e.applications(spec, i, MaxApplications-len(expansion.Applications))
		if errors.Is(err, errTooMany) {
			return Expansion{Problems: []Problem{*at(err)}}
		}
		if err != nil {
			expansion.Problems = append(expansion.Problems, *at(err))
		}
		expansion.Applications = append(expansion.Applications, applications...)
	}
	return expansion
}

// applications gives those of one generator that could be rendered, and the first reason why another could not.
func (e *expander) applications(spec Spec, index, room int) (applications []Application, first error) {
	generator := spec.Generators[index]
	sets, err := e.generate(generator, 0)
	if err == nil && len(sets) > room {
		err = errTooMany
	}
	if err != nil {
		return nil, at(err, "spec", "generators", index)
	}
	template := withDefaults(ownTemplate(generator), spec.Template)
	for _, set := range sets {
		application, err := e.application(template, spec.TemplatePatch, set)
		if _, unsupported := errors.AsType[*UnsupportedError](err); unsupported {
			return nil, err
		}
		if err == nil {
			applications = append(applications, application)
		} else if first == nil {
			first = err
		}
	}
	return applications, first
}

// decode reads generic JSON into a struct.
func decode(from, into any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	err = json.Unmarshal(data, into)
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be a %s", mistyped.Field, mistyped.Value)
	}
	return err
}
