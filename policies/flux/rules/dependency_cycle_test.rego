package statute.flux.rules["dependency-cycle_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/dependency-cycle"

test_itself if {
	[found] := harness.fires(_rule, [f.kustomization("apps", f.after(["apps"]))], {})
	[found.path, found.message] == ["spec.dependsOn[0].name", "it depends on itself"]
}

test_once_for_a_ring_and_what_hangs_on_it if {
	waits := {"a": ["b"], "b": ["c"], "c": ["d"], "d": ["b"]}
	[found] := harness.fires(_rule, [f.release(name, f.after(others)) | some name, others in waits], {})
	found.resource.name == "b"
}

_family(parent) := [f.kustomization("apps", parent), f.kustomization("web", f.after(["apps"]))]

_applied := f.followed({"apps": {"objects": [f.id("apps"), f.id("web")]}})

test_parent_waits_for_its_child if {
	[found] := harness.fires(_rule, _family({"wait": true}), _applied)
	found.resource.name == "web"
}

test_parent_does_not_wait if harness.quiet(_rule, _family({}), _applied)

test_waiting_for_itself_is_skipped if harness.quiet(_rule, [f.kustomization("apps", {"wait": true})], _applied)

test_diamond if {
	waits := {"a": ["b", "c"], "b": ["d"], "c": ["d"], "d": []}
	harness.quiet(_rule, [f.release(name, f.after(others)) | some name, others in waits], {})
}

test_expression_replaces_ready if {
	harness.quiet(_rule, [f.release("a", {"dependsOn": [{"name": "a", "readyExpr": "true"}]})], {})
}
