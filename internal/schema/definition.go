package schema

import (
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// definition is what a CRD says of its kind.
type definition struct {
	kind          schema.GroupKind
	clusterScoped bool
	// served loads the schema of each version, which is nil if it has none that can be used.
	served map[string]func() *typeSchema
}

// readDefinition reads no schema yet, since most CRDs of a repository have no object in it.
func readDefinition(crd ast.Value) *definition {
	d := &definition{
		kind:          schema.GroupKind{Group: parse.Text(crd, "spec", "group"), Kind: parse.Text(crd, "spec", "names", "kind")},
		clusterScoped: parse.Text(crd, "spec", "scope") == string(apiextensionsv1.ClusterScoped),
		served:        map[string]func() *typeSchema{},
	}
	if versions, isList := parse.Field(crd, "spec", "versions").(*ast.Array); isList {
		versions.Foreach(func(version *ast.Term) {
			if parse.Field(version.Value, "served") != ast.Boolean(true) {
				return
			}
			d.served[parse.Text(version.Value, "name")] = sync.OnceValue(func() *typeSchema {
				// The kind is then counted among those with no schema.
				loaded, _ := loadSchema(unstructured(parse.Field(version.Value, "schema", "openAPIV3Schema")))
				return loaded
			})
		})
	}
	return d
}

func (d *definition) schemaOf(version string) *typeSchema {
	if load := d.served[version]; load != nil {
		return load()
	}
	return nil
}

// loadSchema takes an OpenAPI schema as JSON decodes, and changes it. It returns nil if there is none.
func loadSchema(written any) (*typeSchema, error) {
	root, isMap := written.(map[string]any)
	if !isMap {
		return nil, nil
	}
	// A manifest's status is not applied.
	properties, _ := root["properties"].(map[string]any)
	delete(properties, "status")
	if required, ok := root["required"].([]any); ok {
		root["required"] = slices.DeleteFunc(required, func(key any) bool { return key == "status" })
	}
	eachSchema(root, func(s map[string]any) { delete(s, "description") })
	encoded, err := json.Marshal(root)
	if err != nil {
		return nil, err
	}
	var external apiextensionsv1.JSONSchemaProps
	if err := json.Unmarshal(encoded, &external); err != nil {
		return nil, err
	}
	var internal apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(&external, &internal, nil); err != nil {
		return nil, err
	}
	s := &typeSchema{}
	if s.validated, err = structural.NewStructural(&internal); err != nil {
		return nil, err
	}
	if _, s.openAPI, err = validation.NewSchemaValidator(&internal); err != nil {
		return nil, err
	}
	s.fitsOpenAPI = newOpenAPIScreen(*s.openAPI)
	s.rules = takeRules(s.validated, true)
	s.structure = withObjectFields(*s.validated)
	return s, nil
}

// eachSchema visits an OpenAPI schema and those of its fields and items.
func eachSchema(written any, visit func(map[string]any)) {
	s, isMap := written.(map[string]any)
	if !isMap {
		return
	}
	visit(s)
	eachSchema(s["items"], visit)
	eachSchema(s["additionalProperties"], visit)
	properties, _ := s["properties"].(map[string]any)
	for _, property := range properties {
		eachSchema(property, visit)
	}
}

// definitions has several for one kind if two charts each bring their copy of its CRD.
type definitions map[schema.GroupKind][]*definition

// definedIn lets the CRDs that are being applied replace those of the inventory.
func (v *Validator) definedIn(objects []*object) definitions {
	held, applied := definitions{}, definitions{}
	for _, o := range objects {
		if o.kind != crdKind {
			continue
		}
		d, into := v.definitions.get(struct{}{}, o.value, func() *definition { return readDefinition(o.value) }), applied
		if o.inventory {
			into = held
		}
		if d.kind.Group != "" && !slices.Contains(into[d.kind], d) {
			into[d.kind] = append(into[d.kind], d)
		}
	}
	maps.Copy(held, applied)
	return held
}

func (all definitions) clusterScoped() []string {
	var kinds []string
	for kind, candidates := range all {
		if candidates[len(candidates)-1].clusterScoped {
			kinds = append(kinds, kind.Group+"/"+kind.Kind)
		}
	}
	slices.Sort(kinds)
	return kinds
}

func (all definitions) facts() []engine.Fact {
	var facts []engine.Fact
	for kind, candidates := range all {
		if len(servedVersions(candidates)) > 0 {
			facts = append(facts, engine.Fact{Index: "schema.defined", Key: kind.Group + "/" + kind.Kind, Value: ast.Boolean(true)})
		}
	}
	return facts
}

func servedVersions(candidates []*definition) []string {
	var versions []string
	for _, d := range candidates {
		for version := range d.served {
			versions = append(versions, version)
		}
	}
	return versions
}

func unserved(group string, served []string) fault {
	current := slices.MaxFunc(served, version.CompareKubeAwareVersionStrings)
	return fault{Problem: versionMissing, Path: engine.Path{"apiVersion"}, Own: true, Current: group + "/" + current}
}
