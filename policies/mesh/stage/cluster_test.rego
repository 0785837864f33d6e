package statute.mesh.stage.cluster_test

import data.harness
import data.statute.mesh.fixtures_test as fixture

_states := {
	"RollingBack": ["STALLED", "ROLLING_BACK_CLUSTER"],
	"AwaitingRestart": ["COMPLETED", "AWAITING_MANUAL_WORKLOAD_RESTART"],
	"Migrating": ["PREPARED", "MIGRATING_WORKLOADS"],
	"InProgress": {"servicemesh": {"controlPlaneManagement": {"implementation": "UPDATING"}}},
	"Modern": fixture.modern,
	"NotStarted": null,
}

test_phase[phase] if {
	some phase, state in _states
	fixture.cluster_status([fixture.fleet([], {"a": state})], fixture.today).phase == phase
}

test_unmanaged_has_only_a_phase if {
	documents := [fixture.fleet([], {"a": fixture.unmanaged}), fixture.gke("a", {"workloadIdentityConfig": null})]
	fixture.cluster_status(documents, fixture.today) == {"phase": "Unmanaged"}
	fixture.fleet_status(documents, fixture.today).blockers == []
}

test_blockers_come_from_the_tied_manifests if {
	documents := [fixture.fleet([], {"a": ["INCOMPATIBLE_CONFIG"], "aa": []}), fixture.wasm]
	tied := fixture.cluster_status(documents, fixture.options({"cluster": "a"}))
	tied.blockers == ["MODERNIZATION_INCOMPATIBLE_CONFIG", "mesh/unsupported-api"]
	fixture.cluster_status(documents, fixture.options({"cluster": "aa"})).blockers == ["MODERNIZATION_INCOMPATIBLE_CONFIG"]
}

test_moving_waits_for_everyone_and_for_earlier_waves if {
	documents := [
		fixture.fleet(["MODERNIZING"], {"a": ["PREPARED"], "b": ["PREPARED"], "c": ["STALLED"], "d": ["PREPARED"]}),
		fixture.gke("a", {}),
		fixture.gke_in("b", "early"),
	]
	fixture.cluster_status(documents, fixture.today).waitingFor == ["tern/eu/b", "tern/eu/c"]
}

test_google_gives_a_day_of_notice if {
	documents := [fixture.fleet([], {"a": []}), fixture.gke("a", {})]
	fixture.cluster_status(documents, fixture.today).nextStart == "2027-03-10T10:00:00Z"
}

test_notice_counts_from_the_time_of_scheduling if {
	documents := [fixture.fleet([], {"a": ["SCHEDULED"]}), fixture.gke("a", {})]
	options := fixture.options({"since": {"tern/eu/a": "2027-03-09T01:00:00Z"}})
	fixture.cluster_status(documents, options).nextStart == "2027-03-10T01:00:00Z"
}

test_glance_is_a_row if {
	feature := fixture.strategy(fixture.fleet(["MODERNIZING"], {"a": [], "b": []}), "AUTOMATIC")
	documents := [feature, fixture.gke_in("a", "late"), fixture.gke("b", {})]
	row := harness.resource("MeshCluster", "tern/eu/a", documents, fixture.today).glance
	row.cells == ["tern/eu/a", "late", "NotStarted", "any time", "b"]
	row.order > harness.resource("MeshCluster", "tern/eu/b", documents, fixture.today).glance.order
}

test_glance_says_that_the_fleet_has_not_begun if {
	documents := [fixture.fleet([], {"a": []}), fixture.gke("a", {})]
	row := harness.resource("MeshCluster", "tern/eu/a", documents, fixture.today).glance
	row.cells == ["tern/eu/a", "default", "NotStarted", "Wed 2027-03-10 10:00 UTC", "its fleet"]
}

test_a_late_cluster_has_no_date_before_the_wave_ahead_of_it if {
	documents := [fixture.fleet([], {"a": [], "b": []}), fixture.gke_in("a", "early"), fixture.gke_in("b", "late")]
	row := harness.resource("MeshCluster", "tern/eu/b", documents, fixture.today).glance.cells
	array.slice(row, 3, 5) == ["after earlier waves", "a, its fleet"]
}
