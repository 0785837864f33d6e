package statute.workload.rules["config-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/config-not-found"

_settings := fixtures.namespaced("v1", "ConfigMap", "settings", {})

_mounting(volume) := fixtures.deployment(
	{"volumeMounts": [{"name": "v", "mountPath": "/v"}]},
	{"volumes": [object.union({"name": "v"}, volume)]},
)

test_typo_is_an_error if {
	[found] := harness.fires(
		_rule,
		[fixtures.deployment({"envFrom": [{"configMapRef": {"name": "setings"}}]}, {}), _settings],
		{},
	)
	[found.severity, found.path] == ["error", "spec.template.spec.containers[0].envFrom[0].configMapRef.name"]
	contains(found.message, "CreateContainerConfigError")
}

test_projected_volume_without_evidence if {
	[found] := harness.fires(_rule, [_mounting({"projected": {"sources": [{"configMap": {"name": "extra"}}]}})], {})
	found.severity == "warning"
	contains(found.message, "FailedMount")
}

test_secret_in_a_whole_cluster if {
	harness.fires(_rule, [_mounting({"secret": {"secretName": "keys"}})], fixtures.complete)
}

test_optional_built_in_or_not_mounted if {
	sources := [{"secret": {"name": "a", "optional": true}}, {"configMap": {"name": "kube-root-ca.crt"}}]
	volumes := [{"name": "v", "projected": {"sources": sources}}, {"name": "idle", "configMap": {"name": "gone"}}]
	harness.quiet(
		_rule,
		[fixtures.deployment({"volumeMounts": [{"name": "v", "mountPath": "/v"}]}, {"volumes": volumes})],
		fixtures.complete,
	)
}

test_made_by_a_users_row if {
	rows := {"example.com/Database": [{"kind": "/Secret", "names": ["{name}-login"]}]}
	documents := [fixtures.reading("db-login", "a"), fixtures.namespaced("example.com/v1", "Database", "db", {})]
	harness.quiet(_rule, documents, {"complete": true, "parameters": {"core": {"makers": rows}}})
	harness.fires(_rule, documents, fixtures.complete)
}

test_cause_of_a_readiness_finding if {
	observed := object.union(fixtures.reading("db", "a"), {"metadata": {"uid": "1"}, "status": {"replicas": 1}})
	[found] := sort(harness.violations([observed], fixtures.complete))
	found.rule == "readiness/in-progress"
	contains(found.message, "Secret shop/db does not exist")
}
