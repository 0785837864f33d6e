# METADATA
# description: What the stages that evaluate a Kubernetes object have in common.
package statute.mesh.model.gate

# METADATA
# description: The condition by which Google marked the subject incompatible, as [index, condition].
objection := [[i, condition] |
	some i, condition in input.status.conditions
	condition.type == "ModernizationCompatible"
	condition.status in {"False", false}
][0]

# METADATA
# description: The ids of the error rules among some violations.
broken(violations) := {violation.rule | some violation in violations; violation.severity == "error"}

# METADATA
# description: The facts that the ids of the subject's broken rules give.
verdict(ids) := [{"index": "mesh.broken", "key": "inventory", "value": {"rule": id, "on": name}} | some id in ids] if {
	data.subject.inventory
	name := sprintf("%s %s", [input.kind, trim_prefix(concat("/", [data.subject.namespace, data.subject.name]), "/")])
} else := [{"index": "mesh.broken", "key": "input", "value": id} | some id in ids] if {
	count(ids) > 0
} else := [{"index": "mesh.flagged", "key": data.subject.id, "value": true} | objection]

# METADATA
# description: |
#   The fact that the subject adds an amount to a total. Inventory gives a bare number, which is cheap
#   to add up.
usage(total, amount) := [] if {
	amount <= 0
} else := [{"index": "mesh.in-use", "key": total, "value": amount}] if {
	data.subject.inventory
} else := [{"index": "mesh.claims", "key": total, "value": claim}] if {
	claim := [input.kind, data.subject.namespace, data.subject.name, data.subject.id, amount]
}

# METADATA
# description: The status that Google writes on an Istio object, by its reason.
statuses := {
	"Compatible": {"conditions": [{"type": "ModernizationCompatible", "status": "True", "reason": "Compatible"}]},
	"Incompatible": {"conditions": [{"type": "ModernizationCompatible", "status": "False", "reason": "Incompatible"}]},
	"Unreadable": {"conditions": [{"type": "ModernizationCompatible", "status": "Unknown", "reason": "Unreadable"}]},
}

# METADATA
# description: The same in the text report.
glances := {
	"Compatible": {"text": "compatible with TRAFFIC_DIRECTOR", "health": "ok"},
	"Incompatible": {"text": "incompatible with TRAFFIC_DIRECTOR", "health": "bad"},
	"Unreadable": {"text": "compatibility unknown", "health": "warn"},
}
