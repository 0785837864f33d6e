# METADATA
# description: The HTTPRouteFilters of Envoy Gateway that the route that is the input refers to.
package statute.gateway.model.route_filters

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.settings.filter_settings

# METADATA
# description: The HTTPRouteFilter that a filter refers to.
target(filter) := named if {
	filter.type == "ExtensionRef"
	named := reference.target(filter.extensionRef, input, "/")
	named.kind == "gateway.envoyproxy.io/HTTPRouteFilter"
}

# METADATA
# description: Its spec.
spec(filter) := reference.resolve(target(filter)).spec

# METADATA
# description: The faults of the filters at a path whose HTTPRouteFilter is missing, which drops no rule.
not_found(list, path) := {faults.because(fault, "UnsupportedValue") |
	some i, filter in list
	faults.is_missing(target(filter))
	fault := faults.not_found("rule-invalid", target(filter), array.concat(path, [i, "extensionRef", "name"]))
}

# METADATA
# description: The faults of those that are there.
invalid(list, path) := {faults.because(_fault(list, i, array.concat(path, [i, "extensionRef"])), "UnsupportedValue") |
	some i, filter in list
	spec(filter)
}

_fault(list, i, path) := faults.inherited(found, min(filter_settings.invalid(found)), path) if {
	found := reference.resolve(target(list[i]))
} else := _own(list[i], path, {"what": "repeated-setting", "setting": setting}) if {
	taken := {each | some j, other in list; _precedes(other, j, i); some each in _settings(other)}
	setting := min(_settings(list[i]) & taken)
} else := _own(list[i], path, {"what": "grpc-success"}) if {
	input.kind == "GRPCRoute"
	object.get(spec(list[i]).directResponse, "statusCode", 200) in numbers.range(200, 299)
}

_precedes(_, j, i) if j < i

_precedes(filter, _, _) if filter.type == "URLRewrite"

# What only one filter of a rule may do.
_settings(filter) := union({
	{"matches" | spec(filter).matches[0]},
	{concat(".", ["urlRewrite", part]) | some part in ["hostname", "path"]; spec(filter).urlRewrite[part]},
	{concat(".", ["urlRewrite", part]) | some part in ["hostname", "path"]; filter.urlRewrite[part]},
})

_own(filter, path, more) := object.union(more, {
	"rule": "rule-invalid",
	"path": path,
	"key": target(filter).id,
	"related": [reference.related(target(filter))],
	"target": target(filter),
})
