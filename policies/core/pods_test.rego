package statute.core.pods_test

import data.statute.core.pods

_web := {"kind": "apps/Deployment", "namespace": "shop", "name": "web", "labels": {"app": "web", "tier": "front"}}

_facts := {"core.pod_labels": {"shop app=web": [_web], "shop tier=front": [_web]}}

test_selected if {
	pods.selected("shop", {"app": "web", "old": null}) == [_web] with data.facts as _facts
	every labels in [{}, {"app": "web", "tier": "back"}] {
		pods.selected("shop", labels) == [] with data.facts as _facts
	}
}

test_template if {
	pod := {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}}
	pods.template(pod) == pod
	pods.template({"apiVersion": "batch/v1", "kind": "CronJob", "spec": {"jobTemplate": {"spec": {"template": 1}}}}) == 1
}
