package statute.workload.rules["probe-port_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/probe-port"

test_readiness_is_an_error_and_liveness_a_warning if {
	probe := {"httpGet": {"port": "http"}}
	found := harness.fires(_rule, [fixtures.deployment({"readinessProbe": probe, "livenessProbe": probe}, {})], {})
	{violation.severity | some violation in found} == {"error", "warning"}
}

test_name_or_number if {
	probes := {"readinessProbe": {"httpGet": {"port": "web"}}, "startupProbe": {"tcpSocket": {"port": 9}}}
	harness.quiet(_rule, [fixtures.deployment(probes, {})], {})
}
