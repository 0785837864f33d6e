package schema

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apimachinery/pkg/util/validation"
	openapi "k8s.io/kube-openapi/pkg/validation/errors"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/statute/statute/engine"
)

// addValueFaults runs the server's checks of OpenAPI constraints.
func (l *faultList) addValueFaults(fields map[string]any, s *typeSchema) {
	if s.fitsOpenAPI(fields) {
		return
	}
	var unions []engine.Path
	var failures []*openapi.Validation
	for _, err := range validate.NewSchemaValidator(s.openAPI, nil, "", strfmt.Default).Validate(fields).Errors {
		if failure, ok := errors.AsType[*openapi.Validation](err); ok {
			failures = append(failures, failure)
		} else if quoted, err := strconv.QuotedPrefix(err.Error()); err == nil {
			// A failed oneOf, anyOf, allOf or not has its path nowhere but at the start of its text.
			name, _ := strconv.Unquote(quoted)
			unions = append(unions, pathIn(fields, name))
		}
	}
	// The validator walks maps in no fixed order.
	slices.SortStableFunc(failures, func(a, b *openapi.Validation) int { return strings.Compare(a.Name, b.Name) })
	slices.SortFunc(unions, func(a, b engine.Path) int { return strings.Compare(b.String(), a.String()) })
	for _, failure := range failures {
		path := pathIn(fields, failure.Name)
		f := constraintFault(failure, valueAt(fields, path), structureAt(s.validated, path))
		f.Path = path
		if i := slices.IndexFunc(unions, func(union engine.Path) bool { return isWithin(path, union) }); i >= 0 {
			f.DependsOn = unions[i]
		}
		l.add(f)
	}
	for _, union := range unions {
		if !slices.ContainsFunc(*l, func(f fault) bool { return f.Problem != unknownField && isWithin(f.Path, union) }) {
			l.add(fault{Problem: fitsNoForm, Path: union, Known: alternatives(structureAt(s.validated, union))})
		}
	}
}

func (l *faultList) addListKeyFaults(fields map[string]any, s *typeSchema) {
	for _, err := range listtype.ValidateListSetsAndMaps(nil, s.validated, fields) {
		path := pathIn(fields, err.Field)
		if list := structureAt(s.validated, path[:len(path)-1]); list != nil {
			l.add(fault{Problem: repeatedItem, Path: path, By: list.XListMapKeys})
		}
	}
}

// constraintFault takes the bounds from the schema, which s is if it reaches the value.
func constraintFault(failure *openapi.Validation, value any, s *structural.Structural) fault {
	var limits structural.ValueValidation
	if s != nil && s.ValueValidation != nil {
		limits = *s.ValueValidation
	}
	switch code := failure.Code(); {
	case code == openapi.RequiredFailCode:
		return fault{Problem: missingField}
	case code == openapi.EnumFailCode:
		return fault{Problem: notInEnum, Got: summary(value), Allowed: failure.Values}
	case code == openapi.InvalidTypeCode && value == nil && s != nil && s.Type != "":
		return fault{Problem: wrongType, Wanted: s.Type}
	case code == openapi.InvalidTypeCode && limits.Format != "":
		return fault{Problem: wrongFormat, Got: summary(value), Format: limits.Format}
	case code == openapi.PatternFailCode && limits.Pattern != "":
		return fault{Problem: wrongPattern, Got: value, Pattern: limits.Pattern}
	case code == openapi.MaxFailCode && limits.Maximum != nil && !limits.ExclusiveMaximum,
		code == openapi.MinFailCode && limits.Minimum != nil && !limits.ExclusiveMinimum:
		return fault{Problem: outOfRange, Got: value, Min: limits.Minimum, Max: limits.Maximum}
	}
	if bound, ok := failure.Valid.(int64); ok {
		switch limit := new(float64(bound)); failure.Code() {
		case openapi.TooLongFailCode:
			return fault{Problem: wrongLength, Got: value, Max: limit}
		case openapi.TooShortFailCode:
			return fault{Problem: wrongLength, Got: value, Min: limit}
		case openapi.MaxItemsFailCode, openapi.TooManyPropertiesCode:
			return fault{Problem: wrongCount, Got: failure.Value, Max: limit}
		case openapi.MinItemsFailCode, openapi.TooFewPropertiesCode:
			return fault{Problem: wrongCount, Got: failure.Value, Min: limit}
		}
	}
	return fault{Problem: brokenRule, Said: strings.TrimPrefix(failure.Error(), failure.Name+" in body ")}
}

// alternatives returns the fields that the members of a oneOf or anyOf require.
func alternatives(s *structural.Structural) []string {
	required := []string{}
	if s != nil && s.ValueValidation != nil {
		for _, form := range slices.Concat(s.ValueValidation.OneOf, s.ValueValidation.AnyOf) {
			required = append(required, form.Required...)
		}
	}
	slices.Sort(required)
	return slices.Compact(required)
}

// addMetadataFaults checks the names that every custom resource has.
func (l *faultList) addMetadataFaults(fields map[string]any) {
	check := func(value any, format string, objections func(string) []string, steps ...any) {
		if written, _ := value.(string); written != "" && len(objections(written)) > 0 {
			l.add(fault{Problem: wrongFormat, Path: append(engine.Path{"metadata"}, steps...), Got: written, Format: format})
		}
	}
	metadata, _ := fields["metadata"].(map[string]any)
	check(metadata["name"], "subdomain", validation.IsDNS1123Subdomain, "name")
	check(metadata["namespace"], "dns-label", validation.IsDNS1123Label, "namespace")
	labels, _ := metadata["labels"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		check(key, "label-key", validation.IsQualifiedName, "labels", key)
		check(labels[key], "label-value", validation.IsValidLabelValue, "labels", key)
	}
	annotations, _ := metadata["annotations"].(map[string]any)
	for _, key := range slices.Sorted(maps.Keys(annotations)) {
		check(key, "annotation-key", func(key string) []string { return validation.IsQualifiedName(strings.ToLower(key)) }, "annotations", key)
	}
}
