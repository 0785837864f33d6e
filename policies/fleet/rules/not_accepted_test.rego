package statute.fleet.rules["not-accepted_test"]

import data.harness
import data.statute.fleet.model.fixtures_test as make

_rule := "fleet/not-accepted"

test_unknown_chart if {
	chart := make.reporting(make.helm_op({}), [make.condition("Accepted", "False", "chart not found")])
	[found] := harness.fires(_rule, [chart], {})
	contains(found.message, "chart not found")
}

test_secret_since_added if {
	chart := make.reporting(make.helm_op({}), [make.condition("Accepted", "False", "Secret auth not found")])
	harness.quiet(_rule, [chart], {})
}

test_restriction_since_lifted if {
	chart := make.reporting(make.helm_op({}), [make.condition("Accepted", "False", "disallowed helm chart")])
	harness.quiet(_rule, [chart], {"complete": true})
}

test_restriction_is_not_in_the_input if {
	chart := make.reporting(make.helm_op({}), [make.condition("Accepted", "False", "disallowed helm chart")])
	harness.fires(_rule, [chart], {})
}

test_secret_for_git if {
	repo := make.reporting(make.repo({}), [make.condition("Accepted", "False", `Secret "git-auth" not found`)])
	harness.fires(_rule, [repo], {"complete": true})
}

test_beside_a_helm_secret_that_was_left_out if {
	chart := make.reporting(make.helm_op({"helmSecretName": "auth"}), [make.condition("Accepted", "False", "no chart")])
	harness.fires(_rule, [chart], {})
}

test_no_status if harness.quiet(_rule, [make.helm_op({})], {})
