package schema

import (
	"encoding/json"
	"reflect"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/kubernetes/scheme"
)

var crdKind = apiextensionsv1.SchemeGroupVersion.WithKind("CustomResourceDefinition")

// builtIns holds the schemas that have been derived from Go types.
var builtIns = struct {
	sync.Mutex
	byKind map[schema.GroupVersionKind]*typeSchema
	byType map[reflect.Type]*structural.Structural
}{byKind: map[schema.GroupVersionKind]*typeSchema{}, byType: map[reflect.Type]*structural.Structural{}}

// builtInSchema returns the fields and types of a kind of k8s.io/api, or nil for any other.
func builtInSchema(kind schema.GroupVersionKind) *typeSchema {
	goType, ok := scheme.Scheme.AllKnownTypes()[kind]
	if kind == crdKind {
		goType = reflect.TypeFor[apiextensionsv1.CustomResourceDefinition]()
	} else if !ok {
		return nil
	}
	builtIns.Lock()
	defer builtIns.Unlock()
	if builtIns.byKind[kind] == nil {
		builtIns.byKind[kind] = &typeSchema{structure: structureOf(goType)}
	}
	return builtIns.byKind[kind]
}

var metadataStructure = sync.OnceValue(func() *structural.Structural {
	builtIns.Lock()
	defer builtIns.Unlock()
	return structureOf(reflect.TypeFor[metav1.ObjectMeta]())
})

// The formats that only a Go type gives. A CRD's formats are the OpenAPI validator's to check.
const (
	formatQuantity = "quantity"
	formatBase64   = "base64"
	formatInt32    = "go-int32"
)

var anything = &structural.Structural{Extensions: structural.Extensions{XPreserveUnknownFields: true}}

// decodedByHand are the types whose JSON does not follow from their fields.
var decodedByHand = map[reflect.Type]*structural.Structural{
	reflect.TypeFor[resource.Quantity]():  scalar("", formatQuantity),
	reflect.TypeFor[intstr.IntOrString](): {Extensions: structural.Extensions{XIntOrString: true}},
	reflect.TypeFor[metav1.Time]():        scalar("string", ""),
	reflect.TypeFor[metav1.MicroTime]():   scalar("string", ""),
	reflect.TypeFor[[]byte]():             scalar("string", formatBase64),
	// It holds itself, and is most of a CRD's size.
	reflect.TypeFor[apiextensionsv1.JSONSchemaProps](): anything,
}

func scalar(jsonType, format string) *structural.Structural {
	return &structural.Structural{
		Generic:         structural.Generic{Type: jsonType},
		ValueValidation: &structural.ValueValidation{Format: format},
	}
}

// structureOf needs the lock of builtIns.
func structureOf(t reflect.Type) *structural.Structural {
	if known, ok := decodedByHand[t]; ok {
		return known
	}
	if builtIns.byType[t] == nil {
		// A type that holds itself finds this.
		builtIns.byType[t] = anything
		builtIns.byType[t] = derive(t)
	}
	return builtIns.byType[t]
}

func derive(t reflect.Type) *structural.Structural {
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		return anything
	}
	switch t.Kind() {
	case reflect.Pointer:
		return structureOf(t.Elem())
	case reflect.String:
		return scalar("string", "")
	case reflect.Bool:
		return scalar("boolean", "")
	case reflect.Int32:
		return scalar("integer", formatInt32)
	case reflect.Int64:
		return scalar("integer", "")
	case reflect.Slice:
		return &structural.Structural{Generic: structural.Generic{Type: "array"}, Items: structureOf(t.Elem())}
	case reflect.Map:
		values := &structural.StructuralOrBool{Structural: structureOf(t.Elem())}
		return &structural.Structural{Generic: structural.Generic{Type: "object"}, AdditionalProperties: values}
	case reflect.Struct:
		properties := map[string]structural.Structural{}
		addFields(properties, t)
		return &structural.Structural{Generic: structural.Generic{Type: "object"}, Properties: properties}
	}
	return anything
}

func addFields(properties map[string]structural.Structural, t reflect.Type) {
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case name == "" && field.Anonymous:
			addFields(properties, field.Type)
		case name != "" && name != "-":
			properties[name] = *structureOf(field.Type)
		}
	}
}
