# METADATA
# description: All that the rules find about the subject's Pod, for the stages that pass it on.
package statute.workload.model.pod_findings

import data.statute.workload.rules["claim-not-found"] as claim
import data.statute.workload.rules["class-not-found"] as class
import data.statute.workload.rules["config-not-found"] as config
import data.statute.workload.rules["key-not-found"] as key
import data.statute.workload.rules["limit-range"] as limit_range
import data.statute.workload.rules["pod-security"] as pod_security
import data.statute.workload.rules["probe-port"] as probe
import data.statute.workload.rules["quota-exceeded"] as quota
import data.statute.workload.rules["runs-as-root"] as root
import data.statute.workload.rules["service-account-not-found"] as account
import data.statute.workload.rules.unschedulable

# METADATA
# description: Why the Pod is not created.
creation := union({
	account.report.pod,
	class.report.pod,
	pod_security.report.pod,
	limit_range.report.pod,
	quota.report.pod,
})

# METADATA
# description: Why it gets no Node.
scheduling := claim.report.pod | unschedulable.report.pod

# METADATA
# description: Why its containers do not start.
start := union({config.report.pod, key.report.pod, root.report.pod})

# METADATA
# description: Why they do not become ready.
readiness contains found if {
	some found in probe.report.pod
	found.severity == "error"
}

in_order := [violation | some step in [creation, scheduling, start, readiness]; some violation in step]
