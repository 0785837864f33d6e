# METADATA
# description: Goes beyond kstatus, which calls any kind without a Ready condition Current.
package statute.readiness.model.extended

import data.statute.readiness.model.builtin
import data.statute.readiness.model.claim
import data.statute.readiness.model.conditions
import data.statute.readiness.model.kstatus
import data.statute.readiness.model.repair
import data.statute.readiness.model.requirement
import data.statute.readiness.model.say
import data.statute.readiness.model.signals

verdict := kstatus.verdict if {
	builtin.known
	not input.kind in {"Job", "PersistentVolumeClaim"}
} else := _job if {
	builtin.known
	input.kind == "Job"
} else := _claim if {
	builtin.known
} else := _custom if {
	kstatus.verdict.state != "Unknown"
} else := found if {
	# regal ignore:with-outside-test-context
	found := _custom with input as repair.subject
}

_job := say.current("the Job is suspended, as its spec asks") if {
	input.spec.suspend == true
	_suspended
} else := kstatus.verdict

_suspended if {
	i := conditions.first({["Complete", "True"], ["Failed", "True"], ["Suspended", "True"]})
	input.status.conditions[i].type == "Suspended"
	not kstatus.common
}

_claim := claim.unused if not kstatus.common

else := kstatus.verdict

_custom := kstatus.verdict if {
	not kstatus.verdict.state in {"Current", "InProgress"}
} else := _behind if {
	kstatus.verdict.path == ["status", "observedGeneration"]
} else := _failure if {
	_failure.state == "Failed"
} else := kstatus.verdict if {
	kstatus.verdict.state == "InProgress"
} else := found if {
	found := signals.verdict
} else := found if {
	found := requirement.verdict
} else := object.union(kstatus.verdict, {"message": message}) if {
	kstatus.verdict.assumed
	message := "assumed, since nothing is known about this kind and its status shows no trouble"
} else := kstatus.verdict

_failure := signals.verdict if signals.verdict.state == "Failed"

else := requirement.failure

# Some controllers leave observedGeneration behind for as long as they fail, and say why in a condition.
_behind := object.union(kstatus.verdict, {"message": concat("; ", [kstatus.verdict.message, cause])}) if {
	cause := conditions.describe(input.status.conditions[conditions.first({["Ready", "False"], ["Stalled", "True"]})])
} else := object.union(kstatus.verdict, {"message": concat("; ", [kstatus.verdict.message, cause])}) if {
	cause := signals.verdict.message
} else := kstatus.verdict
