# METADATA
# description: Filters that make the controller drop a rule of the HTTPRoute or GRPCRoute that is the input.
package statute.gateway.model.filters

import data.statute.gateway.model.backend
import data.statute.gateway.model.route_filters
import data.statute.gateway.profile

header_modifiers := {
	"RequestHeaderModifier": "requestHeaderModifier",
	"ResponseHeaderModifier": "responseHeaderModifier",
}

_rewrites := {"RequestRedirect": "requestRedirect", "URLRewrite": "urlRewrite"}

_path_fields := {"ReplaceFullPath": "replaceFullPath", "ReplacePrefixMatch": "replacePrefixMatch"}

_known(behaviours) := (object.keys(header_modifiers) | {"RequestMirror", "ExtensionRef"}) | {type |
	input.kind == "HTTPRoute"
	some type in behaviours.http_filters
}

# METADATA
# description: The faults of the filters at a path, under a profile.
found(list, path, name) := {fault |
	some i, filter in list
	some defect in (_unsupported(list, i, profile.table[name]) | _clashes(list, i, name))

	fault := object.union_n([
		{"rule": "rule-invalid", "reason": "UnsupportedValue", "type": object.get(filter, "type", "")},
		object.remove(defect, ["field"]),
		{"path": array.flatten([path, i, defect.field])},
	])
} | {fault | profile.table[name].envoy_apis; some fault in route_filters.invalid(list, path)}

# METADATA
# description: A fast path for the usual filter, in which `found` would find nothing.
sets_plain_headers(filter) if {
	regex.match(_plain_modifier, sprintf("%v", [filter[header_modifiers[filter.type]]]))
	not contains(lower(sprintf("%v", [filter])), `"host"`)
}

_plain_modifier := strings.replace_n(
	{"NAME": `"[-\w]+"`, "VALUE": `"[!#-\[\]-~]+(?: [!#-\[\]-~]+)*"`},
	`^\{(?:(?:"(?:add|set)": \[(?:\{"name": NAME, "value": VALUE\}(?:, )?)*|"remove": \[(?:NAME(?:, )?)*)\](?:, )?)*\}$`,
)

# Neither a redirect nor a direct response forwards anything.
_clashes(list, i, name) := {{"what": "clash", "field": ["type"], "reason": "IncompatibleFilters", "other": other} |
	list[i].type == profile.table[name].clashes_with_redirect
	_takes_effect(list[i], name)
	some j, _ in list
	other := _answering(list, i, j, profile.table[name])
}

_answering(list, _, j, behaviours) := "RequestRedirect" if {
	list[j].type == "RequestRedirect"
	_unsupported(list, j, behaviours) == set()
}

# Envoy Gateway ignores the filters after a direct response.
_answering(list, i, j, behaviours) := "direct response" if {
	behaviours.envoy_apis
	i < j
	route_filters.spec(list[j]).directResponse
}

_takes_effect(filter, _) if filter.type != "RequestMirror"

_takes_effect(filter, name) if {
	use := {"ref": filter.requestMirror.backendRef, "path": [], "referrer": input, "profile": name}
	not backend.unresolved(use)
	not backend.refused(use)
	not backend.unusable(use)
}

_unsupported(list, i, behaviours) := {defect} if {
	type := object.get(list[i], "type", "")
	not type in _known(behaviours)
	defect := {"what": "unknown-filter", "field": ["type"], "key": type, "kind": input.kind, "known": _known(behaviours)}
} else := {{"what": "repeated-filter", "field": ["type"], "key": list[i].type}} if {
	_rewrites[list[i].type]
	some earlier in array.slice(list, 0, i)
	earlier.type == list[i].type
} else := _under(key, _rewrite_defects(written), {}) if {
	key := _rewrites[list[i].type]
	written := list[i][key]
} else := _under(key, _header_defects(written), {"controller": behaviours.title}) if {
	behaviours.checks_headers
	key := header_modifiers[list[i].type]
	written := list[i][key]
} else := {{"what": "unknown-extension", "field": ["extensionRef"], "controller": behaviours.title}} if {
	behaviours.envoy_apis
	list[i].type == "ExtensionRef"
	not route_filters.target(list[i])
} else := set()

_under(key, defects, more) := {object.union_n([defect, more, {"field": array.concat([key], defect.field)}]) |
	some defect in defects
	not contains(sprintf("%v", [defect.key]), "${")
}

_rewrite_defects(written) := union({
	{{"what": "bad-hostname", "field": ["hostname"], "key": name} | name := written.hostname; not _is_dns_name(name)},
	{defect | defect := _path_defect(written.path)},
	{{"what": "bad-choice", "field": [field], "key": written[field], "choices": choices} |
		some field, choices in {"scheme": ["http", "https"], "statusCode": [301, 302, 303, 307, 308]}
		not written[field] in choices
	},
})

_is_dns_name(name) if {
	count(name) <= 253
	regex.match(`^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$`, name)
	not net.cidr_is_valid(concat("/", [name, "32"]))
}

_path_defect(path) := {"what": "bad-path", "field": ["path"], "key": type} if {
	type := object.get(path, "type", "")
	{field | some field in _path_fields; path[field]} != {object.get(_path_fields, type, "")}
}

_header_defects(modifier) := {{"what": "bad-header-name", "field": field, "key": name} |
	some [field, name] in _header_names(modifier)
	regex.match(`(?i)^(host)?$|[/:]`, name)
} | {{"what": "bad-header-value", "field": [action, i, "value"], "key": object.get(header, "name", "")} |
	some action in ["add", "set"]
	some i, header in modifier[action]
	not regex.match(`^[!-~]+([\t ][!-~]+)*$`, object.get(header, "value", ""))
}

_header_names(modifier) := {[["remove", i], name] | some i, name in modifier.remove} | {[[action, i, "name"], name] |
	some action in ["add", "set"]
	some i, header in modifier[action]
	name := object.get(header, "name", "")
}
