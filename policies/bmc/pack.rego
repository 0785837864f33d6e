# METADATA
# title: BMC credentials on Azure Operator Nexus
# description: Whether the BMC credentials of each bare metal machine will be rotated, and what is overdue.
package statute.bmc

_in_cluster := "*afo-nc.microsoft.com/BareMetalMachine"

triggers := ["bmc:machine", _in_cluster]

reads := ["platform.afo-nc.microsoft.com/BareMetalMachine"]

stages := [
	{"name": "copy", "kinds": ["bmc:machine"]},
	{"name": "last_page", "kinds": ["bmc:last-page"]},
	{"name": "latest", "needs": ["copy"], "keys_of": "bmc.copies"},
	{"name": "machine", "needs": ["latest"], "keys_of": "bmc.machines", "must": "status"},
	{"name": "in_cluster", "needs": ["latest"], "kinds": [_in_cluster], "must": "status"},
	{"name": "cluster", "needs": ["machine", "in_cluster", "last_page"], "keys_of": "bmc.members", "must": "status"},
]

parameters := {
	"graceDays": {
		"description": "Days from a credential being Due to being Overdue.",
		"type": "number", "minimum": 0, "default": 7,
	},
	"expiryWarningDays": {
		"description": "Days before its expiry from which a credential is Expiring.",
		"type": "number", "minimum": 0, "default": 14,
	},
}

tables := {
	"clusters": {
		"title": "Bare metal clusters",
		"columns": ["Cluster", "Healthy", "Spare", "Ineligible", "Next due", "Upgrade"],
	},
	"machines": {
		"title": "Bare metal machines",
		"columns": ["Machine", "Class", "BMC credential", "Due", "Expires", "Held back by"],
	},
}

recognised contains {"kind": "bmc:machine", "path": []} if _is_machine(input)

recognised contains {"kind": "bmc:machine", "path": [key, i], "context": {"more_pages": _more_pages}} if {
	some key, rows in _pages
	some i, row in rows
	_is_machine(row)
}

recognised contains {"kind": "bmc:last-page", "path": []} if {
	some rows in _pages
	not _more_pages
	_may_end_machines(rows)
}

# ARM lists rows under value, and Resource Graph under data.
_pages[key] := input[key] if {
	some key in ["value", "data"]
	is_array(input[key])
}

default _more_pages := false

_more_pages if {
	some key in ["nextLink", "skip_token", "$skipToken"]
	not input[key] in {null, "", false}
	input[key]
}

_may_end_machines(rows) if _is_machine(rows[_])

_may_end_machines([]) if object.remove(input, ["nextLink"]) == {"value": []}

# One Resource Graph query may return rows of several types.
_may_end_machines(_) if is_number(input[["total_records", "totalRecords"][_]])

_is_machine(row) if {
	is_string(row.type)
	lower(row.type) == "microsoft.networkcloud/baremetalmachines"
}

# What `--query "[].{name:name, ...}"` leaves.
_is_machine(row) if {
	is_object(row)
	count(object.filter(row, ["name", "cordonStatus", "detailedStatus"])) == 3
	object.get(row, "type", null) == null
	object.get(row, "kind", null) == null
}
