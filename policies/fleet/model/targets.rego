# METADATA
# description: The Clusters that the targets of a Bundle, GitRepo or HelmOp select. Its selectors must be valid.
package statute.fleet.model.targets

import data.statute.fleet.model.clusters
import data.statute.lib.kube
import data.statute.lib.selector
import data.statute.lib.value

# METADATA
# description: For each candidate namespace, the Clusters that are `matched`, and those of them that are `deployed` to.
reach[namespace] := {"matched": matched, "deployed": (matched - _withheld(chosen)) - _vetoed(namespace)} if {
	some namespace in _namespaces
	chosen := [[target, _restricted(namespace, target)] | some target in selecting]
	matched := union({names | some [_, names] in chosen})
}

# METADATA
# description: NAMESPACE/NAME of the Clusters that are deployed to, by name.
cluster_ids(found) := [concat("/", [namespace, name]) | some [name, namespace] in pairs] if {
	pairs := sort([[name, namespace] | some namespace, one in found; some name in one.deployed])
}

matches_any(found) if {
	some one in found
	one.matched != set()
}

defaulted if {
	input.kind != "Bundle"
	value.list(_spec, "targets") == []
}

written := [{"clusterGroup": "default"}] if defaulted

else := value.list(_spec, "targets")

_spec := value.map(input, "spec")

_restrictions := value.list(_spec, "targetRestrictions")

# METADATA
# description: The targetCustomizations of a fleet.yaml come first, and have no restriction of their own.
# scope: document
default customizations := []

customizations := array.slice(written, 0, count(written) - count(_restrictions)) if _restrictions != []

selecting := array.slice(written, count(customizations), count(written))

_namespaces contains data.subject.namespace

_namespaces contains namespace if {
	some mapping in data.facts["fleet.mappings"][data.subject.namespace]
	selector.matches(mapping.bundles, _bundle_labels)
	some namespace in mapping.namespaces
}

_bundle_labels := kube.labels(input) if input.kind == "Bundle"

_bundle_labels := object.union(kube.labels(input), {"fleet.cattle.io/repo-name": data.subject.name}) if {
	input.kind == "GitRepo"
}

_bundle_labels := object.union(value.map(_spec, "labels"), {"fleet.cattle.io/fleet-helm-name": data.subject.name}) if {
	input.kind == "HelmOp"
}

# A target that is also a restriction, as is usual, is not narrowed by any.
_restricted(namespace, target) := matching(namespace, target) if {
	_restrictions == []
} else := matching(namespace, target) if {
	criteria(target) in _limits
} else := union({_meeting(namespace, {criteria(target), limit}) | some limit in _limits})

_limits contains criteria(restriction) if some restriction in _restrictions

criteria(target) := {key: wanted |
	some key in ["clusterName", "clusterSelector", "clusterGroup", "clusterGroupSelector"]
	wanted := target[key]
	not wanted in {null, ""}
}

# METADATA
# description: The names of the Clusters in a namespace that one target matches.
matching(namespace, target) := _meeting(namespace, {criteria(target)})

# The Clusters that meet all of some criteria, through one and the same group.
_meeting(namespace, demands) := set() if {
	{} in demands
} else := intersection(union({
	{clusters.called(namespace, sprintf("%v", [demand.clusterName])) | some demand in demands},
	{clusters.selected(namespace, demand.clusterSelector) | some demand in demands},
	{_through_group(namespace, names, wanted) |
		names := {sprintf("%v", [demand.clusterGroup]) | some demand in demands}
		wanted := {demand.clusterGroupSelector | some demand in demands}
		count(names) + count(wanted) > 0
	},
}))

_through_group(namespace, names, wanted) := union({group.clusters |
	some group in _groups(namespace, names)
	every one in wanted {
		selector.matches(one, group.labels)
	}
})

# A Cluster in no group is tried with a nameless group without labels.
_groups(namespace, names) := array.concat(clusters.groups(namespace), [nameless]) if {
	names == set()
	nameless := {"labels": {}, "clusters": clusters.ungrouped(namespace)}
} else := [clusters.group(namespace, name) | count(names) == 1; some name in names]

# The Clusters whose first match, among pairs of a target and its Clusters, has doNotDeploy.
_withheld(chosen) := union({(names - earlier) |
	some i, [target, names] in chosen
	target.doNotDeploy == true
	earlier := union({before | some [_, before] in array.slice(chosen, 0, i)})
})

_vetoed(namespace) := set() if {
	_vetoes == []
} else := union({matching(namespace, target) | some target in _vetoes}) if {
	input.spec.targetCustomizationMode == "AllMatches"
} else := _withheld([[target, matching(namespace, target)] | some target in customizations])

_vetoes := [target | some target in customizations; target.doNotDeploy == true]
