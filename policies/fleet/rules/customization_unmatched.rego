# METADATA
# title: Customization can match no cluster
# description: It has no way to choose clusters, or it names a ClusterGroup that is a slip for another.
# custom:
#   severity: warning
#   kinds: [fleet.yaml]
package statute.fleet.rules["customization-unmatched"]

import data.statute.core.missing
import data.statute.core.near_miss
import data.statute.core.reference
import data.statute.fleet.model.customizations
import data.statute.fleet.model.plan
import data.statute.fleet.model.targets
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	plan.is_from_folder
	some index, target in targets.customizations
	targets.criteria(target) == {}

	finding := {
		"path": plan.path(["spec", "targets", index]),
		"key": customizations.name(index),
		"message": sprintf("customization %s matches no cluster, since it does not say which", [customizations.name(index)]),
		"fix": "add clusterSelector, clusterGroup or clusterName; `clusterSelector: {}` matches every cluster",
	}
}

# A group that is simply absent may be another workspace's.
report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	plan.is_from_folder
	some index, target in targets.customizations
	group := {"kind": "fleet.cattle.io/ClusterGroup", "namespace": data.subject.namespace, "name": target.clusterGroup}
	reference.absent(group)
	near_miss.name(group, [])

	finding := missing.finding(group, plan.path(["spec", "targets", index, "clusterGroup"]))
}
