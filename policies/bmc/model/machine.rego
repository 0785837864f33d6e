# METADATA
# description: |
#   Whether the platform rotates the credentials of the machine in input. The criteria are those of
#   learn.microsoft.com/azure/operator-nexus/concepts-baseboard-management-controller-credential-rotation.
package statute.bmc.model.machine

import data.statute.bmc.model.record
import data.statute.lib.value

_columns := ["provisioningState", "cordonStatus", "readyState", "detailedStatus", "kubernetesNodeName"]

_criteria := {
	"healthy": {
		"provisioningState": "Succeeded", "cordonStatus": "Uncordoned",
		"readyState": "True", "detailedStatus": "Provisioned", "kubernetesNodeName": "set",
	},
	"spare": {
		"provisioningState": "Succeeded", "cordonStatus": "Uncordoned",
		"readyState": "False", "detailedStatus": "Available",
	},
}

# METADATA
# description: The values that the Microsoft.NetworkCloud API defines, by their lower case.
vocabulary := {
	"provisioningState": {
		"succeeded": "Succeeded", "failed": "Failed", "canceled": "Canceled",
		"provisioning": "Provisioning", "accepted": "Accepted",
	},
	"cordonStatus": {"cordoned": "Cordoned", "uncordoned": "Uncordoned"},
	"readyState": {"true": "True", "false": "False"},
	"detailedStatus": {
		"preparing": "Preparing", "error": "Error", "available": "Available",
		"provisioning": "Provisioning", "provisioned": "Provisioned", "deprovisioning": "Deprovisioning",
	},
}

# METADATA
# description: The subject is the cluster's own object, not what Azure printed.
in_cluster if input.apiVersion

# METADATA
# description: The machine's record, whichever shape it came in.
described := object.union(record.at(input, ["status"]), identity) if {
	in_cluster

	identity := {
		"name": data.subject.name, "id": "", "origin": data.subject.id,
		"inventory": data.subject.inventory, "projection": false, "more_pages": false,
	}
} else := input.values[0]

# METADATA
# description: The name of its cluster, as the first machine in it spells it.
cluster_name := spelling if {
	[_, spelling] := data.facts["bmc.spellings"][lower(described.cluster_id)][0]
} else := record.last_segment(described.cluster_id)

# METADATA
# description: Its name in the report. Azure's names repeat between clusters.
full_name := concat("/", [cluster_name, described.name]) if {
	described.cluster_id != ""
	not in_cluster
} else := described.name

# METADATA
# description: The path of a field as the input has it.
path(steps) := array.concat(described.base, steps)

# METADATA
# description: Each criterion whose value is known, spelled as the API does.
known := object.union({"kubernetesNodeName": _node}, {field: words[_lowered(fields[field])] |
	fields := described.fields
	some field, words in vocabulary
})

# METADATA
# description: The criteria that are missing, null or none of their values.
unknown_fields := [field | some field in _columns; not known[field]]

# METADATA
# description: For healthy and for spare, the criteria that the machine fails.
unmet[row] := [field | some field in _columns; wanted := criteria[field]; not known[field] == wanted] if {
	some row, criteria in _criteria
}

# METADATA
# description: Healthy, Spare or Ineligible.
# scope: document
default class := "Ineligible"

class := "Healthy" if {
	object.subset(known, _criteria.healthy)
} else := "Spare" if {
	object.subset(known, _criteria.spare)
}

# METADATA
# description: Whether its credentials are rotated.
# scope: document
default eligible := false

eligible if class != "Ineligible"

# METADATA
# description: The criteria that keep it from the nearer of the two classes.
obstacles := unmet.spare if {
	count(unmet.spare) < count(unmet.healthy)
} else := unmet.healthy

# METADATA
# description: Those criteria with their values, as in cordonStatus=Cordoned.
held_back_by := [sprintf("%s=%s", [field, object.get(known, field, "unknown")]) |
	not eligible
	some field in obstacles
]

default _node := "unset"

_node := "set" if value.text(described.fields, "kubernetesNodeName") != ""

_lowered(written) := lower(written) if is_string(written)

_lowered(true) := "true"

_lowered(false) := "false"
