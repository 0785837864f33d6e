package helm

import (
	"iter"
	"maps"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// leaves yields each scalar that is not null, in a fixed order.
func leaves(value any) iter.Seq2[engine.Path, any] {
	return func(yield func(engine.Path, any) bool) { walk(nil, value, yield) }
}

func walk(path engine.Path, value any, yield func(engine.Path, any) bool) bool {
	switch value := value.(type) {
	case nil:
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			if !walk(append(slices.Clip(path), key), value[key], yield) {
				return false
			}
		}
	case []any:
		for i, item := range value {
			if !walk(append(slices.Clip(path), i), item, yield) {
				return false
			}
		}
	default:
		return yield(path, value)
	}
	return true
}

// has is true of a key whose value is null, too.
func has(value any, path engine.Path) bool {
	if len(path) == 0 {
		return false
	}
	parent, _ := parse.DecodedAt(value, path[:len(path)-1]).(map[string]any)
	key, _ := path[len(path)-1].(string)
	_, hasKey := parent[key]
	return hasKey || parse.DecodedAt(value, path) != nil
}

// put replaces a value that is there.
func put(tree map[string]any, path engine.Path, value any) {
	switch parent := parse.DecodedAt(tree, path[:len(path)-1]).(type) {
	case map[string]any:
		parent[path[len(path)-1].(string)] = value
	case []any:
		parent[path[len(path)-1].(int)] = value
	}
}

func clone[T any](value T) T {
	var copied any = value
	switch value := copied.(type) {
	case map[string]any:
		object := make(map[string]any, len(value))
		for key, member := range value {
			object[key] = clone(member)
		}
		copied = object
	case []any:
		list := make([]any, len(value))
		for i, item := range value {
			list[i] = clone(item)
		}
		copied = list
	}
	typed, _ := copied.(T)
	return typed
}
