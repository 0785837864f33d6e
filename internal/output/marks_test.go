package output

import (
	"fmt"
	"testing"

	"github.com/statute/statute/engine"
)

func TestATickMeansCheckedAndSound(t *testing.T) {
	resource := func(kind, name string, glance engine.Glance) engine.Resource {
		return engine.Resource{Ref: engine.Ref{Kind: kind, Name: name}, ID: name, Glance: &glance}
	}
	resources := []engine.Resource{
		resource("HTTPRoute", "sound", engine.Glance{Text: "attached", Health: "ok"}),
		resource("HTTPRoute", "refused", engine.Glance{Text: "attached", Health: "ok"}),
		resource("HTTPRoute", "failing", engine.Glance{Text: "attached", Health: "ok"}),
		resource("GitRepo", "quiet", engine.Glance{Text: "reported ready", Health: "unknown", Lacks: []string{"fleet.cattle.io/Bundle"}}),
		resource("GitRepo", "shop", engine.Glance{Text: "reported 27/30", Health: "warn", Lacks: []string{"fleet.cattle.io/Bundle", "/Secret"}}),
	}
	resources[2].Readiness = &engine.Readiness{State: "Failed", Message: "Accepted is False"}
	violations := []engine.Violation{{Rule: "input/invalid-field", Severity: engine.Error, Resource: &resources[1].Ref, Message: "no such port"}}

	expect(t, text(t, &Evaluation{Report: &engine.Report{Resources: resources, Violations: violations}}), `
error[input/invalid-field]: no such port
  --> HTTPRoute refused

Status
  ✗ HTTPRoute refused: attached, but has the error input/invalid-field
  ? GitRepo shop: reported 27/30
  ? HTTPRoute failing: attached, but its own status says: Accepted is False
  ? GitRepo quiet: reported ready
  ✓ HTTPRoute sound: attached

? marks what Statute could not check. To check it, use --cluster, or add this to the input:
  kubectl get -A -o yaml bundle.fleet.cattle.io,secret

1 error in 5 resources
`)
	if resources[1].Glance.Health != "ok" {
		t.Error("printing changed the report")
	}
}

func TestUncheckedResourcesAreNotCountedAsHealthy(t *testing.T) {
	var resources []engine.Resource
	for i := range 15 {
		glance := &engine.Glance{Health: []string{"ok", "unknown"}[i%2]}
		resources = append(resources, engine.Resource{Ref: engine.Ref{Kind: "GitRepo"}, ID: fmt.Sprint(i), Glance: glance})
	}
	expect(t, text(t, &Evaluation{Report: &engine.Report{Resources: resources}}), `
Status
  ? 7 not checked (GitRepo)
  ✓ 8 healthy (GitRepo)

Repeats and healthy things are folded; --all shows everything.
No violations in 15 resources
`)
}
