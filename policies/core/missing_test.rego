package statute.core.missing_test

import data.statute.core.missing

import data.pipeline.documents
import data.pipeline.rounds
import data.pipeline.settings

_object(api_version, kind, namespace, name) := {
	"apiVersion": api_version,
	"kind": kind,
	"metadata": {"namespace": namespace, "name": name},
}

_core(kind, namespace, name) := _object("v1", kind, namespace, name)

_release(name) := _object("helm.toolkit.fluxcd.io/v2", "HelmRelease", "shop", name)

_deployment(namespace) := _object("apps/v1", "Deployment", namespace, "site")

_external_secret(namespace, name) := _object("external-secrets.io/v1", "ExternalSecret", namespace, name)

_target(kind, name) := {"kind": kind, "namespace": "shop", "name": name}

_web := _target("/Service", "web")

_secret := _target("/Secret", "token")

_infra := _target("kustomize.toolkit.fluxcd.io/Kustomization", "infra")

_whole := {"source.environment": {"this": [{"name": "prod", "whole": true}]}}

_gap(namespace, cause, name) := {"source.gaps": {namespace: [{"cause": cause, "by": by, "name": name}]}} if {
	by := concat("/", ["helm.toolkit.fluxcd.io/HelmRelease/shop", name])
}

# The finding of Deployment shop/site about a target. Options hold `complete`, `unknown_kinds` and the host's `facts`.
_finding(target, objects, options) := found if {
	params := settings.params(options, 0)
	read := [{"file": "a.yaml", "contents": obj, "inventory": false} | some obj in objects]
	entries := documents.entries with input as {"namespace": "default", "documents": read} with data.params as params
	world := rounds.settled with input as entries with data.params as params
		with data.statute.core.triggers as ["*/*"]
	facts := object.union(world.facts, object.get(options, "facts", {}))
	subject := {"id": "apps/Deployment/shop/site", "kind": "apps/Deployment", "namespace": "shop", "name": "site"}
	referrer := _deployment("shop")

	found := missing.finding(target, ["spec"]) with input as referrer
		with data.subject as subject
		with data.params as params
		with data.objects as world.objects
		with data.facts as facts
}

_evidence(target, objects, options) := object.get(_finding(target, objects, options), "unverified", "verified")

test_absence_alone_is_unverified if {
	found := _finding(_web, [], {})
	[found.unverified, found.path, found.curable] == ["not-in-input", ["spec"], true]
	found.related == [{"kind": "/Service", "namespace": "shop", "name": "web", "missing": true}]
}

test_complete_input if _evidence(_web, [_release("web")], {"complete": true}) == "verified"

test_nothing_is_missing if {
	not _finding(_web, [_core("Service", "shop", "web")], {})
	not _finding(_web, [], {"unknown_kinds": ["/Service"]})
	not _finding(_web, [], {"facts": _gap("*", "build-failed", "db")})
	not _finding(_secret, [_external_secret("shop", "token")], {"complete": true})
	not _finding(_target("/ServiceAccount", "default"), [], {"complete": true})
}

test_maker_that_had_its_chance if {
	applied := object.union(_external_secret("shop", "token"), {"metadata": {"uid": "1"}})
	_evidence(_secret, [applied], {"complete": true}) == "verified"
}

test_near_miss if {
	_finding(_web, [_core("Service", "shop", "wbe")], {}).fix == "did you mean shop/wbe?"
	_evidence(_secret, [_external_secret("shop", "tokens")], {}) == "verified"
}

test_namesake if {
	_evidence(_secret, [_core("Secret", "vault", "token")], {}) == "verified"
	_evidence(_secret, [_external_secret("vault", "token")], {}) == "verified"
}

test_name_that_each_namespace_has if {
	there := _core("Secret", "vault", "token")
	copied := object.union(there, {"metadata": {"annotations": {"replicator.v1.mittwald.de/replicate-to": "shop"}}})
	every objects in [[there, _core("Secret", "blog", "token")], [there, _deployment("vault")], [copied]] {
		_evidence(_secret, objects, {}) == "not-in-input"
	}
}

test_namesake_without_a_namespace if _evidence(_web, [_core("Service", "", "web")], {}) == "assumed-namespace"

test_kindred_kind if _evidence(_infra, [_release("infra")], {}) == "verified"

test_undeployed_file if {
	every id in ["/Secret/shop/token", "/Secret//token", "external-secrets.io/ExternalSecret/shop/token"] {
		facts := object.union({"source.undeployed": {id: [{"file": "token.yaml"}]}}, _gap("shop", "unrendered", "db"))
		found := _finding(_secret, [], {"facts": facts})
		not found.unverified
		contains(found.fix, "token.yaml")
	}
}

test_file_that_is_excluded_on_purpose if {
	excluded := [{"file": "first.yaml", "excluded": true}]
	facts := {"source.undeployed": {"/Secret/shop/token": excluded, "/Service/shop/web": excluded}}
	_evidence(_secret, [], {"facts": facts}) == "not-in-input"
	_evidence(_web, [], {"facts": facts}) == "verified"
}

test_removed_by_the_change if {
	facts := {"diff.removed": {"/Service/shop/web": [true]}}
	_evidence(_web, [], {"facts": facts}) == "verified"
	_evidence(_web, [_release("web")], {"facts": facts}) == "may-be-created"
}

test_no_longer_generated if {
	facts := {"core.provided_before": {"/Secret/shop/token": [true]}}
	contains(_finding(_secret, [], {"facts": facts}).fix, "after this change nothing creates")
	contains(_finding(_secret, [_core("Secret", "shop", "token-5k7m2t9bcd")], {"facts": facts}).fix, "kustomize named it")
	not _finding(_secret, [_external_secret("shop", "token")], {"facts": facts})
}

test_what_a_flux_instance_syncs_with if {
	instance := _object("fluxcd.controlplane.io/v1", "FluxInstance", "shop", "flux")
	not _finding(_infra, [object.union(instance, {"spec": {"sync": {"name": "infra"}}})], {"facts": _whole})
	_evidence(_infra, [instance], {"facts": _whole}) == "verified"
}

test_namesake_that_another_repository_may_copy if {
	by := "kustomize.toolkit.fluxcd.io/Kustomization/flux-system/policies"
	gap := {"cause": "unrendered", "by": by, "name": "policies"}
	own := {"source.gaps": {"*": [gap]}, "source.deliveries": {by: [{"state": "elsewhere"}]}}
	_evidence(_secret, [_core("Secret", "blog", "token")], {"facts": own}) == "may-be-created"
	_evidence(_web, [_core("Service", "blog", "web")], {"facts": own}) == "verified"

	foreign := object.union(own, {"source.gaps": {"*": [object.union(gap, {"third_party": true})]}})
	_evidence(_secret, [_core("Secret", "blog", "token")], {"facts": foreign}) == "verified"
}

test_near_miss_of_a_name_with_a_hash if {
	_finding(_secret, [_core("Secret", "shop", "tokens-5k7m2t9bcd")], {}).fix == "did you mean shop/tokens?"
}

test_nothing_creates_the_namespace_that_it_is_in if {
	shop := {"kind": "/Namespace", "namespace": "", "name": "shop"}
	removed := {"diff.removed": {"/Namespace//shop": [true]}}
	_evidence(shop, [_release("shop")], {"facts": object.union(removed, _gap("shop", "unrendered", "shop"))}) == "verified"

	outside := {"cause": "unrendered", "by": "helm.toolkit.fluxcd.io/HelmRelease/flux-system/shop", "name": "shop"}
	_evidence(shop, [], {"facts": object.union(removed, {"source.gaps": {"shop": [outside]}})}) == "may-be-created"
}

test_tenant_provides_for_its_own_namespace if {
	_beside_remote("blog", {"serviceAccountName": "blog"}) == "verified"
	_beside_remote("shop", {"serviceAccountName": "shop"}) == "may-be-created"
	_beside_remote("flux-system", {"serviceAccountName": "admin"}) == "may-be-created"
	_beside_remote("blog", {}) == "may-be-created"
}

_beside_remote(namespace, spec) := _evidence(_infra, [remote], {"facts": facts}) if {
	remote := object.union(_object("kustomize.toolkit.fluxcd.io/v1", "Kustomization", namespace, "team"), {"spec": spec})
	gap := {"cause": "unrendered", "by": concat("/", [_infra.kind, namespace, "team"]), "name": "team"}
	facts := object.union(_whole, {"source.gaps": {"*": [gap]}})
}

test_leftover_is_no_part_of_the_whole if {
	aside := {"source.origins": {"apps/Deployment/shop/site": [{"aside": true}]}}
	_evidence(_infra, [], {"facts": object.union(_whole, aside)}) == "not-in-input"
}

test_kind_that_only_repositories_make if {
	_evidence(_infra, [], {"facts": object.union(_whole, _gap("shop", "unrendered", "db"))}) == "verified"
	_evidence(_infra, [], {}) == "not-in-input"
	_evidence(_web, [], {"facts": _whole}) == "not-in-input"
}

test_unrendered_release if {
	typo := _core("Service", "shop", "wbe")
	_evidence(_web, [typo], {"facts": _gap("shop", "unrendered", "db")}) == "may-be-created"
	_evidence(_web, [], {"facts": _gap("*", "unrendered", "db")}) == "may-be-created"
	_evidence(_web, [], {"facts": _gap("blog", "unrendered", "db")}) == "not-in-input"
}

test_third_party_manifests_hold_no_flux_object if {
	gap := {"cause": "unrendered", "by": "apps/kustomization.yaml", "name": "crds"}
	own := object.union(_whole, {"source.gaps": {"*": [gap]}})
	_evidence(_infra, [], {"facts": own}) == "may-be-created"

	foreign := object.union(_whole, {"source.gaps": {"*": [object.union(gap, {"third_party": true})]}})
	_evidence(_infra, [], {"facts": foreign}) == "verified"
	_evidence(_web, [], {"facts": foreign}) == "may-be-created"
}

test_name_without_its_hash if {
	release := {"facts": _gap("shop", "unrendered", "db")}
	_evidence(_secret, [_core("Secret", "shop", "token-5k7m2t9bcd")], release) == "verified"
	_evidence(_secret, [_core("Secret", "shop", "token-production")], release) == "may-be-created"
	_evidence(_secret, [_core("Secret", "blog", "token-5k7m2t9bcd")], release) == "may-be-created"
}

test_rendered_release_creates_no_more if {
	facts := {"source.deliveries": {"helm.toolkit.fluxcd.io/HelmRelease/shop/web": [{"state": "rendered"}]}}
	_evidence(_web, [_release("web")], {"facts": facts}) == "not-in-input"
}

test_resource_of_an_operator if {
	cache := _object("example.com/v1", "Cache", "shop", "web")
	_evidence(_target("/Service", "web-headless"), [cache], {}) == "may-be-created"
	_evidence(_web, [_object("monitoring.coreos.com/v1", "ServiceMonitor", "shop", "web")], {}) == "not-in-input"
}

test_name_with_a_variable if {
	_evidence(_web, [_core("Service", "shop", "${APP}")], {}) == "unknown-value"
	_evidence(_web, [_core("Service", "shop", "${APP}-db")], {}) == "not-in-input"
}

test_an_undeployed_service_may_be_a_copy_of_what_a_chart_makes if {
	left_out := {"source.undeployed": {"/Service/shop/web": [{"file": "bootstrap.yaml"}]}}
	_evidence(_web, [], {"facts": left_out}) == "verified"
	_evidence(_web, [], {"facts": object.union(left_out, _gap("shop", "unrendered", "db"))}) == "may-be-created"
}

test_a_failed_build_does_not_excuse_an_undeployed_file if {
	left_out := {"source.undeployed": {"/Secret/shop/token": [{"file": "token.yaml"}]}}
	_evidence(_secret, [], {"facts": object.union(left_out, _gap("*", "build-failed", "db"))}) == "verified"
}
