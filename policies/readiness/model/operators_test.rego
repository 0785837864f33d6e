package statute.readiness.model.operators_test

import data.statute.readiness.model.fixtures_test as make
import data.statute.readiness.model.operators

_state(key, status) := make.readiness(obj, {}).state if {
	[group, kind] := split(key, "/")
	obj := make.observed(concat("/", [group, "v1"]), kind, {"status": status})
}

test_failure_in_the_operators_own_words[key] if {
	some key, status in {
		"acid.zalan.do/postgresql": {"PostgresClusterStatus": "SyncFailed"},
		"argoproj.io/Application": {"health": {"status": "Healthy"}, "operationState": {"phase": "Failed"}},
		"clickhouse.altinity.com/ClickHouseInstallation": {"status": "Aborted"},
		"elasticsearch.k8s.elastic.co/Elasticsearch": {"phase": "Stalled", "health": "green"},
		"gateway.solo.io/VirtualService": {"statuses": {"gloo-system": {"state": "Rejected"}}},
		"gloo.solo.io/Upstream": {"state": 2},
		"minio.min.io/Tenant": {"currentState": "Tenant credentials are not set properly"},
		"postgresql.cnpg.io/Cluster": {"phase": "Unable to create required cluster objects"},
		"serving.kserve.io/InferenceService": {"modelStatus": {"transitionStatus": "BlockedByFailedLoad"}},
	}
	_state(key, status) == "Failed"
}

test_not_ready_without_a_common_sign[key] if {
	applied := make.conditions({"FullyApplied": "True"})
	some key, status in {
		"apps.kruise.io/StatefulSet": {"observedGeneration": 1, "replicas": 2, "readyReplicas": 1},
		"cluster.x-k8s.io/Machine": {"phase": "Provisioned"},
		"core.humio.com/HumioView": {"state": "NotFound"},
		"elasticsearch.k8s.elastic.co/Elasticsearch": {"phase": "Ready", "health": "unknown"},
		"gateway.solo.io/VirtualService": {},
		"k8s.keycloak.org/Keycloak": make.conditions({"Ready": "True", "HasErrors": "True"}),
		"keda.sh/ScaledObject": make.conditions({"Ready": "True", "Fallback": "True"}),
		"logstash.k8s.elastic.co/Logstash": {"expectedNodes": 2, "availableNodes": 1},
		"rollouts.kruise.io/Rollout": {"phase": "Initial"},
		"work.karmada.io/ResourceBinding": object.union(
			applied,
			{"aggregatedStatus": [{"applied": true, "health": "Unhealthy"}]},
		),
	}
	_state(key, status) == "InProgress"
}

test_healthy_or_idle[key] if {
	some key, status in {
		"apps.kruise.io/StatefulSet": {"observedGeneration": 1, "replicas": 0, "readyReplicas": 0},
		"cluster.x-k8s.io/Cluster": {"phase": "Provisioned"},
		"cluster.x-k8s.io/Machine": {"phase": "Running"},
		"core.humio.com/HumioPdfRenderService": {"state": "ScaledDown"},
		"gateway.solo.io/VirtualService": {"statuses": {"gloo-system": {"state": "Accepted"}}},
		"gloo.solo.io/Settings": {},
		"keda.sh/ScaledObject": make.conditions({"Ready": "True", "Active": "False", "Fallback": "Unknown"}),
		"rollouts.kruise.io/Rollout": {"phase": "Disabled"},
	}
	_state(key, status) == "Current"
}

test_no_value_is_both_ready_and_failed if {
	both := [[key, path, found] |
		some key, row in operators.rows
		some path, values in row.failed
		some found in values
		found in row.fields[path]
	]
	both == []
}
