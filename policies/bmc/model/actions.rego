# METADATA
# description: What someone on call does about each thing that keeps the machine in input from being rotated.
package statute.bmc.model.actions

import data.statute.bmc.model.machine
import data.statute.lib.value

# METADATA
# description: An `az networkcloud baremetalmachine` command on this machine.
az(verb) := sprintf(
	"`az networkcloud baremetalmachine %s --name %s --resource-group %s`",
	[verb, machine.described.name, _resource_group],
)

default _resource_group := "MANAGED_RESOURCE_GROUP"

_resource_group := regex.find_all_string_submatch_n(`(?i)/resourceGroups/([^/]+)`, machine.described.id, 1)[0][1]

# METADATA
# description: The platform lifts a cordon of its own once the fault has cleared.
uncordon := sprintf("repair %q; the cordon lifts itself 2 hours after %s stops showing that", said) if {
	said := [value.text(machine.described.fields, "detailedStatusMessage"), az("show")]
	contains(said[0], "Degraded")
} else := sprintf("uncordon the machine with %s", [az("uncordon")])

# METADATA
# description: For a provisioningState other than Succeeded.
finish_operation := sprintf("wait for the operation to end; %s shows its progress", [az("show")]) if {
	machine.known.provisioningState in {"Accepted", "Provisioning"}
} else := sprintf("read why the last operation did not succeed with %s, and run it again", [az("show")])

# METADATA
# description: For a machine that is neither in service nor a spare.
return_to_service := sprintf("read detailedStatusMessage with %s; if it does not recover, run %s", commands) if {
	commands := [az("show"), az("restart")]
}

# METADATA
# description: For fields that the input lacks.
export_again := "export it in full with `az networkcloud baremetalmachine list -o json`"

# METADATA
# description: All that it takes to make the machine eligible.
make_eligible := concat("; ", [action | some action in _ordered; action in _needed])

_ordered := [export_again, finish_operation, uncordon, return_to_service]

_needed contains _clears(field) if some field in machine.obstacles

_clears(field) := export_again if {
	not machine.known[field]
} else := object.get({"provisioningState": finish_operation, "cordonStatus": uncordon}, field, return_to_service)
