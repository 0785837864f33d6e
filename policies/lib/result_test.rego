package statute.lib.result_test

import data.statute.lib.result

_id := "/Service/shop/web"

_secret := {"kind": "/Secret", "namespace": "shop", "name": "tls"}

_service := {"spec": {"type": "${TYPE}", "ports": [{"name": "${NAME}", "port": 80}]}}

_port := ["spec", "ports", 0, "port"]

_violation(finding, facts) := found if {
	whole := object.union({"path": _port, "message": "it is wrong", "fix": "mend it"}, finding)
	found := result.of_rule("a/b", "error", whole) with input as _service
		with data.subject as {"id": _id}
		with data.facts as facts
}

_verdict(finding, facts) := [found.severity, object.get(found, "unverified", "")] if found := _violation(finding, facts)

_origin(id, origin) := {"source.origins": {id: [origin]}}

test_words_decide_nothing if {
	_verdict({"message": "${A} is ENC[AES256_GCM,data:YQ==]", "fix": "${B}"}, {}) == ["error", ""]
}

test_a_reason_limits_severity_and_never_raises_it if {
	_verdict({"unverified": "not-in-input"}, {}) == ["warning", "not-in-input"]
	_verdict({"unverified": "not-in-input", "severity": "info"}, {}) == ["info", "not-in-input"]
	_verdict({"unverified": "not-in-input", "compared": "${A}"}, {}) == ["info", "unknown-value"]
}

test_an_unknown_value_in_what_it_depends_on[finding] if {
	some finding in [
		{"path": ["spec", "type"]},
		{"key": "${A}"},
		{"compared": [["${A}"]]},
		{"related": [object.union(_secret, {"name": "${A}", "missing": true})]},
		{"compared": "ENC[AES256_GCM,data:YQ==]"},
	]
	_verdict(finding, {}) == ["info", "unknown-value"]
}

test_an_unknown_value_elsewhere_is_no_excuse if _verdict({"path": ["spec", "ports", 0]}, {}) == ["error", ""]

test_final_text_is_no_excuse[facts] if {
	some facts in [
		{"observed": {_id: [true]}},
		{"source.environment": {"this": [{"final": true}]}},
		_origin(_id, {"final": true}),
	]
	_verdict({"path": ["spec", "type"]}, facts) == ["error", ""]
}

test_a_field_that_the_origin_calls_unknown if {
	_verdict({}, _origin(_id, {"unknown": [["spec", "ports"]]})) == ["info", "unknown-value"]
	_verdict({}, _origin(_id, {"unknown": [["spec", "selector"]]})) == ["error", ""]
}

test_an_inexact_subject_or_related_object[id] if {
	some id in [_id, "/Secret/shop/tls"]
	found := _violation({"related": [_secret]}, _origin(id, {"inexact": "a plugin was not run"}))
	[found.severity, found.fix] == ["warning", "mend it; it is unverified, since a plugin was not run"]
}

test_a_remote_chart_is_an_error_only_within_reach if {
	remote := _origin(_id, {"remote": true})
	_verdict({}, remote) == ["warning", "remote-chart"]
	_verdict({"related": [_secret]}, remote) == ["error", ""]
	_verdict({}, _origin(_id, {"remote": true, "given": [_port]})) == ["error", ""]
}

test_the_key_is_the_missing_object_unless_it_is_given if {
	missing := object.union(_secret, {"missing": true})
	found := _violation({"related": [missing]}, {})
	found.key == "/Secret/shop/tls"
	found.related == [{"kind": "Secret", "namespace": "shop", "name": "tls", "missing": true}]

	_violation({"related": [missing], "key": 81}, {}).key == "81"
	not _violation({"related": [_secret]}, {}).key
}
