# METADATA
# title: Disruption budget or monitor matches nothing
# description: |
#   The budget protects no Pod, or the monitor scrapes no target. It is not reported if the input has no
#   workload or Service of that namespace, or if an operator or an unrendered chart may add one.
# custom:
#   severity: warning
#   kinds: [PodDisruptionBudget, PodMonitor, ServiceMonitor]
#   curable: true
package statute.workload.rules["selects-nothing"]

import data.statute.core.creator
import data.statute.core.reference
import data.statute.lib.kube
import data.statute.lib.result
import data.statute.lib.selector
import data.statute.lib.value
import data.statute.lib.words
import data.statute.workload.model.selection

report.selector contains result.violation(rego.metadata.chain(), object.union(evidence, {"message": message})) if {
	input.kind != "ServiceMonitor"
	_namespaces == [data.subject.namespace]
	evidence := selection.unmatched(_labels, ["spec", "selector", "matchLabels"])

	effect := {"PodDisruptionBudget": "the budget protects nothing", "PodMonitor": "nothing is scraped"}[input.kind]
	message := sprintf("no Pod or pod template has the labels %s, so %s", [selection.text(_labels), effect])
}

report.selector contains result.violation(rego.metadata.chain(), object.union(finding, _unverified)) if {
	_sees_all_services
	_services == []

	finding := {
		"path": ["spec", "selector"],
		"message": sprintf("no Service in %s matches the selector, so nothing is scraped", [words.some_of(_namespaces)]),
		"fix": "select the labels in the Service's metadata, and not those of its Pods",
		"compared": [input.spec.selector, _namespaces],
	}
}

report.selector contains result.violation(rego.metadata.chain(), finding) if {
	_sees_all_services
	_services != []
	names := {port.name | some found in _services; some port in found.spec.ports}
	wanted := {i: endpoint.port | some i, endpoint in input.spec.endpoints; is_string(endpoint.port)}

	# A chart's monitor often lists a port that is switched off.
	count(wanted) == count(input.spec.endpoints)
	{name | some name in wanted} & names == set()

	target := reference.related(reference.to(_services[0]))
	finding := {
		"path": ["spec", "endpoints", 0, "port"],
		"message": sprintf("%s has no port named %s, so nothing is scraped", [reference.label(target), wanted[0]]),
		"fix": "give the name of one of the Service's ports",
		"related": [target],
		"compared": names,
	}
}

_labels := value.map(input.spec.selector, "matchLabels")

# Undefined if it looks in all of them.
_namespaces := input.spec.namespaceSelector.matchNames if {
	not input.spec.namespaceSelector.any == true
	is_string(input.spec.namespaceSelector.matchNames[0])
} else := [data.subject.namespace] if {
	not input.spec.namespaceSelector.any == true
}

_services := [found |
	some namespace in _namespaces
	some found in data.objects["/Service"][namespace]
	selector.matches(input.spec.selector, kube.labels(found))
]

_sees_all_services if {
	input.kind == "ServiceMonitor"
	every namespace in _namespaces {
		not namespace in ({"default"} - {data.subject.namespace})
		data.objects["/Service"][namespace][_].kind
		not _may_get_more(namespace)
	}
}

_may_get_more(namespace) if {
	namespace == "kube-system"
} else if {
	creator.failed_build({"kind": "/Service", "namespace": namespace})
} else if {
	some name in ({data.subject.name} | {label | some label in _labels})
	creator.nearby({"kind": "/Service", "namespace": namespace, "name": name})
}

default _unverified := {}

_unverified := {"unverified": "not-in-input"} if not data.params.complete
