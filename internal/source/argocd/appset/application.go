package appset

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"sigs.k8s.io/yaml"
)

// application renders the template, and then its patch, with one set of parameters.
func (e *expander) application(template map[string]any, patch string, set params) (Application, error) {
	rendered, err := e.tree(template, set)
	if err != nil {
		return Application{}, at(err, "spec", "template")
	}
	object, _ := rendered.(map[string]any)
	if patch != "" {
		if object, err = e.patched(object, patch, set); err != nil {
			return Application{}, at(err, "spec", "templatePatch")
		}
	}
	if err := unexpanded(object); err != nil {
		return Application{}, at(err, "spec", "template")
	}
	name, _, _ := unstructured.NestedString(object, "metadata", "name")
	if len(validation.IsDNS1123Subdomain(name)) > 0 {
		err := fmt.Errorf("it gives the name %q, but a name has only lower-case letters, digits, `-` and `.`", name)
		return Application{}, at(err, "spec", "template", "metadata", "name")
	}
	metadata, _ := object["metadata"].(map[string]any)
	delete(metadata, "namespace")
	return Application{Name: name, Object: map[string]any{
		"apiVersion": "argoproj.io/v1alpha1", "kind": "Application", "metadata": metadata, "spec": object["spec"],
	}}, nil
}

// patched applies templatePatch, which may change anything but the project.
func (e *expander) patched(object map[string]any, patch string, set params) (map[string]any, error) {
	text, err := e.text(patch, set)
	if err != nil {
		return nil, err
	}
	var changes map[string]any
	if err := yaml.Unmarshal([]byte(text), &changes); err != nil {
		return nil, fmt.Errorf("what it renders is not a YAML map: %w", err)
	}
	unstructured.RemoveNestedField(changes, "spec", "project")
	return mergePatch(object, changes), nil
}

// mergePatch merges maps, replaces all else, and removes what is null.
func mergePatch(base, patch map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, base)
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(merged, key)
		case map[string]any:
			inner, _ := merged[key].(map[string]any)
			merged[key] = mergePatch(inner, value)
		default:
			merged[key] = value
		}
	}
	return merged
}

// ownTemplate is the template that a generator lays over the ApplicationSet's, if it has one.
func ownTemplate(generator map[string]any) map[string]any {
	for _, kind := range slices.Sorted(maps.Keys(generator)) {
		settings, _ := generator[kind].(map[string]any)
		if template, ok := settings["template"].(map[string]any); ok {
			return template
		}
	}
	return nil
}

// withDefaults fills in what a generator's template leaves empty. The CRD makes users write many such fields.
func withDefaults(own, defaults map[string]any) map[string]any {
	merged := map[string]any{}
	maps.Copy(merged, defaults)
	for key, value := range own {
		inner, isMap := value.(map[string]any)
		list, isList := value.([]any)
		switch {
		case isMap:
			fallback, _ := defaults[key].(map[string]any)
			merged[key] = withDefaults(inner, fallback)
		case isList && len(list) == 0, value == nil, value == "", value == false:
		default:
			merged[key] = value
		}
	}
	return merged
}

// Each dialect leaves its own mark where a parameter is missing.
var placeholder = regexp.MustCompile(`{{.*?}}|<no value>`)

// unexpanded finds a missing parameter in the fields that say what is deployed where.
// Elsewhere, as in Helm values, braces may be meant for another tool.
func unexpanded(object map[string]any) error {
	spec, _ := object["spec"].(map[string]any)
	errs := []error{
		leftIn(object["metadata"], []any{"metadata"}, "name"),
		leftIn(spec, []any{"spec"}, "project"),
		leftIn(spec["destination"], []any{"spec", "destination"}, "server", "name", "namespace"),
		leftIn(spec["source"], []any{"spec", "source"}, sourceFields...),
	}
	sources, _ := spec["sources"].([]any)
	for i, source := range sources {
		errs = append(errs, leftIn(source, []any{"spec", "sources", i}, sourceFields...))
	}
	return errors.Join(errs...)
}

var sourceFields = []string{"repoURL", "path", "chart", "targetRevision"}

func leftIn(parent any, path []any, fields ...string) error {
	values, _ := parent.(map[string]any)
	for _, field := range fields {
		if text, _ := values[field].(string); placeholder.MatchString(text) {
			return at(fmt.Errorf("%s comes out as %q, since the generator lacks a parameter that it uses", field, text), append(path, field)...)
		}
	}
	return nil
}
