# METADATA
# title: Bundle depends on one that is not there
# description: >-
#   It stays ErrApplied until that bundle is deployed to the same cluster. A bundle is named after its GitRepo and its
#   folder, as in `shop-apps-db`, unless its fleet.yaml gives a `name`.
# custom:
#   severity: error
#   kinds: [fleet.yaml, Bundle, HelmOp]
#   curable: true
package statute.fleet.rules["dependency-not-found"]

import data.statute.core.missing
import data.statute.core.reference
import data.statute.fleet.model.clusters
import data.statute.fleet.model.forecast
import data.statute.fleet.model.inventory
import data.statute.fleet.model.observed
import data.statute.fleet.model.plan
import data.statute.lib.kube
import data.statute.lib.result
import data.statute.lib.selector
import data.statute.lib.value

report.bundle contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

report.source contains result.violation(rego.metadata.chain(), finding) if some finding in _findings

_bundle := "fleet.cattle.io/Bundle"

# On a live object the agent says what it waits for.
_dependencies := input.spec.dependsOn if not observed.subject

_findings contains finding if {
	some i, dependency in _dependencies
	name := value.text(dependency, "name")
	name != ""
	not reference.resolve(_named("fleet.cattle.io/HelmOp", name))
	not _may_be_unnamed(name)

	finding := _absence(_named(_bundle, name), plan.path(["spec", "dependsOn", i, "name"]))
}

_findings contains finding if {
	some i, dependency in _dependencies
	other := _named(_bundle, dependency.name)
	not plan.found.standalone
	not data.facts["fleet.plans"][reference.id(other)][0].standalone
	reach := data.facts["fleet.reach"][reference.id(other)][0]
	left_out := {id | some id in forecast.cluster_ids; not _reaches(reach, id)}
	left_out != set()

	finding := {
		"path": plan.path(["spec", "dependsOn", i, "name"]),
		"key": other.name,
		"related": array.concat([other], [clusters.target(id) | some id in left_out]),
		"message": sprintf("%s is not deployed to %s, so this bundle never is", [
			reference.label(other),
			clusters.some_of(left_out),
		]),
		"fix": "add those clusters to that bundle's targets, or leave them out of this one's",
	}
}

_findings contains object.union(finding, inventory.evidence(_bundle)) if {
	some i, dependency in _dependencies
	value.text(dependency, "name") == ""
	selector.faults(dependency.selector) == []
	not _selects_any(dependency.selector)

	finding := {
		"path": plan.path(["spec", "dependsOn", i, "selector"]),
		"key": json.marshal(dependency.selector),
		"message": "no bundle in the input has the labels that this selector asks for",
		"fix": "set them under `labels` in that bundle's fleet.yaml; if it is in another repository, use --cluster",
	}
}

_named(kind, name) := {"kind": kind, "namespace": data.subject.namespace, "name": name}

_bundles := data.objects[_bundle][data.subject.namespace]

# The usual slip is to leave out the GitRepo's name.
_absence(target, path) := object.union(object.remove(found, ["unverified"]), advice) if {
	found := missing.finding(target, path)
	meant := concat("-", [input.metadata.labels["fleet.cattle.io/repo-name"], target.name])
	_bundles[meant]
	advice := {"fix": sprintf("did you mean %s? A bundle's name starts with its GitRepo's", [meant])}
} else := missing.finding(target, path)

_may_be_unnamed(name) if {
	some other, _ in _bundles
	endswith(name, concat("", ["-", other]))
	data.facts["fleet.plans"][reference.id(_named(_bundle, other))][0].unnamed
}

_reaches(reach, id) if {
	cluster := clusters.target(id)
	cluster.name in reach[cluster.namespace].deployed
}

# A selector sees the labels of a BundleDeployment, which are its Bundle's and these.
_selects_any(wanted) if {
	some name, labels in _labels_by_bundle
	selector.matches(wanted, object.union(labels, {
		"fleet.cattle.io/bundle-name": name,
		"fleet.cattle.io/bundle-namespace": data.subject.namespace,
	}))
}

_labels_by_bundle := object.union(
	{name: value.map(op.spec, "labels") | some name, op in data.objects["fleet.cattle.io/HelmOp"][data.subject.namespace]},
	{name: kube.labels(bundle) | some name, bundle in _bundles},
)
