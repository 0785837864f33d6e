package statute.flux.rules["unsubstituted-variable_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/unsubstituted-variable"

_other := f.kustomization("other", {"postBuild": {"substitute": {"DOMAIN": "example.com"}}})

_with(values) := [_other, f.kustomization("apps", {}), f.release("web", {"values": values})]

_left(name, path) := {"facts": {
	"source.origins": {f.id("apps"): [{"deployed_by": [f.id("root")]}], _release: [{"final": true}]},
	"source.unsubstituted": {_release: [{"name": name, "path": field, "by": f.id("apps")}]},
}} if {
	field := array.concat(["spec", "values"], path)
}

_release := "helm.toolkit.fluxcd.io/HelmRelease/flux-system/web"

test_hostname if {
	[found] := harness.fires(_rule, _with({"ingress": {"host": "web.${DOMAIN}"}}), _left("DOMAIN", ["ingress", "host"]))
	[found.severity, found.path] == ["error", "spec.values.ingress.host"]
}

test_setting_that_a_program_may_fill_in if {
	[found] := harness.fires(_rule, _with({"url": "web.${DOMAIN}"}), _left("DOMAIN", ["url"]))
	found.severity == "warning"
}

test_substituted_until_the_change if {
	options := object.union(_left("ZONE", ["url"]), {"facts": {"flux.defined_before": {f.id("apps"): [["ZONE"]]}}})
	[found] := harness.fires(_rule, _with({"url": "web.${ZONE}"}), options)
	found.severity == "error"
}

test_name_that_flux_has_nowhere if harness.quiet(_rule, _with({"url": "${datasource}"}), _left("datasource", ["url"]))

test_script if harness.quiet(_rule, _with({"run": "set -e\nping ${DOMAIN}"}), _left("DOMAIN", ["run"]))

test_own_environment if {
	every env in [{"DOMAIN": "example.org"}, [{"name": "DOMAIN", "value": "example.org"}]] {
		harness.quiet(_rule, _with({"url": "web.${DOMAIN}", "env": env}), _left("DOMAIN", ["url"]))
	}
}

test_parent_is_not_known if {
	options := {"facts": object.remove(_left("DOMAIN", ["url"]).facts, ["source.origins"])}
	harness.quiet(_rule, _with({"url": "web.${DOMAIN}"}), options)
}

test_not_followed if harness.quiet(_rule, _with({"url": "web.${DOMAIN}"}), {})
