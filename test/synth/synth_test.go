package synth_test

import (
	"bytes"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/synth"
)

func TestWritesDistinctObjects(t *testing.T) {
	for _, shape := range synth.Shapes {
		t.Run(shape.Name, func(t *testing.T) {
			var text bytes.Buffer
			cluster, err := shape.Write(&text, 400)
			if err != nil {
				t.Fatal(err)
			}
			t.Logf("%d objects in %d bytes", cluster.Objects, text.Len())

			written := map[engine.Ref]bool{}
			for _, document := range strings.Split(text.String(), "---\n")[1:] {
				var object struct {
					Kind     string
					Metadata struct{ Namespace, Name string }
				}
				if err := yaml.Unmarshal([]byte(document), &object); err != nil {
					t.Fatalf("%v in\n%s", err, document)
				}
				written[engine.Ref{Kind: object.Kind, Namespace: object.Metadata.Namespace, Name: object.Metadata.Name}] = true
			}
			if len(written) != cluster.Objects || len(cluster.Faults) == 0 {
				t.Errorf("%d distinct objects of %d, with %d faults", len(written), cluster.Objects, len(cluster.Faults))
			}
			for _, fault := range cluster.Faults {
				if !written[fault.Resource] {
					t.Errorf("%s is planted on %s, which was not written", fault.Rule, fault.Resource)
				}
			}
		})
	}
}

func TestCheckWantsExactlyThePlantedFaults(t *testing.T) {
	pod := engine.Ref{Kind: "Pod", Namespace: "a", Name: "b"}
	cluster := synth.Cluster{Faults: []synth.Fault{{Rule: "readiness/failed", Resource: pod}}}
	planted := engine.Violation{Rule: "readiness/failed", Resource: &pod}

	if err := cluster.Check([]engine.Violation{planted}); err != nil {
		t.Error(err)
	}
	for name, violations := range map[string][]engine.Violation{
		"missed":   nil,
		"repeated": {planted, planted},
		"extra":    {planted, {Rule: "input/no-objects"}},
	} {
		if cluster.Check(violations) == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
