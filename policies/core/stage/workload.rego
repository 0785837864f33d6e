# METADATA
# description: Publishes the labels of a workload's Pods, for selectors to look up.
package statute.core.stage.workload

import data.statute.core.pods
import data.statute.lib.kube

facts contains {"index": "core.pod_labels", "key": key, "value": _workload} if {
	some name, label in _labels
	key := pods.label_key(data.subject.namespace, name, label)
}

facts contains {"index": "core.workload_namespaces", "key": data.subject.namespace, "value": true}

# A chart's test Pod is no sign that the namespace's other Pods are in the input.
facts contains {"index": "core.pod_namespaces", "key": data.subject.namespace, "value": true} if {
	input.kind == "Pod"
	not input.metadata.annotations["helm.sh/hook"]
}

_labels := kube.labels(pods.template(input))

_workload := {
	"kind": data.subject.kind,
	"namespace": data.subject.namespace,
	"name": data.subject.name,
	"labels": _labels,
}
