# METADATA
# description: |
#   What is wrong with the subject as it was written, from three sources: intake, builtin/, and the
#   schema that the statute command has for the kind. Each fault has a `problem`, and most have a `path`:
#
#   - type: `wanted` and `got`.
#   - missing: perhaps `because`.
#   - unknown: the fields that are `known` there, and perhaps the map where it `belongs`.
#   - enum: `got` and `allowed`. range, length, count: `got`, and `min`, `max` or both.
#   - pattern, format: `got`, and the `pattern` or the name of the `format`.
#   - repeated: `by`, the keys that must differ.
#   - none, several, forms: `known`, the fields to choose from.
#   - forbidden: the `other` field, and the values of it that are `allowed`.
#   - rule, change: what the rule `said`, or its `expression`, and perhaps a `fix`. A change is one of oldSelf.
#   - emptied: an update leaves the map with no field.
#   - version, kind, group, duplicate: see identity.rego.
#
#   `own` says that the schema is the cluster's own. `compared` holds other values that were
#   looked at, and `depends_on` the path of a part of the subject that was.
package statute.input.model.found

import data.statute.input.model.known

# METADATA
# description: The faults, less those that another accounts for and those in a value that is not known yet.
faults := [fault |
	some fault in _all
	not _is_overruled(fault)
	_is_certain(fault)
]

_all := data.facts["input.faults"][data.subject.id]

# Where both found something, the schema knows more.
_is_overruled(fault) if {
	not fault.from_schema
	fault.path in _paths_from_schema
}

_is_overruled(fault) if {
	some path in _mistyped_paths
	count(fault.path) > count(path)
	array.slice(fault.path, 0, count(path)) == path
}

# Intake has Gateway API's fields and versions from one release, which need not be the cluster's.
_is_overruled(fault) if {
	not fault.from_schema
	_is_from_release(fault)
	_is_defined
}

_paths_from_schema contains fault.path if {
	some fault in _all
	fault.from_schema
}

_mistyped_paths contains fault.path if {
	some fault in _all
	fault.problem == "type"
}

_is_from_release(fault) if fault.problem == "version"

_is_from_release(fault) if fault.unlisted

_is_from_release(fault) if {
	fault.problem in {"missing", "unknown"}
	fault.path[0] == "spec"
}

_is_defined if {
	kind := data.subject.kind
	data.facts["schema.defined"][kind]
}

_is_certain(fault) if {
	not fault.path
} else if {
	fault.problem == "unknown"
} else if {
	not known.is_placeholder(object.get(fault, "got", null))
	known.holds(object.get(fault, "depends_on", fault.path), [
		object.filter(fault, {"got", "compared"}),
		[object.get(input, fault.depends_on, input) | fault.depends_on],
	])
}

# METADATA
# description: What to call the field at a path, as in `port` or `an item of hostnames`.
field_name(path) := input.kind if {
	path == []
} else := name if {
	name := array.reverse(path)[0]
	is_string(name)
} else := sprintf("an item of %s", [[step | some step in array.reverse(path); is_string(step)][0]])

# METADATA
# description: What a rule of a CRD says, which is its CEL only if it has no message.
rule_text(fault) := fault.said if {
	is_string(fault.said)
} else := sprintf("it must hold that %s", [fault.expression])

# METADATA
# description: Whether the value at a path must be kept out of messages.
# scope: document
is_secret(path) if {
	input.kind == "Secret"
	not path[0] in {"metadata", "type", "immutable"}
}

is_secret(path) if {
	name := [step | some step in array.reverse(path); is_string(step)][0]
	regex.match(`(?i)passw|passphrase|credential|(token|secret|(api|private|access|secret)[-_]?key)$`, name)
}

# METADATA
# description: A value as a message quotes it, unless it is long or may be a secret.
shown(path, got) := json.marshal(got) if {
	not is_secret(path)
	type_name(got) in {"boolean", "number"}
} else := sprintf("%q", [got]) if {
	not is_secret(path)
	is_string(got)
	count(got) <= 100
	not regex.match(`://[^/]*@`, got)
} else := "this value"
