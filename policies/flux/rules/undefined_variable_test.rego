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

test_the_blank_that_it_leaves_does_not_lower_it if {
	origins := {"/ConfigMap/flux-system/script": [{"unknown": [["data", "run"]]}]}
	options := object.union(_blanked("ConfigMap", "stamp"), {"facts": {"source.origins": origins}})
	[found] := harness.fires(_rule, [_apps, _script], options)
	found.severity == "warning"
}

test_once_for_all_objects_of_a_kustomization if {
	ids := ["/ConfigMap/flux-system/script", "/ConfigMap/flux-system/timer"]
	variables := {id: [{"name": "stamp", "path": ["data"], "by": f.id("apps")}] | some id in ids}
	options := object.union(f.followed({"apps": {"objects": ids}}), {"facts": {"source.variables": variables}})
	[found] := harness.fires(_rule, [_apps, _script, f.config("timer", {})], options)
	contains(found.message, "1 other object")
}

test_description_in_a_definition if {
	crd := {"apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "metadata": {"name": "a"}}
	variable := {"name": "var", "path": ["spec", "description"], "by": f.id("apps")}
	options := {"facts": {"source.variables": {"apiextensions.k8s.io/CustomResourceDefinition//a": [variable]}}}
	[found] := harness.fires(_rule, [_apps, crd], options)
	found.severity == "info"
}

test_slip if {
	[found] := harness.fires(_rule, [_apps, _script], _blanked("ConfigMap", "CLUSTER_DOMIAN"))
	[found.severity, found.fix] == ["error", "did you mean CLUSTER_DOMAIN?"]
}

test_removed_by_the_change if {
	before := {"facts": {"flux.defined_before": {f.id("apps"): [["stamp"]]}}}
	options := object.union(_blanked("ConfigMap", "stamp"), before)
	[in_a_text] := harness.fires(_rule, [_apps, f.config("script", {"run": "backup-"})], options)
	[by_itself] := harness.fires(_rule, [_apps, _script], options)
	[in_a_text.severity, by_itself.severity] == ["error", "warning"]
}

test_blank_in_a_name if {
	variable := {"name": "APP", "path": ["metadata", "name"], "by": f.id("apps")}
	every name, severity in {"-cache": "error", "web-cache": "warning"} {
		options := {"facts": {"source.variables": {concat("/", ["/ConfigMap/flux-system", name]): [variable]}}}
		harness.fires(_rule, [_apps, f.config(name, {})], options)[0].severity == severity
	}
}

test_blank_in_a_hostname if {
	route := {
		"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute",
		"metadata": {"name": "web", "namespace": "shop"}, "spec": {"hostnames": ["web."]},
	}
	variable := {"name": "ZONE", "path": ["spec", "hostnames", 0], "by": f.id("apps")}
	options := {"facts": {"source.variables": {"gateway.networking.k8s.io/HTTPRoute/shop/web": [variable]}}}
	harness.fires(_rule, [_apps, route], options)[0].severity == "error"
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
