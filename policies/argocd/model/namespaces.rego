# METADATA
# description: The namespaces that an Application creates, and those that it needs and nothing creates.
package statute.argocd.model.namespaces

import data.statute.argocd.model.application
import data.statute.argocd.model.delivery
import data.statute.core.missing
import data.statute.lib.value

created contains application.destination.namespace if application.has_option("CreateNamespace=true")

created contains found.name if {
	some found in delivery.objects
	found.kind == "/Namespace"
}

target(name) := {"kind": "/Namespace", "namespace": "", "name": name}

absent contains object.union(finding, _advice(finding, name)) if {
	not application.observed
	some name in (_needed - {""})
	not data.facts["argocd.namespaces"][delivery.key(target(name))]
	finding := _finding(name)
}

# What was not rendered may hold its own Namespace, though a chart seldom does.
_needed := delivery.namespaces if {
	delivery.outcome.state == "rendered"
} else := {application.destination.namespace} if {
	not delivery.failure
	not _is_on_an_unseen_cluster
	every source in application.sources {
		_is_chart_or_values(source.written)
	}
} else := {application.destination.namespace} if {
	not delivery.outcome
	not data.params.complete
	application.is_local
	_has_objects_in(application.destination.namespace)
}

_is_on_an_unseen_cluster if {
	not delivery.outcome
	not application.is_local
}

_is_chart_or_values(source) if value.text(source, "path") == ""

# On rendered objects, these show that the Application's own were rendered too.
_has_objects_in(namespace) if {
	some kind in ["/ConfigMap", "/Service", "apps/Deployment"]
	data.objects[kind][namespace]
}

_finding(name) := missing.finding(target(name), _path(name)) if {
	application.is_local
	name != data.subject.namespace
}

# Another cluster's objects are evaluated apart, so all that is known here is what Applications bring.
_finding(name) := {
	"path": _path(name),
	"related": [missing.entry(target(name))],
	"unverified": "not-in-input",
	"message": sprintf("no Application creates Namespace %s on %s", [name, delivery.cluster]),
	"fix": "add it",
} if {
	not application.is_local
	not name in {"default", "kube-system"}
}

_path(name) := ["spec", "destination", "namespace"] if {
	name == application.destination.namespace
} else := application.sources[0].path

_advice(finding, name) := {"fix": fix} if {
	finding.unverified == "not-in-input"
	name == application.destination.namespace
	fix := "add CreateNamespace=true to syncPolicy.syncOptions, or add a Namespace, unless something else creates it"
} else := {}
