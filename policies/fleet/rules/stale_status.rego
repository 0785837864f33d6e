# METADATA
# title: Fleet's own count differs
# description: The summary that the object came with is not what its BundleDeployments in the input add up to.
# custom:
#   severity: info
#   kinds: [GitRepo, HelmOp, Bundle, Cluster, ClusterGroup]
#   live: true
package statute.fleet.rules["stale-status"]

import data.statute.fleet.model.acceptance
import data.statute.fleet.model.bundle
import data.statute.fleet.model.cluster
import data.statute.fleet.model.group
import data.statute.fleet.model.inventory
import data.statute.fleet.model.reported
import data.statute.fleet.model.selectors
import data.statute.fleet.model.source
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), _finding(bundle.totals))

report.cluster contains result.violation(rego.metadata.chain(), _finding(cluster.totals))

report.group contains result.violation(rego.metadata.chain(), _finding(group.totals)) if selectors.faults == []

report.source contains result.violation(rego.metadata.chain(), _finding(source.totals)) if not acceptance.refusal.early

_finding(totals) := {
	"path": ["status", "summary"],
	"message": sprintf("Fleet says %v/%v ready, but the input gives %v/%v", array.concat(_written, computed)),
	"fix": "export everything again in one command; if they still differ, read the log of fleet-controller",
} if {
	computed := [totals.ready, totals.desiredReady]
	computed != _written
	inventory.covers("fleet.cattle.io/BundleDeployment")
}

_written := [reported.totals.ready, reported.totals.desiredReady]
