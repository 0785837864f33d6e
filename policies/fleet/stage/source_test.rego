package statute.fleet.stage.source_test

import data.harness
import data.statute.fleet.model.fixtures_test as make

_world := [
	make.repo(make.everywhere), make.bundle(make.everywhere),
	make.local, make.cluster("a", {}), make.cluster("b", {}),
	make.ready, make.deployment("a", make.unready), make.deployment("b", make.drifted({"missing": true})),
]

test_roll_up if {
	status := harness.resource("GitRepo", "shop", _world, {}).status

	split(status.conditions[0].message, "; ") == [
		"Modified(1) [Cluster fleet-local/b]",
		"NotReady(1) [Cluster fleet-local/a]",
		"deployment.apps shop/web [progressing] 0/1 available",
		"deployment.apps shop/web missing",
	]
	[status.readyClusters, status.desiredReadyClusters, status.resourceCounts.desiredReady] == [1, 3, 3]

	[resource] := status.resources
	[resource.type, resource.id, resource.state] == ["apps.deployment", "shop/web", "updating"]
	resource.perClusterState == {
		"notReady": ["fleet-local/a"],
		"missing": ["fleet-local/b"],
		"ready": ["fleet-local/local"],
	}
}

test_tree if {
	glances := [resource.glance | some resource in harness.report(_world, {}).resources]

	{"text": "1/3 deployments ready: 1 Modified, 1 NotReady", "health": "warn", "status_checked": true} in glances
	{
		"label": "on fleet-local/a",
		"under": "fleet.cattle.io/Bundle/fleet-local/web",
		"text": "NotReady",
		"health": "warn",
		"details": ["Deployment shop/web: 0/1 available"],
	} in glances
}

test_stalled_is_not_ready_only_as_documented if {
	repo := make.reporting(make.repo({}), [make.condition("Stalled", "True", "no path")])

	harness.resource("GitRepo", "shop", [repo], {}).status.conditions[0].message == "no path"
	harness.resource("GitRepo", "shop", [repo], make.controller).status.conditions[0].status == "True"
}

test_failed_poll_is_a_refusal_only_as_documented if {
	chart := make.reporting(make.helm_op({}), [make.condition("Polled", "False", "timeout")])

	harness.resource("HelmOp", "cache", [chart], {}).status.conditions[1].message == "timeout"
	harness.resource("HelmOp", "cache", [chart], make.controller).status.conditions[1].status == "True"
}

test_glance_leads_with_the_obstacle[text] if {
	some text, obj in {
		"stalled": make.reporting(make.repo({}), [make.condition("Stalled", "True", "no path")]),
		"cannot be polled": make.reporting(make.repo({}), [make.condition("GitPolling", "False", "timeout")]),
		"may not be accepted": make.repo({"helmSecretName": "charts"}),
		"not accepted": make.helm_op({"helm": {"chart": "cache"}}),
	}
	harness.resource(obj.kind, obj.metadata.name, [obj], {}).glance.text == text
}

test_cluster_is_a_row if {
	behind := object.union(make.cluster("a", {}), {"status": {"agent": {"lastSeen": "2026-08-31T10:00:00Z"}}})
	row := harness.resource("Cluster", "a", [make.local, behind, make.deployment("a", {})], {}).glance

	[row.health, row.cells] == ["warn", ["fleet-local/a", "1/1", "-", "silent since 2026-08-31T10:00:00Z"]]
}

test_ready_message_names_every_state if {
	db := object.union(make.bundle(make.everywhere), {"metadata": {"name": "db", "uid": "z"}})
	failed := object.union(make.deployment("local", make.failed("boom")), {"metadata": {
		"name": "db",
		"labels": {"fleet.cattle.io/bundle-name": "db"},
	}})
	web := [make.bundle(make.everywhere), make.deployment("local", make.unready)]
	documents := array.concat([make.local, make.repo(make.everywhere), db, failed], web)

	message := harness.resource("GitRepo", "shop", documents, {}).status.conditions[0].message
	contains(message, "ErrApplied(1)")
	contains(message, "NotReady(1)")
}
