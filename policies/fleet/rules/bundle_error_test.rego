package statute.fleet.rules["bundle-error_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/bundle-error"

test_observed_error if {
	bundle := make.reporting(make.bundle(make.everywhere), [{"type": "Ready", "status": "False", "reason": "Error"}])
	[found] := harness.fires(_rule, [bundle], {})
	found.path == "status.conditions[0]"
}

test_merely_not_ready if {
	bundle := make.reporting(make.bundle({}), [make.condition("Ready", "False", "NotReady(1)")])
	harness.quiet(_rule, [bundle], {})
}

test_no_status if harness.quiet(_rule, [make.bundle({})], {})

test_template_in_the_message_changes_nothing if {
	condition := {"type": "Ready", "status": "False", "reason": "Error", "message": "cannot render ${ .ClusterName }"}
	[found] := harness.fires("fleet/bundle-error", [make.reporting(make.bundle({}), [condition])], {})
	found.severity == "error"
}
