# METADATA
# description: The verdict on the subject, in the mode that was asked for.
package statute.readiness.model.outcome

import data.statute.readiness.model.extended
import data.statute.readiness.model.kstatus

verdict := kstatus.verdict if data.params.readiness.mode == "kstatus"

else := extended.verdict

# METADATA
# description: The verdict as a finding, with the given fix unless it has a better one.
finding(fix) := object.union_n([{"fix": fix}, object.filter(verdict, {"path", "message", "fix", "severity"}), _cause])

default _cause := {}

# The workload pack predicts from the object's spec what its status only shows the effect of.
_cause := {"message": concat("; ", [verdict.message, cause.message]), "fix": cause.fix} if {
	id := data.subject.id
	cause := data.facts["workload.causes"][id][0]
}

describe_command := sprintf("`kubectl describe %s %s%s`", [lower(input.kind), data.subject.name, _namespace_flag])

default _namespace_flag := ""

_namespace_flag := concat("", [" -n ", data.subject.namespace]) if data.subject.namespace != ""
