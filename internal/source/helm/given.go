package helm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// givenValues tells the fields that the user may have set from those that only
// a chart's authors can change. It goes by text alone, as it runs on every field.
type givenValues struct {
	// pairs holds each key with its value, and texts each key and each value by itself.
	pairs map[[2]string]bool
	texts map[string]bool
	// parts are the strings that are long enough to be known within another.
	parts []string
}

const shortestPart = 3

func (r *rendering) givenValues() *givenValues {
	given := &givenValues{pairs: map[[2]string]bool{}, texts: map[string]bool{}}
	for _, layer := range r.editable().layers {
		for path, leaf := range leaves(layer.tree) {
			text := textOf(leaf)
			given.pairs[[2]string{lastKey(path), text}] = true
			if _, isSwitch := leaf.(bool); !isSwitch {
				given.texts[text] = true
			}
			if _, isString := leaf.(string); isString && len(text) >= shortestPart {
				given.parts = append(given.parts, text)
			}
			for _, step := range path[1:] {
				if key, ok := step.(string); ok {
					given.texts[key] = true
				}
			}
		}
	}
	return given
}

// fieldsOf takes all of a small map in which the user wrote a field, since what they left out of it is theirs too.
func (g *givenValues) fieldsOf(object ast.Value) (fields []engine.Path) {
	if parse.Text(object, "kind") == "CustomResourceDefinition" {
		return nil
	}
	plain, _ := ast.JSON(object)
	for path, leaf := range leaves(plain) {
		text := textOf(leaf)
		switch parent := path[:len(path)-1]; {
		case g.pairs[[2]string{lastKey(path), text}] && len(parent) > 1 && isFlat(parse.DecodedAt(plain, parent)):
			path = parent
		case g.pairs[[2]string{lastKey(path), text}], g.texts[text]:
		case !slices.ContainsFunc(g.parts, func(part string) bool { return strings.Contains(text, part) }):
			continue
		}
		if len(fields) == 0 || !slices.Equal(fields[len(fields)-1], path) {
			fields = append(fields, path)
		}
	}
	return fields
}

func isFlat(value any) bool {
	for path := range leaves(value) {
		if len(path) > 1 {
			return false
		}
	}
	return true
}

func lastKey(path engine.Path) string {
	for _, step := range slices.Backward(path) {
		if key, ok := step.(string); ok {
			return key
		}
	}
	return ""
}

// textOf writes a whole number in digits, whether it is a value's float64 or a field's json.Number.
func textOf(scalar any) string {
	if number, ok := scalar.(float64); ok && number == float64(int64(number)) {
		return fmt.Sprint(int64(number))
	}
	return fmt.Sprint(scalar)
}
