package statute.flux.rules["provider-not-found_test"]

import data.harness

_rule := "flux/provider-not-found"

_object(kind, name, spec) := {
	"apiVersion": "notification.toolkit.fluxcd.io/v1beta3", "kind": kind,
	"metadata": {"name": name, "namespace": "flux-system"}, "spec": spec,
}

_alert := _object("Alert", "failures", {"providerRef": {"name": "chat"}})

test_whole_environment if {
	whole := {"facts": {"source.environment": {"this": [{"name": "prod", "whole": true}]}}}
	[found] := harness.fires(_rule, [_alert, _object("Provider", "pager", {})], whole)
	[found.severity, found.path] == ["error", "spec.providerRef.name"]
}

test_present if harness.quiet(_rule, [_alert, _object("Provider", "chat", {})], {})

test_absent_field if harness.quiet(_rule, [_object("Alert", "failures", {})], {"complete": true})
