# METADATA
# description: Builds and checks data.params, as the engine does from its settings.
package pipeline.settings

import data.statute.lib.own
import data.statute.lib.spelling
import data.statute.lib.value

_declared[pack] := parameters if {
	some pack
	parameters := data.statute[pack].parameters
}

# METADATA
# description: data.params, from options with `parameters` and the keys that are passed on as they are.
params(options, now_ns) := object.union_n([
	{"complete": false, "cluster": false, "unknown_kinds": [], "namespace_given": value.text(options, "namespace") != ""},
	object.filter(options, ["complete", "cluster", "unknown_kinds", "glances", "facts", "packs", "severities"]),
	{"now": time.format([now_ns, "UTC", "RFC3339"]), "now_ns": now_ns},
	{pack: _values(schemas, given) |
		some pack, schemas in _declared
		given := value.map(value.map(options, "parameters"), own.as_written(pack))
	},
])

_values(schemas, given) := {key: _value(schema, given, key) | some key, schema in schemas}

_value(schema, given, key) := given[key] if {
	given[key] != null
} else := schema.default

# METADATA
# description: What is wrong with parameters that are given by pack and key.
problems(parameters) := {problem |
	some pack, given in parameters
	some problem in _pack_problems(pack, given)
}

_pack_problems(pack, given) := {_problem(pack, key, setting) | some key, setting in given} if {
	is_object(given)
} else := {sprintf("parameters.%s must be a map of keys and values", [pack]) | given != null}

_problem(pack, key, setting) := sprintf("unknown parameter %q%s", [name, _hint(name)]) if {
	not _declared[pack][key]
	name := concat(".", [pack, key])
} else := sprintf("parameter %s.%s: %s will not do: %s", [pack, key, encoded, errors[0].desc]) if {
	setting != null
	encoded := json.marshal(setting)
	[_, errors] := json.match_schema(encoded, _declared[pack][key])
}

_hint(name) := sprintf("; did you mean %s?", [nearest]) if {
	nearest := spelling.nearest(name, _names)
} else := ""

_names contains concat(".", [pack, key]) if {
	some pack, schemas in _declared
	some key, _ in schemas
}
