# METADATA
# description: What `make lint` derives for `opa check`, so that no copy can go stale.
package derive

# METADATA
# description: The schema of data.params, with each pack's parameters as its manifest declares them.
params_schema := {"type": "object", "properties": object.union(_pack_parameters, {
	"now": {"type": "string"},
	"now_ns": {"type": "integer"},
	"complete": {"type": "boolean"},
	"cluster": {"type": "boolean"},
	"namespace_given": {"type": "boolean"},
	"unknown_kinds": {"type": "array", "items": {"type": "string"}},
})}

# METADATA
# description: The capabilities in input, and the clock.
with_clock := json.patch(input, [{"op": "add", "path": "/builtins/-", "value": {
	"name": "time.now_ns",
	"decl": {"type": "function", "result": {"type": "number"}},
	"nondeterministic": true,
}}])

_pack_parameters[pack] := {"type": "object", "properties": parameters} if {
	some pack
	parameters := data.statute[pack].parameters
}
