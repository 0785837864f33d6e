# METADATA
# description: Conditions as a controller writes them, less their times and generations.
package statute.gateway.model.condition

import data.statute.gateway.model.wording
import data.statute.lib.value

# METADATA
# description: Type=True, with the type as its reason.
holds(type, message) := {"type": type, "status": "True", "reason": type, "message": message}

# METADATA
# description: Type=True with a reason of its own.
holds_for(type, reason, message) := {"type": type, "status": "True", "reason": reason, "message": message}

# METADATA
# description: Type=False.
fails(type, reason, message) := {"type": type, "status": "False", "reason": reason, "message": message}

resolved := holds("ResolvedRefs", "Every reference resolves")

_bad_status := {
	"Accepted": "False",
	"BackendsAvailable": "False",
	"Conflicted": "True",
	"Invalid": "True",
	"PartiallyInvalid": "True",
	"Programmed": "False",
	"Ready": "False",
	"ResolvedRefs": "False",
}

# METADATA
# description: Whether a condition says that something is wrong.
unhealthy(condition) if _bad_status[condition.type] == condition.status

# METADATA
# description: A condition in a few words, as in ResolvedRefs=False/BackendNotFound.
brief(condition) := sprintf("%v=%v/%v", [condition.type, condition.status, object.get(condition, "reason", "")])

# METADATA
# description: One condition for several faults, whose distinct reasons are sorted and joined.
for_all(type, status, found) := {
	"type": type,
	"status": status,
	"reason": concat(",", {fault.reason | some fault in found}),
	"message": concat("; ", {wording.message(fault) | some fault in found}),
}

# METADATA
# description: What a controller said in a condition, if anything, to end a message with.
quoted(written) := sprintf(": %q", [written.message]) if {
	value.text(written, "message") != ""
} else := ""
