package diff_test

import (
	"path"
	"reflect"
	"strings"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/diff"
)

func violation(version, field, file, key string) engine.Violation {
	return engine.Violation{
		Rule: "gateway/backend-port", Severity: engine.Error, Path: field, Key: key, Source: engine.Source{File: file},
		Message:  "the words of " + file,
		Resource: &engine.Ref{APIVersion: "gateway.networking.k8s.io/" + version, Kind: "HTTPRoute", Name: "web"},
	}
}

func compare(before, after []engine.Violation) *diff.Diff {
	return diff.Compare(&engine.Report{Violations: before}, &engine.Report{Violations: after}, path.Clean)
}

func TestMovingAndRewordingAreNoChange(t *testing.T) {
	d := compare(
		[]engine.Violation{violation("v1beta1", "spec.rules[0].port", "a.yaml", "81")},
		[]engine.Violation{violation("v1", "spec.rules[3].port", "routes/b.yaml", "81")},
	)
	if len(d.Introduced)+len(d.Fixed) > 0 || d.Unchanged != 1 {
		t.Errorf("got %+v", d)
	}
}

func TestSpreadingToAnotherEnvironmentIsAChange(t *testing.T) {
	in := func(environments string) []engine.Violation {
		v := violation("v1", "spec.port", "a.yaml", "81")
		v.Environments = engine.ListOf(strings.Fields(environments)...)
		return []engine.Violation{v}
	}
	for _, c := range []struct {
		before, after string
		introduced    int
	}{
		{"staging", "staging production", 1},
		{"staging", "production", 1},
		{"staging", "", 1},
		{"staging production", "staging", 0},
		{"", "staging", 0},
	} {
		if d := compare(in(c.before), in(c.after)); len(d.Introduced) != c.introduced {
			t.Errorf("from %q to %q: got %+v", c.before, c.after, d)
		}
	}
}

func TestAnotherKeyOrAWorseSeverityIsAChange(t *testing.T) {
	worse := violation("v1", "spec.port", "a.yaml", "81")
	old := worse
	old.Severity = engine.Warning
	other := old
	other.Key = "82"
	for _, now := range []engine.Violation{worse, other} {
		if d := compare([]engine.Violation{old}, []engine.Violation{now}); len(d.Introduced) != 1 || len(d.Fixed) != 1 {
			t.Errorf("got %+v", d)
		}
	}
}

func TestOfTwoAlikeTheNewOneIsBlamed(t *testing.T) {
	old, added := violation("v1", "spec.rules[1]", "a.yaml", ""), violation("v1", "spec.rules[0]", "a.yaml", "")
	if d := compare([]engine.Violation{old}, []engine.Violation{added, old}); !reflect.DeepEqual(d.Introduced, []engine.Violation{added}) {
		t.Errorf("got %+v", d.Introduced)
	}
}

func statuses(pairs ...string) *engine.Report {
	report := &engine.Report{}
	for i := 0; i < len(pairs); i += 2 {
		resource := engine.Resource{Ref: engine.Ref{Kind: "Gateway", Name: pairs[i]}, ID: pairs[i]}
		if pairs[i+1] != "" {
			resource.Status = []byte(pairs[i+1])
		}
		report.Resources = append(report.Resources, resource)
	}
	return report
}

func TestOrderAndTimesInAStatusAreNoChange(t *testing.T) {
	d := diff.Compare(
		statuses("a", `{"kinds":[{"kind":"X"},{"kind":"Y"}],"conditions":[{"type":"A","status":"True","observedGeneration":1},{"type":"B","status":"False"}]}`),
		statuses("a", `{"conditions":[{"type":"B","status":"False"},{"type":"A","status":"True","observedGeneration":2}],"kinds":[{"kind":"Y"},{"kind":"X"}]}`),
		path.Clean,
	)
	if len(d.Changed) > 0 {
		t.Errorf("got %+v", d.Changed)
	}
}

func TestChangedStatus(t *testing.T) {
	const (
		accepted = `{"parents":[{"parentRef":{"name":"east","port":80},"conditions":[{"type":"Accepted","status":"True","reason":"Accepted","message":"fine"}]}],"routes":2}`
		refused  = `{"parents":[{"parentRef":{"name":"east","port":80},"conditions":[{"type":"Accepted","status":"False","reason":"Refused","message":"stuck"}]}],"routes":0}`
	)
	// "twice" stands for one object in two overlays, of which only the first changes.
	d := diff.Compare(
		statuses("gone", accepted, "plain", "", "twice", accepted, "twice", accepted),
		statuses("added", accepted, "other", "", "twice", refused, "twice", accepted),
		path.Clean,
	)
	want := []diff.Change{
		{Resource: engine.Ref{Kind: "Gateway", Name: "twice"}, Before: []byte(accepted), After: []byte(refused), Fields: []diff.Field{
			{Name: "parents[east/80].conditions[Accepted]", Before: "True", After: "False (Refused)"},
			{Name: "routes", Before: "2", After: "0"},
		}},
		{Resource: engine.Ref{Kind: "Gateway", Name: "added"}, After: []byte(accepted)},
		{Resource: engine.Ref{Kind: "Gateway", Name: "gone"}, Before: []byte(accepted)},
	}
	if !reflect.DeepEqual(d.Changed, want) {
		t.Errorf("got %+v\nwant %+v", d.Changed, want)
	}
}
