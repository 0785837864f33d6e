package statute.gateway.rules["selector-matches-no-pods_test"]

import data.harness
import data.statute.gateway.model.fixtures_test as make

_rule := "gateway/selector-matches-no-pods"

_other_pod := make.pod({"app": "wbe"})

_beside(more) := make.healthy(make.envoy, more)

test_near_label if {
	[found] := harness.fires(_rule, _beside([_other_pod]), {})
	[found.resource.kind, found.path, found.fix] == ["Service", "spec.selector", "did you mean app: wbe?"]
}

test_it_accounts_for_the_endpoints if {
	make.fired(_beside([_other_pod, make.slice([])]), {}) == ["selector-matches-no-pods"]
}

test_route_speaks_for_a_service_in_inventory if {
	options := {"inventory": [make.web, _other_pod, make.slice([])]}
	make.fired([make.envoy, make.edge, make.site], options) == ["no-ready-endpoints"]
}

test_observed_in_a_complete_input if {
	documents := [make.envoy, make.edge, make.site, make.observed(make.web, {})]
	harness.fires(_rule, documents, make.complete)
	harness.quiet(_rule, documents, {})
}

test_pod if harness.quiet(_rule, _beside([make.pod({"app": "web", "tier": "front"})]), {})

test_pod_template if {
	template := {"metadata": {"labels": {"app": "web"}}}
	workload := make.thing("apps/v1", "Deployment", "web", {"spec": {"template": template}})
	harness.quiet(_rule, _beside([_other_pod, workload]), {})
}

test_ready_endpoints if harness.quiet(_rule, _beside([_other_pod, make.slice([make.endpoint({})])]), {})

test_chart_test_pod if {
	harness.quiet(_rule, _beside([make.with_metadata(_other_pod, {"annotations": {"helm.sh/hook": "test"}})]), {})
}

test_no_route_uses_it if harness.quiet(_rule, [make.envoy, make.edge, make.web, _other_pod], {})

test_no_selector if {
	harness.quiet(_rule, [make.envoy, make.edge, make.site, json.remove(make.web, ["spec/selector"]), _other_pod], {})
}
