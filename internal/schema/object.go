package schema

import (
	"cmp"
	"math"

	"github.com/open-policy-agent/opa/v1/ast"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// object is a document that is a Kubernetes object.
type object struct {
	// index is its place among the documents.
	index           int
	value           ast.Value
	kind            schema.GroupVersionKind
	namespace, name string
	inventory       bool
	// stored says that it came from a cluster, which has therefore accepted it.
	stored bool
}

func objectsOf(documents []engine.Document) []*object {
	var objects []*object
	for i, document := range documents {
		value := document.Value
		apiVersion, kind := parse.Text(value, "apiVersion"), parse.Text(value, "kind")
		metadata, isMap := parse.Field(value, "metadata").(ast.Object)
		if apiVersion == "" || kind == "" || !isMap {
			continue
		}
		objects = append(objects, &object{
			index:     i,
			value:     value,
			kind:      schema.FromAPIVersionAndKind(apiVersion, kind),
			namespace: parse.Text(metadata, "namespace"),
			name:      parse.Text(metadata, "name"),
			inventory: document.Inventory,
			stored:    parse.Text(metadata, "uid") != "" || parse.Text(metadata, "resourceVersion") != "",
		})
	}
	return objects
}

// fields returns a copy of the object that the caller may change.
func (o *object) fields() map[string]any {
	fields, _ := unstructured(o.value).(map[string]any)
	return fields
}

// unstructured gives what the API server decodes from JSON, where a whole number is an int64.
func unstructured(value ast.Value) any {
	switch value := value.(type) {
	case ast.Object:
		fields := make(map[string]any, value.Len())
		value.Foreach(func(key, child *ast.Term) { fields[parse.Text(key.Value)] = unstructured(child.Value) })
		return fields
	case *ast.Array:
		items := make([]any, 0, value.Len())
		value.Foreach(func(item *ast.Term) { items = append(items, unstructured(item.Value)) })
		return items
	case ast.String:
		return string(value)
	case ast.Boolean:
		return bool(value)
	case ast.Number:
		if whole, ok := value.Int64(); ok {
			return whole
		}
		number, _ := value.Float64()
		if number == math.Trunc(number) && math.Abs(number) < math.MaxInt64 {
			return int64(number)
		}
		return number
	}
	return nil
}

// history finds the earlier version of an object.
type history struct {
	objects          map[identity]*object
	defaultNamespace string
}

type identity struct {
	kind            schema.GroupKind
	namespace, name string
}

func newHistory(previous []*object, defaultNamespace string) history {
	h := history{map[identity]*object{}, cmp.Or(defaultNamespace, "default")}
	for _, o := range previous {
		h.objects[h.identify(o)] = o
	}
	return h
}

func (h history) identify(o *object) identity {
	id := identity{o.kind.GroupKind(), o.namespace, o.name}
	if id.namespace == "" && !o.stored {
		id.namespace = h.defaultNamespace
	}
	return id
}

// of returns nil for a new object.
func (h history) of(o *object) *object {
	if o.name == "" {
		return nil
	}
	// A cluster leaves the namespace out only if the kind has none.
	return cmp.Or(h.objects[identity{o.kind.GroupKind(), "", o.name}], h.objects[h.identify(o)])
}
