# METADATA
# description: Checks the types of an object's metadata, and of a Gateway API kind's spec.
package statute.input.model.fields

import data.statute.input.model.crds
import data.statute.input.model.schema
import data.statute.input.model.tools
import data.statute.lib.kube
import data.statute.lib.spelling

_string := {"type": "string"}

_metadata_schema := {"type": "object", "properties": {
	"name": _string,
	"generateName": _string,
	"namespace": _string,
	"uid": _string,
	"resourceVersion": _string,
	"selfLink": _string,
	"creationTimestamp": _string,
	"deletionTimestamp": _string,
	"generation": {"type": "integer"},
	"deletionGracePeriodSeconds": {"type": "integer"},
	"labels": {"type": "object", "additionalProperties": _string},
	"annotations": {"type": "object", "additionalProperties": _string},
	"finalizers": {"type": "array", "items": _string},
	"managedFields": {"type": "array"},
	"ownerReferences": {"type": "array", "items": {"type": "object"}},
}}

# METADATA
# description: A quick test that nearly every object passes, and that spares it the search for faults.
# scope: document
default plain := false

plain if {
	input.metadata.name != ""
	_plain_metadata
	_plain_spec
}

# METADATA
# description: As schema.faults gives them.
# scope: document
faults contains fault if {
	not _plain_metadata
	some fault in schema.faults("metadata", _metadata_schema)
	not _for_readiness(fault.path)
}

faults contains {"problem": "missing", "path": ["metadata", "name"]} if {
	object.get(input.metadata, "name", "") in {"", null}
	object.get(input.metadata, "generateName", "") in {"", null}
	not tools.configures_one(input)
}

# What stands beside metadata is lost if it is indented too far.
faults contains {"problem": "unknown", "path": ["metadata", key], "known": [], "belongs": [], "own": true} if {
	not _plain_metadata
	not tools.configures_one(input)
	some key in {"spec", "data", "stringData", "rules", "roleRef", "subjects"}
	type_name(input.metadata[key]) in {"array", "object"}
	not input[key]
}

# Old servers and other tools add keys to metadata, so only a slip of the fingers counts.
faults contains {"problem": "unknown", "path": ["metadata", key], "known": [meant]} if {
	not _plain_metadata
	some key, _ in input.metadata
	not _metadata_schema.properties[key]
	meant := spelling.nearest(key, {"name", "namespace", "labels", "annotations", "finalizers"})
}

faults contains fault if {
	not _plain_spec
	some fault in _spec_faults(_spec.json)
}

# On an observed object these make readiness Unknown, which names the field.
_for_readiness(path) if {
	path in {["metadata", "deletionTimestamp"], ["metadata", "generation"]}
	kube.observed(input)
}

_spec := crds.schemas[object.get(crd.served, input.apiVersion, crd.served[crd.current])] if {
	crd := crds.kinds[data.subject.kind]
}

_spec_faults(text) := schema.faults("spec", json.unmarshal(text)) if {
	input.spec != null
} else := {{"problem": "missing", "path": ["spec"]}}

# One match costs a fraction of a walk, and unlike json.match_schema it is compiled once in every host.
_plain_spec if {
	_pattern == ""
} else if {
	regex.match(_pattern, sprintf("%v", [input.spec]))
}

default _pattern := ""

_pattern := _spec.healthy

_plain_metadata if {
	is_array(input.metadata.managedFields)
	regex.match(_usual_metadata, sprintf("%v", [object.remove(input.metadata, {"managedFields"})]))
} else if {
	regex.match(_usual_metadata, sprintf("%v", [input.metadata]))
}

_usual_metadata := replace(concat("", [`^\{(?:(?:`, concat("|", _usual_members), `)(?:, )?)*\}$`]), "TEXT", _text)

_text := `"(?:[^"\\]|\\.)*"`

# The host writes namespaceAssumed, and generators write creationTimestamp: null.
_usual_members := [
	`"annotations": \{(?:TEXT: TEXT(?:, )?)*\}`,
	`"creationTimestamp": (?:TEXT|null)`,
	`"deletionTimestamp": TEXT`,
	`"finalizers": \[(?:TEXT(?:, )?)*\]`,
	`"generateName": TEXT`,
	`"generation": \d+`,
	`"labels": \{(?:TEXT: TEXT(?:, )?)*\}`,
	`"name": TEXT`,
	`"namespace": TEXT`,
	`"namespaceAssumed": true`,
	`"ownerReferences": \[(?:\{(?:TEXT: (?:TEXT|true|false)(?:, )?)*\}(?:, )?)*\]`,
	`"resourceVersion": TEXT`,
	`"selfLink": TEXT`,
	`"uid": TEXT`,
]
