# METADATA
# description: Gives the readiness pack the first thing that keeps an object of a cluster from being ready.
package statute.workload.stage.cause

import data.statute.lib.value
import data.statute.workload.model.pod_findings
import data.statute.workload.rules["class-not-found"] as class
import data.statute.workload.rules["issuer-not-found"] as issuer
import data.statute.workload.rules["store-not-found"] as store

facts contains {"index": "workload.causes", "key": data.subject.id, "value": cause} if {
	cause := object.filter(_causes[0], ["rule", "severity", "message", "fix"])
}

_causes := [violation | some step in _steps_ahead; some violation in step] if {
	data.subject.kind == "/Pod"
} else := array.concat(
	pod_findings.in_order,
	sort(union({class.report.claim, issuer.report.maker, store.report.maker})),
)

# What a Pod has got past cannot be what holds it up.
_steps_ahead := [pod_findings.scheduling, pod_findings.start] if {
	value.text(input.spec, "nodeName") == ""
} else := [pod_findings.start] if {
	input.status.phase == "Pending"
} else := [pod_findings.readiness]
