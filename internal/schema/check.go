package schema

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"sync"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/utils/ptr"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// typeSchema describes one version of one kind. A built-in kind has only a structure: the server's other rules for it are Rego.
type typeSchema struct {
	// structure has the fields and types of the whole object, metadata included.
	structure *structural.Structural
	// validated is the CRD's own schema, with no CEL in it: that is in rules.
	validated   *structural.Structural
	openAPI     *spec.Schema
	fitsOpenAPI screen
	rules       *ruleNode
}

// checkCreate does what the API server does with a new object, in the same order.
func (s *typeSchema) checkCreate(ctx context.Context, o *object) []fault {
	var faults faultList
	fields := applied(o)
	faults.addShapeFaults(fields, s.structure, sync.OnceValue(o.fields))
	if s.validated == nil {
		return faults
	}
	s.applyDefaults(fields)
	faults.addMetadataFaults(fields)
	faults.addValueFaults(fields, s)
	faults.addListKeyFaults(fields, s)
	if slices.ContainsFunc(faults, stopsCEL) {
		return faults
	}
	return append(faults, s.rules.broken(ctx, fields, nil)...)
}

// stopsCEL says whether the server leaves the rules unevaluated, as they rely on what the schema promises.
func stopsCEL(f fault) bool {
	switch f.Problem {
	case wrongType, missingField, notInEnum:
		return true
	case wrongLength, wrongCount:
		return f.Max != nil
	}
	return false
}

// checkUpdate also evaluates the rules that compare an object with oldSelf.
func (s *typeSchema) checkUpdate(ctx context.Context, o, previous *object) []fault {
	faults := slices.DeleteFunc(s.checkCreate(ctx, o), func(f fault) bool { return f.usesOldSelf })
	blocked := slices.ContainsFunc(faults, stopsCEL)
	before, after := s.asStored(applied(previous)), applied(o)
	if !previous.stored {
		faults = append(faults, emptiedMaps(engine.Path{}, previous.fields(), after, s.validated)...)
	} else {
		// The server lets an update keep a value that a later CRD has come to refuse.
		written := s.asStored(applied(o))
		faults = slices.DeleteFunc(faults, func(f fault) bool {
			kept := valueAt(before, f.examined())
			return kept != nil && reflect.DeepEqual(kept, valueAt(written, f.examined()))
		})
		fillIn(after, before)
	}
	if blocked || !s.rules.mentionsOldSelf {
		return faults
	}
	for _, f := range s.rules.broken(ctx, s.asStored(after), before) {
		if f.usesOldSelf {
			faults = append(faults, f)
		}
	}
	return faults
}

// emptiedMaps finds where an update takes the last field out of a map, and keeps the map. Server-side
// apply makes that null, which the schema refuses unless it has a default.
func emptiedMaps(path engine.Path, before, after map[string]any, s *structural.Structural) []fault {
	var faults []fault
	for _, key := range slices.Sorted(maps.Keys(after)) {
		was, _ := before[key].(map[string]any)
		is, isMap := after[key].(map[string]any)
		child := childOf(s, key)
		if !isMap || len(was) == 0 || child == nil || len(path) == 0 && key == "metadata" || ptr.Equal(child.XMapType, new("atomic")) {
			continue
		}
		at := append(slices.Clip(path), key)
		if len(is) == 0 && !child.Nullable && child.Default.Object == nil && !hasDefaults(child) {
			faults = append(faults, fault{Problem: emptiedMap, Path: at})
		}
		faults = append(faults, emptiedMaps(at, was, is, child)...)
	}
	return faults
}

func hasDefaults(s *structural.Structural) bool {
	empty := map[string]any{}
	defaulting.Default(empty, s)
	return len(empty) > 0
}

// applied leaves out what the server does not take from a manifest, and what SOPS removes as it decrypts one.
func applied(o *object) map[string]any {
	fields := o.fields()
	delete(fields, "status")
	if parse.Field(o.value, "sops", "mac") != nil {
		delete(fields, "sops")
	}
	return fields
}

func (s *typeSchema) applyDefaults(fields map[string]any) {
	defaulting.PruneNonNullableNullsWithoutDefaults(fields, s.validated)
	defaulting.Default(fields, s.validated)
}

func (s *typeSchema) asStored(fields map[string]any) map[string]any {
	pruning.Prune(fields, s.validated, true)
	s.applyDefaults(fields)
	return fields
}

// fillIn adds the fields that only the cluster's copy has. Others may have set them, and applying leaves those alone.
func fillIn(fields, stored map[string]any) {
	for key, held := range stored {
		child, isMap := fields[key].(map[string]any)
		if heldChild, _ := held.(map[string]any); isMap {
			fillIn(child, heldChild)
		} else if fields[key] == nil {
			fields[key] = held
		}
	}
}

// withObjectFields adds what every object has to the root of a CRD's schema.
func withObjectFields(root structural.Structural) *structural.Structural {
	properties := map[string]structural.Structural{}
	maps.Copy(properties, root.Properties)
	properties["apiVersion"], properties["kind"], properties["metadata"] = *anything, *anything, *metadataStructure()
	root.Properties = properties
	return &root
}
