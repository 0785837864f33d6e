# METADATA
# title: Statute cannot know the effect of this
# description: >-
#   Lua, CEL, EnvoyPatchPolicy, SDS Secrets, vendors' protocols, delegation to other routes and the parents of a
#   mesh other than Istio are not modelled, so the controller may say otherwise. A very wide route is compared
#   with other routes only in part.
# custom:
#   severity: info
#   kinds: [routes, Gateway, ListenerSet, EnvoyProxy, EnvoyPatchPolicy, EnvoyExtensionPolicy, SecurityPolicy]
package statute.gateway.rules["not-modelled"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.settings.fields
import data.statute.gateway.stage.gateway
import data.statute.gateway.stage.listener_set
import data.statute.gateway.stage.patch_policy
import data.statute.gateway.stage.route
import data.statute.lib.result

report.route contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in route.found
	fault.rule == "not-modelled"
}

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "not-modelled"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "not-modelled"
}

report.patch_policy contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in patch_policy.found
	fault.rule == "not-modelled"
}

report.wide_route contains result.violation(rego.metadata.chain(), {
	"path": ["spec"],
	"key": "wide",
	"message": sprintf(
		"only its first %d combinations of listener, hostname and match were compared with other routes",
		[route.most_claims],
	),
	"fix": "name listeners with sectionName, or split the route",
})

report.policy contains result.violation(rego.metadata.chain(), finding) if some finding in _programs

report.envoy_proxy contains result.violation(rego.metadata.chain(), finding) if some finding in _programs

# METADATA
# description: The words for a fault, which a status quotes too.
# scope: document
text(fault) := {"message": _messages[fault.what], "fix": _fix(fault)}

text(fault) := {"message": sprintf(format, [_subject(fault)]), "fix": _fix(fault)} if format := _formats[fault.what]

_messages := {
	"delegation": "the rule delegates to other routes, which only some controllers do, so that was not checked",
	"mesh-parent": "a Service as a parent belongs to a service mesh, so this attachment was not checked",
	"patch": "patches to Envoy's own configuration were not applied to any verdict",
}

_formats := {
	"other-parent": "a parent of kind %s is no Gateway or ListenerSet, so this attachment was not checked",
	"sds": "%s points at an SDS server, so its certificate was taken to be good",
	"vendor-protocol": "listener %s, which only some controllers know, so it was not checked",
}

_subject(fault) := sprintf("%s has protocol %s", [fault.listener.name, fault.listener.protocol]) if {
	fault.listener
} else := reference.label(fault.target) if {
	fault.target
} else := fault.key

_fix(fault) := "if a Gateway is meant, leave out group and kind" if {
	fault.what == "other-parent"
} else := "read the listener's status in the cluster" if {
	fault.what in {"sds", "vendor-protocol"}
} else := "read the route's status in the cluster" if {
	fault.what in {"delegation", "mesh-parent"}
} else := _compare

_compare := "after applying, compare with the cluster: `statute eval --cluster`"

_programs contains finding if {
	some field in fields.in_table(input, _languages)
	finding := {
		"path": field.path,
		"message": sprintf("this %s was not compiled, and Envoy Gateway refuses one that does not", [field.row]),
		"fix": _compare,
	}
}

_languages := {
	"authorization.rules.*.cel": "CEL expression",
	"lua.*": "Lua script",
	"telemetry.accessLog.settings.*.matches": "CEL expression",
}
