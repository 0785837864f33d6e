package statute.mesh.rules["manual-restart_test"]

import data.harness
import data.statute.mesh.fixtures_test as fixture

_ledger := fixture.workload("StatefulSet", "ledger", fixture.injected)

_since := fixture.options({"since": {"tern/eu/a": "2027-03-08T06:00:00Z"}})

_completed(code) := fixture.fleet([code], {"a": ["COMPLETED"]})

_restarted(at) := object.union(_ledger, {"spec": {"template": {"metadata": {"annotations": annotations}}}}) if {
	annotations := {"kubectl.kubernetes.io/restartedAt": at}
}

test_announced if {
	[found] := harness.fires("mesh/manual-restart", [_ledger], fixture.on)
	[found.severity, found.fix] == ["info", "kubectl rollout restart statefulset/ledger -n shop"]
}

test_due if {
	documents := [_restarted("2027-03-08T06:59:00+01:00"), _completed("MODERNIZING")]
	harness.fires("mesh/manual-restart", documents, _since)[0].severity == "warning"
}

test_overdue_is_no_blocker if {
	documents := [_ledger, _completed("FINALIZED")]
	harness.fires("mesh/manual-restart", documents, _since)[0].severity == "error"
	status := fixture.cluster_status(documents, _since)
	[status.blockers, status.manualRestarts] == [[], ["StatefulSet/shop/ledger"]]
	fixture.fleet_status(documents, _since).nextAction == "RestartWorkloads"
}

test_restarted if {
	harness.quiet("mesh/manual-restart", [_restarted("2027-03-08T06:00:00Z"), _completed("MODERNIZING")], _since)
}

test_finalized_with_no_time if harness.quiet("mesh/manual-restart", [_ledger, _completed("FINALIZED")], fixture.today)

test_modern_cluster_in_the_inventory if {
	harness.quiet("mesh/manual-restart", [_ledger], {"inventory": [fixture.fleet([], {"a": fixture.modern})]})
}

test_who_has_a_proxy_that_google_leaves if {
	opted_out := {"metadata": {"annotations": {"sidecar.istio.io/inject": "false"}}}
	with_proxy := {"spec": {"hostNetwork": true, "containers": [{"name": "istio-proxy"}]}}
	pod := fixture.manifest("v1", "Pod", "web-1-a", {})
	documents := [
		fixture.namespace({"labels": {"istio.io/rev": "asm-managed"}}),
		fixture.workload("StatefulSet", "by-namespace", {}),
		fixture.workload("StatefulSet", "opted-out", opted_out),
		fixture.workload("DaemonSet", "on-host", {"spec": {"hostNetwork": true}}),
		fixture.workload("DaemonSet", "by-container", with_proxy),
		fixture.owned(fixture.workload("ReplicaSet", "web-2", {}), "Deployment", "web"),
		fixture.owned(pod, "ReplicaSet", "web-1"),
		fixture.manifest("v1", "Pod", "bare", {}),
	]
	found := harness.fires("mesh/manual-restart", documents, fixture.on)
	fixture.culprits(found) == {"by-namespace", "by-container", "bare"}
}

test_the_soak_is_a_reminder_without_any_workload if {
	[found] := harness.fires("mesh/manual-restart", [fixture.fleet(["MODERNIZED"], {})], fixture.today)
	[found.resource.kind, found.severity] == ["MeshFleet", "info"]
}
