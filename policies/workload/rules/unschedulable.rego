# METADATA
# title: No Node can take the Pod
# description: |
#   Every Node of the input has a taint that the Pod does not tolerate, lacks what its selector or
#   affinity asks for, or is too small even when empty. The Pod stays Pending. Without Nodes in the
#   input, nothing is checked.
# custom:
#   severity: error
#   kinds: [workloads]
#   curable: true
package statute.workload.rules.unschedulable

import data.statute.lib.result
import data.statute.lib.words
import data.statute.workload.model.pod
import data.statute.workload.model.scheduling

report.pod contains result.violation(rego.metadata.chain(), pod.graded(object.union(finding, _unverified))) if {
	obstacles := scheduling.obstacles

	# The Node that comes nearest shows what to change.
	[_, nearest] := max({[obstacle.rank, obstacle] | some obstacle in obstacles})
	counts := {sprintf("%d %s", [count([1 | some other in obstacles; other.reason == reason]), reason]) |
		some reason in {obstacle.reason | some obstacle in obstacles}
	}
	finding := {
		"path": nearest.path,
		"message": sprintf(
			"0/%d nodes are available (%s), so its Pods stay Pending",
			[count(obstacles), words.some_of(counts)],
		),
		"fix": nearest.fix,
		"compared": object.filter(pod.spec, ["affinity", "nodeSelector", "tolerations"]),
	}
}

default _unverified := {}

_unverified := {"unverified": "may-be-created", "fix": "check that a Karpenter NodePool can add such a Node"} if {
	data.objects["karpenter.sh/NodePool"][""][_].kind
}
