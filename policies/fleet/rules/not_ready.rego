# METADATA
# title: Deployed resources are not ready
# description: The bundle was applied, but a resource is not ready or the install failed.
# custom:
#   severity: warning
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules["not-ready"]

import data.statute.fleet.model.deployment
import data.statute.fleet.model.item
import data.statute.fleet.model.place
import data.statute.lib.result

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	deployment.state == "NotReady"

	finding := {
		"path": _path,
		"related": place.related,
		"message": sprintf("%s is not ready: %s", [place.title, _causes]),
		"fix": sprintf("run `%s` on that cluster; list a harmless condition in ignore.conditions", [_command]),
	}
}

default _path := ["status", "ready"]

_path := ["status", "nonReadyStatus"] if input.status.nonReadyStatus

default _causes := "the agent names no resource"

_causes := concat("; ", causes) if {
	causes := array.concat([deployment.message | deployment.message != ""], deployment.non_ready_lines)
	causes != []
}

default _command := "helm list -A --failed"

_command := trim_suffix(sprintf("kubectl describe %s %s -n %s", [lower(kind), name, namespace]), " -n ") if {
	[_, kind, namespace, name] := item.key(deployment.resources.nonReadyStatus[0])
}
