# METADATA
# description: The targetCustomizations of the subject, and the Clusters that each matches.
package statute.fleet.model.customizations

import data.statute.fleet.model.targets
import data.statute.lib.value

# METADATA
# description: Each target of a HelmOp also gives options.
written := value.list(input.spec, "targets") if input.kind == "HelmOp"

else := targets.customizations

# METADATA
# description: For each, NAMESPACE/NAME of the targeted Clusters that it matches.
matched := [ids |
	some target in written
	ids := {concat("/", [namespace, name]) |
		some namespace, one in targets.reach
		some name in (one.matched & targets.matching(namespace, target))
	}
]

name(index) := text if {
	text := value.text(written[index], "name")
	text != ""
} else := sprintf("target%03d", [index])

# METADATA
# description: The name of the one that a Cluster gets, of several with a + between them, or `none`.
of(id) := "none" if {
	_matching(id) == []
} else := concat("+", _matching(id)) if {
	input.kind == "Bundle"
	input.spec.targetCustomizationMode == "AllMatches"
} else := _matching(id)[0]

_matching(id) := [name(index) | some index, ids in matched; id in ids]

# METADATA
# description: Whether one matches every cluster that another could, since it asks for nothing more.
covers(wider, narrower) if {
	targets.criteria(targets.customizations[wider]) != {}
	_demands(targets.customizations[wider]) - _demands(targets.customizations[narrower]) == set()
}

# METADATA
# description: Whether one matches every cluster, as a fallback does.
is_fallback(index) if _demands(targets.customizations[index]) == set()

_demands(target) := {[key, wanted] |
	some key, wanted in object.filter(targets.criteria(target), ["clusterName", "clusterGroup"])
} | {[key, demand] |
	some key in ["clusterSelector", "clusterGroupSelector"]
	some demand in array.concat(
		[[label, text] | some label, text in value.map(target[key], "matchLabels")],
		value.list(target[key], "matchExpressions"),
	)
}
