# METADATA
# description: Rolls machines up into their cluster.
package statute.bmc.stage.cluster

import data.statute.bmc.model.cluster
import data.statute.bmc.model.credentials
import data.statute.lib.words

resource := {"kind": "BareMetalCluster", "name": cluster.name, "origin": cluster.anchor(input.values).origin}

status := object.union({"nextDueAt": due | due := min(_due_times)}, {
	"machines": count(input.values),
	"healthy": _in_class("Healthy"),
	"spare": _in_class("Spare"),
	"ineligible": _in_class("Ineligible"),
	"atRiskMachines": cluster.at_risk_names,
	"upgradeAtRisk": cluster.at_risk != [],
})

glance := {
	"table": "clusters",
	"cells": array.flatten([cluster.name, _counts, credentials.first_day(_due_times), _verdict.text]),
	"text": _verdict.text,
	"health": _verdict.health,
	"order": _verdict.order,
}

_in_class(class) := count([member | some member in input.values; member.class == class])

_counts := [format_int(_in_class(class), 10) | some class in ["Healthy", "Spare", "Ineligible"]]

_due_times := [due | some member in input.values; some due in member.due]

default _verdict := {"text": "no risk found", "health": "ok", "order": "2"}

_verdict := {"text": sprintf("at risk: %s", [words.cell(cluster.at_risk_names)]), "health": "bad", "order": "0"} if {
	cluster.at_risk != []
} else := {"text": sprintf("no rotation data: %s", [words.cell(names)]), "health": "unknown", "order": "1"} if {
	names := {member.name | some member in input.values; member.lacks_data}
	names != set()
} else := {"text": sprintf("no risk yet; check %s", [words.cell(names)]), "health": "warn", "order": "1"} if {
	names := {member.name | some member in input.values; member.class == "Ineligible"}
	names != set()
}
