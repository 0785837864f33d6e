package statute.flux.rules["undefined-variable_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/undefined-variable"

_apps := f.kustomization("apps", {"postBuild": {"substitute": {"CLUSTER_DOMAIN": "example.com"}}})

_script := f.config("script", {"run": ""})

_blanked(kind, name) := {"facts": {"source.variables": {concat("/", ["", kind, "flux-system/script"]): [
	{"name": name, "path": ["data", "run"], "by": f.id("apps")},
	{"name": name, "path": ["data", "stop"], "by": f.id("apps")},
]}}}

test_once_for_each_name if {
	[found] := harness.fires(_rule, [_apps, _script], _blanked("ConfigMap", "cluster_domain"))
	[found.severity, found.path] == ["warning", "data.run"]
}

test_slip if {
	[found] := harness.fires(_rule, [_apps, _script], _blanked("ConfigMap", "CLUSTER_DOMIAN"))
	[found.severity, found.fix] == ["error", "did you mean CLUSTER_DOMAIN?"]
}

test_strict if {
	options := object.union(_blanked("ConfigMap", "stamp"), {"parameters": {"flux": {"strictSubstitutions": true}}})
	[found] := harness.fires(_rule, [_apps, _script], options)
	found.severity == "error"
}

test_secret_is_not_quoted if {
	[found] := harness.fires(_rule, [_apps, object.union(_script, {"kind": "Secret"})], _blanked("Secret", "hunter2"))
	not contains(json.marshal(found), "hunter2")
}

test_not_followed if harness.quiet(_rule, [_apps, f.config("script", {"run": "${stamp}"})], {})
