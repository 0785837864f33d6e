package parse

import (
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

// ValueAt returns the value at a path of keys and indexes, or nil.
func ValueAt(value ast.Value, path engine.Path) ast.Value {
	for _, step := range path {
		list, isList := value.(*ast.Array)
		index, isIndex := step.(int)
		switch key, isKey := step.(string); {
		case isKey:
			value = Field(value, key)
		case isList && isIndex && index >= 0 && index < list.Len():
			value = list.Elem(index).Value
		default:
			return nil
		}
	}
	return value
}

// DecodedAt is ValueAt for maps and slices, as a decoder of JSON or YAML gives them.
func DecodedAt(value any, path engine.Path) any {
	for _, step := range path {
		list, _ := value.([]any)
		object, _ := value.(map[string]any)
		if index, ok := step.(int); ok && index >= 0 && index < len(list) {
			value = list[index]
		} else if key, ok := step.(string); ok {
			value = object[key]
		} else {
			return nil
		}
	}
	return value
}
