package statute.gateway.rules["class-not-found_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/class-not-found"

test_error_only_when_complete if {
	[found] := harness.fires(_rule, [make.edge], {})
	[found.severity, found.path] == ["info", "spec.gatewayClassName"]
	harness.fires(_rule, [make.edge], make.complete)[0].severity == "error"
}

test_near_miss if {
	harness.fires(_rule, [make.renamed(make.envoy, "mian"), make.edge], {})[0].fix == "did you mean mian?"
}

test_it_accounts_for_the_silence_of_the_cluster if {
	documents := [make.observed(make.edge, {}), make.observed(make.site, {}), make.web]
	make.fired(documents, make.complete) == ["class-not-found"]
}

test_present if harness.quiet(_rule, [make.standard, make.edge], make.complete)

test_no_spec if harness.quiet(_rule, [object.remove(make.edge, ["spec"])], make.complete)

test_well_known_name_gives_a_profile_but_no_error if {
	dns := {"name": "dns", "protocol": "UDP", "port": 53}
	gateway := make.with_spec(make.gateway([dns]), {"gatewayClassName": "istio"})
	found := {each.rule: each | some each in harness.violations([gateway], {})}
	contains(found[_rule].fix, "the profile of Istio, guessed from its name")
	found["gateway/listener-invalid"].severity == "warning"
}
