# METADATA
# title: EnvoyFilter outside the allowed forms
# description: TRAFFIC_DIRECTOR inserts only a few HTTP filters. It drops any other patch and keeps the rest.
# custom:
#   severity: error
#   kinds: [EnvoyFilter]
package statute.mesh.rules["envoy-filter"]

import data.statute.lib.result
import data.statute.lib.words
import data.statute.mesh.model.envoy
import data.statute.mesh.support.envoy as allowed

report.istio contains result.violation(rego.metadata.chain(), finding) if {
	input.kind == "EnvoyFilter"
	some finding in _breaches
}

_breach(path, key, what, fix) := {
	"path": path,
	"key": key,
	"message": concat(" ", ["TRAFFIC_DIRECTOR does not support", what]),
	"fix": fix,
}

_breaches contains _breach(["spec", "targetRefs"], "", "targetRefs", "use workloadSelector") if {
	input.spec.targetRefs != null
}

_breaches contains _breach(array.concat(prefix, field), chosen, what, fix) if {
	some [prefix, patch] in envoy.patches
	some [field, choices] in allowed.choices
	chosen := object.get(patch, field, null)
	not chosen in choices

	what := _choice(words.path(field), chosen)
	fix := sprintf("drop the patch, or use %s", [concat(" or ", choices)])
}

_breaches contains _breach(array.concat(prefix, field), "", words.path(field), "remove the field") if {
	some [prefix, patch] in envoy.patches
	some field in allowed.banned
	object.get(patch, field, null) != null
}

_breaches contains _breach(array.concat(prefix, ["match", "listener"]), "", what, fix) if {
	what := "match.listener except with INSERT_BEFORE"
	fix := "remove the field, or insert before the router"

	some [prefix, patch] in envoy.patches
	patch.match.listener != null
	not patch.patch.operation == "INSERT_BEFORE"
}

_breaches contains _breach(array.concat(prefix, ["match", "listener"]), "INSERT_BEFORE", what, fix) if {
	what := "INSERT_BEFORE unless match.listener names the router and nothing else"
	fix := sprintf("set match.listener to %s", [json.marshal(allowed.router)])

	some [prefix, patch] in envoy.patches
	patch.patch.operation == "INSERT_BEFORE"
	_leaves(object.get(patch, ["match", "listener"], null)) != _leaves(allowed.router)
}

_breaches contains _breach(extension.path, extension.type, _choice("typed_config of type", extension.type), fix) if {
	fix := sprintf("drop the patch, or use one of %s", [concat(", ", object.keys(allowed.extensions))])
	some extension in envoy.extensions
	not _fields_of(extension.type)
}

_breaches contains _breach(extension.path, field, what, "remove the field") if {
	some extension in envoy.extensions
	known := _fields_of(extension.type)
	some field, setting in extension.fields
	setting != null
	not lower(regex.replace(field, `([A-Z])`, "_$1")) in known

	what := sprintf("%s in %s", [field, trim_prefix(extension.type, allowed.prefix)])
}

_breaches contains _breach(script.path, "size", what, "shorten the script") if {
	some script in envoy.scripts
	script.bytes > allowed.lua_bytes

	what := sprintf("a Lua inline_string of %d bytes; the limit is %d (50 KB)", [script.bytes, allowed.lua_bytes])
}

_breaches contains _breach(script.path, call, sprintf("Lua that calls %s)", [call]), "remove the call") if {
	some script in envoy.scripts
	some call in allowed.lua_calls
	contains(script.code, call)
}

_choice(name, chosen) := sprintf("a patch with no %s", [name]) if {
	chosen in {null, ""}
} else := sprintf("%s %v", [name, chosen])

_fields_of(type) := allowed.extensions[trim_prefix(type, allowed.prefix)] if startswith(type, allowed.prefix)

# A null field is an absent one, so compare only what is set.
_leaves(node) := {pair |
	walk(node, pair)
	not type_name(pair[1]) in {"object", "null"}
}
