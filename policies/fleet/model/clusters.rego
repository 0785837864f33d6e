# METADATA
# description: Looks up sets of Cluster names in one namespace.
package statute.fleet.model.clusters

import data.statute.lib.kube
import data.statute.lib.selector
import data.statute.lib.value
import data.statute.lib.words

everyone(namespace) := {name | some name in data.facts["fleet.clusters"][namespace]}

# METADATA
# description: Those with this name, or shown under it in Rancher.
called(namespace, name) := own | _labelled(namespace, "management.cattle.io/cluster-display-name", name) if {
	own := {name | data.facts["fleet.home_of"][concat("/", [namespace, name])]}
}

# METADATA
# description: Those that a valid selector matches. The label index settles matchLabels and narrows the rest.
selected(namespace, wanted) := _narrowed(namespace, wanted) if {
	is_object(wanted)
	value.list(wanted, "matchExpressions") == []
} else := {name |
	some name in _narrowed(namespace, wanted)
	selector.matches(wanted, _labels(namespace, name))
}

_labels(namespace, name) := kube.labels(data.objects["fleet.cattle.io/Cluster"][namespace][name])

_narrowed(namespace, wanted) := intersection(sets) if {
	sets := {_labelled(namespace, key, text) | some key, text in value.map(wanted, "matchLabels")} | {names |
		some expression in value.list(wanted, "matchExpressions")
		expression.operator == "In"
		names := union({_labelled(namespace, expression.key, text) | some text in expression.values})
	}
	sets != set()
} else := everyone(namespace)

_labelled(namespace, key, text) := {name |
	some name in data.facts["fleet.labelled"][sprintf("%s/%s=%v", [namespace, key, text])]
}

# METADATA
# description: A ClusterGroup's `labels` and `clusters`.
group(namespace, name) := data.facts["fleet.group"][concat("/", [namespace, name])][0]

groups(namespace) := [group(namespace, name) | some name in data.facts["fleet.groups"][namespace]]

ungrouped(namespace) := everyone(namespace) - union({one.clusters | some one in groups(namespace)})

# METADATA
# description: The name under which Rancher shows a Cluster, if that is not its own. The id is NAMESPACE/NAME.
display_name(id) := data.facts["fleet.display_name"][id][0]

# METADATA
# description: A Cluster for people, as in `lisbon (fleet-default/c-m-4x7k)`.
title(id) := sprintf("%s (%s)", [display_name(id), id]) if display_name(id)

else := id

some_of(ids) := words.some_of([title(id) | some id in ids])

# METADATA
# description: A Cluster as an entry of a finding's `related`.
target(id) := {"kind": "fleet.cattle.io/Cluster", "namespace": namespace, "name": name} if {
	[namespace, name] := split(id, "/")
}
