# METADATA
# description: A link of a broken chain, from route or Ingress to Service to workload, for the text report.
package statute.workload.model.glances

# METADATA
# description: What a link passes on of its violations.
faults(violations) := [object.filter(violation, ["severity", "message"]) |
	some violation in violations
	violation.severity != "info"
]

# METADATA
# description: The faults that were published for an object.
faults_of(id) := found if {
	found := data.facts["workload.faults"][id]
} else := []

# METADATA
# description: The glance of an object with faults of its own, or of what is behind it. Undefined if it has neither.
link(own, behind, certain, unverified) := {"text": certain, "health": "bad", "details": _messages(own)} if {
	some fault in array.concat(own, behind)
	fault.severity == "error"
} else := {"text": unverified, "health": "warn", "details": _messages(own)} if {
	array.concat(own, behind) != []
}

_messages(own) := [fault.message | some fault in own]
