# METADATA
# description: Signs of trouble that many operators write in the same way.
package statute.readiness.model.signals

import data.statute.readiness.model.conditions
import data.statute.readiness.model.say

# METADATA
# description: Undefined if there is no sign. Failed sorts before InProgress.
verdict := min(_signs)[1]

# METADATA
# description: The state that one condition signals, if any.
of_condition(condition) := _of_true(condition.type) if {
	condition.status == "True"
	is_string(condition.type)
} else := "InProgress" if {
	condition.status in {"False", "Unknown"}
	is_string(condition.type)
	regex.match(_good_types, condition.type)
	not _idle(condition)
	not _untried(condition)
}

# METADATA
# description: The verdict if a condition of this type speaks of an earlier spec.
outdated(type) := [say.in_progress(["status", "conditions", i, "observedGeneration"], message) |
	some i
	seen := input.status.conditions[i].observedGeneration
	input.status.conditions[i].type == type
	is_number(seen)
	seen > 0
	seen < input.metadata.generation
	message := sprintf("%s is about generation %v, but the spec is at %v", [type, seen, input.metadata.generation])
][0]

# One test of all types at once spares most objects a test of each.
_worth_reading if {
	not _all_true
} else if {
	regex.match(`Fail|Error|Degraded|Unhealthy|Invalid|NotReady`, concat(" ", conditions.types))
}

_all_true if {
	conditions.plain
	{status | status := input.status.conditions[_].status} == {"True"}
}

_of_true(type) := "Failed" if {
	regex.match(_bad_types, type)
} else := "InProgress" if {
	type == "NotReady"
}

_bad_types := `(Failed|Failure|Error|Degraded|Unhealthy)$|^(Failed|Error|Invalid)`

_good_types := concat("|", [
	`^(Available|Accepted|Programmed|ResolvedRefs|Valid|Succeeded|Installed|Admitted|Reconciled)$`,
	`(Healthy|Synced|Synchronized|ReconcileSuccess)$`,
])

# Some controllers call a workload unavailable when it is asked to run nothing.
_idle(condition) if {
	condition.type == "Available"
	input.spec.replicas == 0
}

# A health check that has had nothing to look at yet, on an object that is Ready all the same.
_untried(condition) if {
	condition.status == "Unknown"
	endswith(condition.type, "Healthy")
	conditions.holds("Ready")
}

_busy := concat("|", [
	"pending|progress|provisioning|creating|updating|upgrading|reconciling|initializing",
	"starting|stopping|deploying|scalingup|scalingdown|waiting|^yellow$",
])

_of_word(word) := "Failed" if {
	regex.match(`fail|error|degraded|invalid|rejected|unhealthy|^red$`, word)
} else := "InProgress" if {
	regex.match(_busy, word)
}

_signs contains [[state, 0, i], conditions.decided(state, i)] if {
	_worth_reading
	some i, condition in input.status.conditions
	state := of_condition(condition)
}

_signs contains [[state, 1, key], {"state": state, "path": ["status", key], "message": _quote(key, word)}] if {
	some key, word in _summary_fields
	key in {"phase", "state", "status", "health"}
	is_string(word)
	state := _of_word(lower(word))
}

_signs contains [["InProgress", 2, key], say.in_progress(["status", key], sprintf("status.%s is false", [key]))] if {
	some key, flag in _summary_fields
	flag == false
	key in {"ready", "healthy"}
}

_signs contains [["InProgress", 3, 0], outdated("Ready")]

# Without Ready=True to vouch for the whole, the reason of a False condition speaks too.
_signs contains [["InProgress", 4, i], conditions.decided("InProgress", i)] if {
	not conditions.holds("Ready")
	some i, condition in input.status.conditions
	condition.status == "False"
	is_string(condition.reason)
	_names_a_failure(condition)
}

_names_a_failure(condition) if {
	regex.match(`.(Failed|Error|DeadlineExceeded)$`, condition.reason)
	not regex.match(`(No|Not|Without)[A-Z]`, condition.reason)
}

# A condition such as Failed=False often repeats its type as its reason.
_names_a_failure(condition) if {
	regex.match(`^(Failed|Invalid)`, condition.reason)
	not regex.match(_bad_types, condition.type)
}

_summary_fields := object.filter(input.status, {"phase", "state", "status", "health", "ready", "healthy"}) if {
	is_object(input.status)
}

_quote(key, word) := sprintf("status.%s is %s: %s", [key, word, input.status.message]) if {
	is_string(input.status.message)
	input.status.message != ""
} else := sprintf("status.%s is %s", [key, word])
