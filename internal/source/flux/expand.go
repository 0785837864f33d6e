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
	parts   once.Map[ast.Value, ast.Value]
	texts   once.Map[ast.Value, string]
	objects once.Map[string, ast.Value]
}

// errResult marks a fault that the variables' values may have caused.
var errResult = errors.New("the result")

func (e *expander) usesIn(object ast.Value) []use {
	uses, _ := e.uses.Get(object, func() ([]use, error) { return textsWithDollar(object, nil, nil), nil })
	return uses
}

type lookup = func(name string) (value string, isDefined bool)

// expand tries only the fields that have a $, which are few. A value has no line break, so it can reach
// beyond its field only by a quote or a bracket that it leaves open. The whole object then decides.
func (e *expander) expand(ctx context.Context, object ast.Value, values lookup) (ast.Value, error) {
	uses := e.usesIn(object)
	part, _ := e.parts.Get(object, func() (ast.Value, error) { return withFieldsOf(object, uses, 0, nil), nil })
	if filled, err := e.expandWhole(ctx, part, values); err == nil {
		if whole := withFieldsOf(filled, uses, 0, object); whole != nil {
			return whole, nil
		}
	}
	return e.expandWhole(ctx, object, values)
}

// withFieldsOf lays the fields that hold some uses over an object, at a depth of their paths.
// It takes a list whole, and returns nil if a field is not there.
func withFieldsOf(from ast.Value, uses []use, depth int, object ast.Value) ast.Value {
	byKey := map[string][]use{}
	for _, use := range uses {
		key, isKey := use.keyAt(depth)
		if !isKey {
			return from
		}
		byKey[key] = append(byKey[key], use)
	}
	laid := ast.NewObject()
	for key, below := range byKey {
		field := withFieldsOf(parse.Field(from, key), below, depth+1, parse.Field(object, key))
		if field == nil {
			return nil
		}
		laid.Insert(ast.StringTerm(key), ast.NewTerm(field))
	}
	if others, ok := object.(ast.Object); ok {
		others.Foreach(func(key, value *ast.Term) {
			if byKey[parse.Text(key.Value)] == nil {
				laid.Insert(key, value)
			}
		})
	}
	return laid
}

func (e *expander) expandWhole(ctx context.Context, object ast.Value, values lookup) (ast.Value, error) {
	text, err := e.texts.Get(object, func() (string, error) { return textOf(object) })
	if err != nil {
		return nil, err
	}
	filled, err := envsubst.Eval(text, values)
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

func (u use) keyAt(depth int) (key string, isKey bool) {
	if depth < len(u.path) {
		key, isKey = u.path[depth].(string)
	}
	return key, isKey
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
