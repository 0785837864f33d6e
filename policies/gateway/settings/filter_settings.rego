# METADATA
# description: What Envoy Gateway refuses in an HTTPRouteFilter.
package statute.gateway.settings.filter_settings

import data.statute.gateway.settings.checks
import data.statute.gateway.settings.material
import data.statute.gateway.settings.rows

# METADATA
# description: The faults for which it drops each rule that has the filter.
invalid(obj) := checks.failed(obj, _values) | material.failed(obj, _material)

_values := {
	"matches.*.cookies.*": rows.string_match,
	"urlRewrite.hostname": rows.one_of({"Header": "header", "PathRegex": "pathRegex"}),
	"urlRewrite.hostname.pathRegex": {"check": "has", "fields": ["pattern", "substitution"], "needs": _both},
	"urlRewrite.hostname.pathRegex.pattern": rows.re2,
	"urlRewrite.path": rows.one_of({"ReplaceRegexMatch": "replaceRegexMatch"}),
	"urlRewrite.path.replaceRegexMatch": {"check": "has", "fields": ["pattern"], "needs": "a pattern"},
	"urlRewrite.path.replaceRegexMatch.pattern": rows.re2,
}

_both := "a pattern and a substitution"

_material := {
	"credentialInjection.credential.valueRef": {"kind": "Secret", "keys": ["credential"], "content": "text"},
	"directResponse.body.valueRef": {"kind": "ConfigMap", "keys": ["response.body", "**"]},
}
