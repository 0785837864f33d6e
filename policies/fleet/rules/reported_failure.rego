# METADATA
# title: Fleet reports that it is not ready
# description: >-
#   The input lacks the BundleDeployments that would show why, so what Fleet reported stands. It is an error if
#   Fleet counts one that could not be applied.
# custom:
#   severity: warning
#   kinds: [GitRepo, HelmOp, Bundle, Cluster, ClusterGroup]
#   live: true
package statute.fleet.rules["reported-failure"]

import data.statute.fleet.model.bundle
import data.statute.fleet.model.cluster
import data.statute.fleet.model.group
import data.statute.fleet.model.reported
import data.statute.fleet.model.source
import data.statute.lib.result
import data.statute.lib.words

report.bundle contains result.violation(rego.metadata.chain(), _finding("clusters")) if bundle.reports_failure

report.source contains result.violation(rego.metadata.chain(), _finding("deployments")) if {
	reported.failure
	source.is_thin
	not reported.is_explained
	not source.stalled
	not source.failed_poll
	not true in {one.reports_failure | some one in source.bundles}
}

# A failure is reported once, so a Cluster leaves it to the Bundles and sources, and a group to its Clusters.
report.cluster contains result.violation(rego.metadata.chain(), _finding("bundles")) if {
	reported.failure
	cluster.is_thin
	not reported.is_explained
	not cluster.never_seen
	not _has_any(["Bundle", "GitRepo", "HelmOp"])
}

report.group contains result.violation(rego.metadata.chain(), _finding("bundles")) if {
	reported.failure
	group.is_thin
	group.names == []
}

_has_any(kinds) if {
	some kind in kinds
	count(data.objects[concat("/", ["fleet.cattle.io", kind])]) > 0
}

_finding(members) := {
	"path": reported.failure.path,
	"severity": _severity,
	"message": words.quoting(reported.headline(members), reported.failure.message),
	"fix": sprintf("to see which cluster and resource fail, use --cluster, or add `kubectl get -A -o yaml %s`", [
		concat(",", [sprintf("%ss.fleet.cattle.io", [lower(split(kind, "/")[1])]) | some kind in reported.kinds]),
	]),
}

default _severity := "warning"

_severity := "error" if reported.totals.errApplied > 0
