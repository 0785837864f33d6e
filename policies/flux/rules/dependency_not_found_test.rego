package statute.flux.rules["dependency-not-found_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/dependency-not-found"

test_names_a_release if {
	[found] := harness.fires(_rule, [f.release("disks", {}), f.kustomization("apps", f.after(["disks"]))], {})
	[found.severity, found.path] == ["error", "spec.dependsOn[0].name"]
}

test_present if harness.quiet(_rule, [f.release("disks", {}), f.release("web", f.after(["disks"]))], {})

test_absent_field if harness.quiet(_rule, [f.kustomization("apps", {"dependsOn": null})], {"complete": true})
