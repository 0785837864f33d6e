package statute.flux.rules["not-decrypted_test"]

import data.harness
import data.statute.flux.fixtures_test as f

_rule := "flux/not-decrypted"

_plain := {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "token", "namespace": "flux-system"}}

_encrypted := object.union(_plain, {"sops": {"version": "3.9.0"}})

_followed := f.followed({"apps": {"objects": ["/Secret/flux-system/token"]}})

_applied := object.union(_followed, {"facts": {"source.origins": {f.id("apps"): [{"deployed_by": [f.id("root")]}]}}})

test_no_decryption if {
	[found] := harness.fires(_rule, [f.kustomization("apps", {}), _encrypted], _applied)
	[found.severity, found.related[0].name] == ["error", "token"]
}

test_decryption if {
	harness.quiet(_rule, [f.kustomization("apps", {"decryption": {"provider": "sops"}}), _encrypted], _applied)
}

test_plain_secret if harness.quiet(_rule, [f.kustomization("apps", {}), _plain], _applied)

test_not_followed if harness.quiet(_rule, [f.kustomization("apps", {}), _encrypted], {})

test_parent_is_not_known if harness.quiet(_rule, [f.kustomization("apps", {}), _encrypted], _followed)

test_entry_point if {
	whole := object.union(_followed, {"facts": {"source.environment": {"this": [{"whole": true}]}}})
	harness.fires(_rule, [f.kustomization("apps", {}), _encrypted], whole)

	leftover := object.union(whole, {"facts": {"source.origins": {f.id("apps"): [{"aside": true}]}}})
	harness.quiet(_rule, [f.kustomization("apps", {}), _encrypted], leftover)
}
