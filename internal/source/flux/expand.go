package flux

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/envsubst"
	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/once"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// expander substitutes in an object's YAML, as Flux does, so a value may change its type.
// Clusters share most objects, so it takes each step once. The zero value is ready for use.
type expander struct {
	uses    once.Map[ast.Value, []use]
	texts   once.Map[ast.Value, string]
	objects once.Map[string, ast.Value]
}

// errResult marks a fault that the variables' values may have caused.
var errResult = errors.New("the result")

func (e *expander) usesIn(object ast.Value) []use {
	uses, _ := e.uses.Get(object, func() ([]use, error) { return textsWithDollar(object, nil, nil), nil })
	return uses
}

func (e *expander) expand(ctx context.Context, object ast.Value, lookup func(name string) (string, bool)) (ast.Value, error) {
	text, err := e.texts.Get(object, func() (string, error) { return textOf(object) })
	if err != nil {
		return nil, err
	}
	filled, err := envsubst.Eval(text, lookup)
	if err != nil {
		return nil, err
	}
	return e.objects.Get(filled, func() (ast.Value, error) { return objectIn(ctx, filled) })
}

func textOf(object ast.Value) (string, error) {
	text, err := source.JSON(object)
	if err == nil {
		text, err = yaml.JSONToYAML(text)
	}
	return string(text), err
}

func objectIn(ctx context.Context, text string) (ast.Value, error) {
	encoded, err := yaml.YAMLToJSON([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("%w is not YAML: %w", errResult, err)
	}
	file, err := parse.Parse(ctx, "object.json", encoded)
	if err != nil || len(file.Documents) != 1 {
		return nil, fmt.Errorf("%w is not one object", errResult)
	}
	return file.Documents[0].Value, nil
}

// use is a key or a string that substitution may change.
type use struct {
	path engine.Path
	text string
}

func textsWithDollar(value ast.Value, at engine.Path, uses []use) []use {
	switch value := value.(type) {
	case ast.String:
		if text := string(value); strings.Contains(text, "${") || strings.Contains(text, "$$") {
			uses = append(uses, use{slices.Clone(at), text})
		}
	case *ast.Array:
		for i := range value.Len() {
			uses = textsWithDollar(value.Elem(i).Value, append(at, i), uses)
		}
	case ast.Object:
		value.Foreach(func(key, member *ast.Term) {
			below := append(slices.Clip(at), parse.Text(key.Value))
			uses = textsWithDollar(member.Value, below, textsWithDollar(key.Value, below, uses))
		})
	}
	return uses
}
