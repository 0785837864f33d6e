package schematest

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/statute/statute/engine"
)

// damaged is a sound object with one change, which may well be harmless.
type damaged struct {
	sound *unstructured.Unstructured
	path  engine.Path
	how   string
	// replace gives the new value of the field's parent.
	replace func(parent any) any
}

func (d damaged) String() string {
	return d.sound.GetKind() + "/" + d.sound.GetName() + " " + d.path.String() + " " + d.how
}

func (d damaged) object() *unstructured.Unstructured {
	changed := replaceAt(runtime.DeepCopyJSON(d.sound.Object), d.path[:len(d.path)-1], d.replace)
	return &unstructured.Unstructured{Object: changed.(map[string]any)}
}

func replaceAt(value any, path engine.Path, replace func(any) any) any {
	if len(path) == 0 {
		return replace(value)
	}
	if key, isKey := path[0].(string); isKey {
		value.(map[string]any)[key] = replaceAt(value.(map[string]any)[key], path[1:], replace)
	} else {
		items, i := value.([]any), path[0].(int)
		items[i] = replaceAt(items[i], path[1:], replace)
	}
	return value
}

// everyDamage leaves alone what says which object it is, but for a name in a namespace.
func everyDamage(sound *unstructured.Unstructured) []damaged {
	var all []damaged
	var visit func(path engine.Path, value any)
	visit = func(path engine.Path, value any) {
		switch written := path.String(); {
		case written == "apiVersion", written == "kind", written == "metadata.namespace",
			written == "metadata.name" && sound.GetNamespace() == "":
			return
		case written != "" && written != "metadata":
			changes := changesTo(path[len(path)-1], value)
			for _, how := range slices.Sorted(maps.Keys(changes)) {
				all = append(all, damaged{sound, path, how, changes[how]})
			}
		}
		fields, _ := value.(map[string]any)
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			visit(append(slices.Clip(path), key), fields[key])
		}
		items, _ := value.([]any)
		for i, item := range items {
			visit(append(slices.Clip(path), i), item)
		}
	}
	visit(nil, sound.Object)
	return all
}

// changesTo returns the slips that can be made in a field or item, each as a change to its parent.
func changesTo(step, value any) map[string]func(parent any) any {
	changes := map[string]func(any) any{}
	for how, other := range otherValues(value) {
		changes[how] = func(parent any) any { return replaceAt(parent, engine.Path{step}, func(any) any { return other }) }
	}
	key, isKey := step.(string)
	if !isKey {
		changes["removed"] = func(parent any) any { return slices.Delete(parent.([]any), step.(int), step.(int)+1) }
		return changes
	}
	changes["removed"] = func(parent any) any {
		delete(parent.(map[string]any), key)
		return parent
	}
	changes["misspelt"] = func(parent any) any {
		fields := parent.(map[string]any)
		fields[key+"x"] = fields[key]
		delete(fields, key)
		return fields
	}
	return changes
}

func otherValues(value any) map[string]any {
	switch value := value.(type) {
	case string:
		return map[string]any{
			"in upper case": strings.ToUpper(value), "with an underscore": value + "_", "another": "other",
			"long": value + strings.Repeat("x", 70), "empty": "", "a number": int64(7),
		}
	case int64:
		return map[string]any{
			"quoted": strconv.FormatInt(value, 10), "zero": int64(0), "negative": int64(-1), "large": int64(70000), "another": value + 1,
		}
	case bool:
		return map[string]any{"quoted": strconv.FormatBool(value), "the opposite": !value}
	case []any:
		return map[string]any{"repeated": append(slices.Clip(value), value[0]), "without its dash": value[0]}
	case map[string]any:
		return map[string]any{"empty": map[string]any{}, "with a dash": []any{value}}
	}
	return nil
}
