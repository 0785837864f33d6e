package schema

import (
	"encoding/base64"
	"maps"
	"math"
	"slices"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/statute/statute/engine"
)

// addShapeFaults finds the fields that are mistyped or unknown, and prunes the unknown ones.
// written is the same object, and is left as it is.
func (l *faultList) addShapeFaults(fields map[string]any, root *structural.Structural, written func() map[string]any) {
	l.addTypeFaults(make(engine.Path, 0, 16), fields, root)
	unknown := pruning.PruneWithOptions(fields, root, false, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
	for _, name := range unknown {
		path := pathIn(written(), name)
		if valueAt(written(), path) == nil {
			continue
		}
		known := []string{}
		if parent := structureAt(root, path[:len(path)-1]); parent != nil {
			known = slices.AppendSeq(known, maps.Keys(parent.Properties))
		}
		slices.Sort(known)
		l.add(fault{Problem: unknownField, Path: path, Known: known, Belongs: homeOf(root, path)})
	}
}

func (l *faultList) addTypeFaults(path engine.Path, value any, s *structural.Structural) {
	if value == nil || s == nil {
		return
	}
	if f, found := typeFault(value, s); found {
		f.Path, f.Got = path, summary(value)
		l.add(f)
		return
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			l.addTypeFaults(append(path, key), value[key], childOf(s, key))
		}
	case []any:
		for i, item := range value {
			l.addTypeFaults(append(path, i), item, s.Items)
		}
	}
}

func typeFault(value any, s *structural.Structural) (_ fault, found bool) {
	got, format := jsonType(value), ""
	if s.ValueValidation != nil {
		format = s.ValueValidation.Format
	}
	switch {
	case s.XIntOrString && got != "integer" && got != "string":
		return fault{Problem: wrongType, Wanted: "int-or-string"}, true
	case s.Type != "" && s.Type != got && !s.XIntOrString && (s.Type != "number" || got != "integer"):
		return fault{Problem: wrongType, Wanted: s.Type}, true
	case format == formatInt32:
		whole, _ := value.(int64)
		return fault{Problem: outOfRange, Max: new(float64(math.MaxInt32))}, whole > math.MaxInt32
	case format == formatQuantity && got != "integer" && got != "number":
		written, isString := value.(string)
		if !isString {
			return fault{Problem: wrongType, Wanted: formatQuantity}, true
		}
		_, err := resource.ParseQuantity(strings.TrimSpace(written))
		return fault{Problem: wrongFormat, Format: formatQuantity}, err != nil
	case format == formatBase64:
		written, _ := value.(string)
		_, err := base64.StdEncoding.DecodeString(written)
		return fault{Problem: wrongFormat, Format: formatBase64}, err != nil
	}
	return fault{}, false
}

func jsonType(value any) string {
	switch value.(type) {
	case map[string]any:
		return "object"
	case []any:
		return "array"
	case string:
		return "string"
	case bool:
		return "boolean"
	case int64:
		return "integer"
	case float64:
		return "number"
	}
	return "null"
}

// childOf returns the schema of a key's value, or nil.
func childOf(s *structural.Structural, key string) *structural.Structural {
	if property, ok := s.Properties[key]; ok {
		return &property
	}
	if s.AdditionalProperties != nil {
		return s.AdditionalProperties.Structural
	}
	return nil
}

// structureAt returns nil where the schema does not reach.
func structureAt(s *structural.Structural, path engine.Path) *structural.Structural {
	for _, step := range path {
		if s == nil {
			return nil
		}
		if key, isKey := step.(string); isKey {
			s = childOf(s, key)
		} else {
			s = s.Items
		}
	}
	return s
}

// homeOf returns the map where an unknown field would be known if it were indented one level less or more, or nil.
func homeOf(root *structural.Structural, path engine.Path) engine.Path {
	name, _ := path[len(path)-1].(string)
	here := path[:len(path)-1]
	has := func(home engine.Path) bool {
		s := structureAt(root, home)
		if s == nil {
			return false
		}
		_, ok := s.Properties[name]
		return ok
	}
	for end, step := range slices.Backward(here) {
		if _, isKey := step.(string); isKey {
			if has(here[:end]) {
				return slices.Clone(here[:end])
			}
			break
		}
	}
	var homes []engine.Path
	if s := structureAt(root, here); s != nil {
		for key := range s.Properties {
			if home := append(slices.Clone(here), key); key != "status" && has(home) {
				homes = append(homes, home)
			}
		}
	}
	if len(homes) != 1 {
		return nil
	}
	return homes[0]
}
