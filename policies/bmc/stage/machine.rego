# METADATA
# description: The status of a machine, and what its cluster needs to know of it.
package statute.bmc.stage.machine

import data.statute.bmc.model.credentials
import data.statute.bmc.model.machine
import data.statute.lib.words

resource := {"kind": "BareMetalMachine", "name": machine.full_name, "origin": machine.described.origin}

status := object.union({"unmet": machine.unmet | not machine.eligible}, {
	"class": machine.class,
	"eligible": machine.eligible,
	"unknownFields": machine.unknown_fields,
	"credentials": [object.filter(credential, _reported_keys) | some credential in credentials.listed],
	"upgradeAtRisk": _at_risk,
})

facts contains {"index": "bmc.members", "key": lower(machine.described.cluster_id), "value": member} if {
	machine.described.cluster_id != ""

	member := object.union(object.filter(machine.described, ["name", "origin", "inventory", "more_pages"]), {
		"cluster": machine.cluster_name,
		"cluster_id_path": machine.path(["clusterId"]),
		"class": machine.class,
		"at_risk": _at_risk,
		"blocked": credentials.blocked != [],
		"lacks_data": _worst_state in {"Unknown", "not reported"},
		"due": _due_times,
	})
}

glance := {
	"table": "machines",
	"cells": [
		machine.full_name, machine.class, _worst_state,
		credentials.first_day(_due_times),
		credentials.first_day([credential.expiresAt | some credential in credentials.bmc]),
		words.cell(machine.held_back_by),
	],
	"text": sprintf("%s, BMC credential %s", [machine.class, _worst_state]),
	"health": _health,
	"order": {"bad": "0", "warn": "1", "ok": "2"}[_health],
}

_reported_keys := ["secretType", "bmc", "state", "dueAt", "expiresAt"]

default _at_risk := false

_at_risk if machine.known.detailedStatus == "Error"

_at_risk if credentials.bmc[_].state in {"Overdue", "Expiring", "Expired"}

_at_risk if credentials.blocked != []

_due_times := [credential.dueAt | some credential in credentials.bmc]

_bmc_states := [state |
	some state in ["Expired", "Expiring", "Overdue", "Due", "Unknown", "Current"]
	credentials.bmc[_].state == state
]

_worst_state := array.concat(_bmc_states, ["not reported"])[0]

default _health := "warn"

_health := "bad" if {
	_at_risk
} else := "ok" if {
	machine.eligible
	_worst_state == "Current"
	not _other_credential_is_late
}

_other_credential_is_late if credentials.listed[_].state in {"Overdue", "Expiring", "Expired"}
