package schema

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

// problem says what kind of fault it is. policies/input/model/found.rego lists what each comes with.
type problem string

const (
	wrongType      problem = "type"
	missingField   problem = "missing"
	unknownField   problem = "unknown"
	notInEnum      problem = "enum"
	outOfRange     problem = "range"
	wrongLength    problem = "length"
	wrongCount     problem = "count"
	wrongPattern   problem = "pattern"
	wrongFormat    problem = "format"
	repeatedItem   problem = "repeated"
	fitsNoForm     problem = "forms"
	brokenRule     problem = "rule"
	refusedChange  problem = "change"
	emptiedMap     problem = "emptied"
	versionMissing problem = "version"
)

// fault is one value of the index schema.faults.
type fault struct {
	Problem problem     `json:"problem"`
	Path    engine.Path `json:"path"`
	// DependsOn is the part of the object that was examined, if that is more than Path.
	DependsOn engine.Path `json:"depends_on,omitzero"`
	// Own says that the schema is the cluster's own.
	Own bool `json:"own,omitempty"`

	// Got is the value. A map or a list is given empty, or as its size.
	Got     any      `json:"got,omitzero"`
	Wanted  string   `json:"wanted,omitempty"`
	Allowed []any    `json:"allowed,omitempty"`
	Min     *float64 `json:"min,omitempty"`
	Max     *float64 `json:"max,omitempty"`
	Pattern string   `json:"pattern,omitempty"`
	Format  string   `json:"format,omitempty"`
	// Known are the fields that may stand where an unknown one does, and Belongs is a nearby map that has one of its name.
	Known   []string    `json:"known,omitzero"`
	Belongs engine.Path `json:"belongs,omitzero"`
	// By are the keys that must tell the items of a list apart.
	By []string `json:"by,omitempty"`
	// Said is the schema's own message, and Expression the CEL of a rule that has none.
	Said       string `json:"said,omitempty"`
	Expression string `json:"expression,omitempty"`
	// Current is the apiVersion to use.
	Current string `json:"current,omitempty"`

	// usesOldSelf marks a rule that compares with the earlier version, if there is one.
	usesOldSelf bool
}

func (f fault) value() ast.Value {
	f.Path = append(engine.Path{}, f.Path...)
	// It holds nothing but what was decoded from JSON.
	encoded, _ := json.Marshal(f)
	value, _ := ast.ValueFromReader(strings.NewReader(string(encoded)))
	return value
}

func (f fault) examined() engine.Path {
	if f.DependsOn != nil {
		return f.DependsOn
	}
	return f.Path
}

// faultList keeps one fault for each field, and none inside a field that has the wrong type.
type faultList []fault

func (l *faultList) add(f fault) {
	for _, earlier := range *l {
		if isWithin(f.Path, earlier.Path) && (earlier.Problem == wrongType || len(f.Path) == len(earlier.Path)) {
			return
		}
	}
	if len(*l) < maxFaults {
		f.Path = slices.Clone(f.Path)
		*l = append(*l, f)
	}
}

// maxFaults bounds the work on one object, and the length of the report.
const maxFaults = 100

func isWithin(path, ancestor engine.Path) bool {
	return len(path) >= len(ancestor) && slices.Equal(path[:len(ancestor)], ancestor)
}

func summary(value any) any {
	switch value.(type) {
	case map[string]any:
		return map[string]any{}
	case []any:
		return []any{}
	}
	return value
}

// valueAt returns nil if there is nothing at the path.
func valueAt(value any, path engine.Path) any {
	for _, step := range path {
		fields, _ := value.(map[string]any)
		items, _ := value.([]any)
		value = nil
		switch step := step.(type) {
		case string:
			value = fields[step]
		case int:
			if step < len(items) {
				value = items[step]
			}
		}
	}
	return value
}

// pathIn reads a path as the validators write it, such as spec.rules[0].name. They do not
// quote a key that holds a dot, so the longest key that the object has there is taken.
func pathIn(value any, written string) engine.Path {
	path := engine.Path{}
	for written = strings.TrimPrefix(written, "."); written != ""; written = strings.TrimPrefix(written, ".") {
		var step any
		step, written = firstStep(value, written)
		path, value = append(path, step), valueAt(value, engine.Path{step})
	}
	return path
}

func firstStep(value any, written string) (step any, rest string) {
	fields, isMap := value.(map[string]any)
	if inside, ok := strings.CutPrefix(written, "["); ok {
		key, rest, _ := strings.Cut(inside, "]")
		if index, err := strconv.Atoi(key); err == nil && index >= 0 && !isMap {
			return index, rest
		}
		return key, rest
	}
	shortest := len(written)
	for end := len(written); end > 0; end-- {
		if end == len(written) || written[end] == '.' || written[end] == '[' {
			if _, ok := fields[written[:end]]; ok {
				return written[:end], written[end:]
			}
			shortest = end
		}
	}
	return written[:shortest], written[shortest:]
}
