package statute.workload.rules["key-not-found_test"]

import data.harness
import data.statute.workload.fixtures_test as fixtures

_rule := "workload/key-not-found"

_secret := fixtures.namespaced("v1", "Secret", "db", {"stringData": {"password": "x"}})

_fetched := [{"secretKey": "password"}]

test_missing_key if {
	[found] := harness.fires(_rule, [fixtures.reading("db", "pasword"), _secret], {})
	[found.severity, found.fix] == ["error", "did you mean password?"]
}

test_present_key if harness.quiet(_rule, [fixtures.reading("db", "password"), _secret], {})

test_empty_secret_is_filled_in_later if {
	harness.quiet(_rule, [fixtures.reading("db", "a"), object.remove(_secret, ["stringData"])], {})
}

test_template_replaces_the_fetched_keys if {
	maker := fixtures.external_secret({"data": _fetched, "target": {"template": {"data": {"url": "x"}}}})
	harness.fires(_rule, [fixtures.reading("db", "password"), maker], {})
}

test_merged_template if {
	maker := fixtures.external_secret({
		"data": _fetched,
		"target": {"template": {"mergePolicy": "Merge", "data": {"url": "x"}}},
	})
	harness.quiet(_rule, [fixtures.reading("db", "password"), maker], {})
}

test_keys_that_are_not_known if {
	harness.quiet(
		_rule,
		[fixtures.reading("db", "a"), fixtures.external_secret({"data": _fetched, "dataFrom": [{"extract": {"key": "a"}}]})],
		{},
	)
}

test_database_operator if {
	harness.fires(
		_rule,
		[fixtures.reading("db-app", "url"), fixtures.namespaced("postgresql.cnpg.io/v1", "Cluster", "db", {})],
		{},
	)
}

test_key_that_a_patch_removed if {
	id := concat("/", ["/Secret", _secret.metadata.namespace, "db"])
	options := {"facts": {"source.origins": {id: [{"removed_keys": ["token"]}]}}}
	[removed] := harness.fires(_rule, [fixtures.reading("db", "token"), _secret], options)
	[other] := harness.fires(_rule, [fixtures.reading("db", "url"), _secret], options)
	[removed.severity, other.severity] == ["info", "error"]
}
