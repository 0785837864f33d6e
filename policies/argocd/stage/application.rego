# METADATA
# description: Shows each Application under what deploys it. One from a cluster keeps what the readiness pack says.
package statute.argocd.stage.application

import data.statute.argocd.model.application
import data.statute.argocd.model.delivery
import data.statute.argocd.model.project
import data.statute.argocd.model.spec

# An Application that Argo CD refuses has no health, and this pack says why.
supersedes := {"readiness"} if _refusals != set()

glance := delivery.glance(_refusal) if {
	not application.observed
	not delivery.is_bootstrap_copy
}

_refusals contains finding.message if {
	some findings in [spec.problems, project.absent, project.forbidden_repositories, project.forbidden_destinations]
	some finding in findings
	not finding.unverified
	not contains(json.marshal(finding), "${")
}

default _refusal := ""

_refusal := min(_refusals)
