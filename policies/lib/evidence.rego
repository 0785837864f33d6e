# METADATA
# description: |
#   Turns evidence into severity, for every pack and host. A rule says how bad a fault is; where
#   the input cannot show that the fault is real, the reason for that sets a limit.
package statute.lib.evidence

import data.statute.lib.kube
import data.statute.lib.origins
import data.statute.lib.value

# METADATA
# description: Each reason why a finding may be unverified, and the worst severity that it may then have.
limits := {
	"assumed-class": "warning",
	"assumed-namespace": "warning",
	"depends-on-client": "warning",
	"controller-specific": "warning",
	"inexact": "warning",
	"may-be-created": "info",
	"may-be-deleted": "warning",
	"may-be-patch": "warning",
	"may-be-permitted": "info",
	"may-lack-values": "warning",
	"not-in-input": "warning",
	"remote-chart": "warning",
	"reported-otherwise": "warning",
	"unknown-value": "info",
}

_ranks := {"info": 1, "warning": 2, "error": 3}

# METADATA
# description: The `severity`, `unverified` and `fix` of a finding, by its weakest evidence. Empty if it is verified.
verdict(finding, severity) := {"severity": limited, "unverified": reason, "fix": fix} if {
	[_, reason, advice] := min({[_ranks[limits[reason]], reason, advice] | some [reason, advice] in _reasons(finding)})
	limited := min({[_ranks[word], word] | some word in [severity, limits[reason]]})[1]
	fix := concat("; ", [part | some part in [value.text(finding, "fix"), advice]; part != ""])
} else := {}

_reasons(finding) := union({
	{[finding.unverified, ""] | finding.unverified},
	{["unknown-value", advice] | some advice in _unknown_values(finding)},
	{["inexact", concat("", ["it is unverified, since ", origin.inexact])] | some origin in _origins(finding)},
	{["remote-chart", "no value of yours sets this, so tell the chart's authors"] | _is_out_of_reach(finding)},
})

# What stands for a value that is filled in on the way to the cluster.
_placeholders := {
	"${": "to verify it, fill in the variables first, as `flux envsubst` does",
	"enc[aes256_gcm,": "to verify it, decrypt the file first, as `sops decrypt` does",
}

_unknown_values(finding) := {advice |
	text := lower(json.marshal([object.filter(finding, {"key", "related", "compared"}), _field(finding)]))
	some placeholder, advice in _placeholders
	contains(text, placeholder)
	not _is_final(finding, placeholder)
} | {"the value is not known until it is deployed" |
	not finding.about_unknown
	some unknown in origins.own.unknown
	_overlap(unknown, finding.path)
	finding.path != []
}

# A map is left out, since a rule that points at one may not depend on all that it holds.
_field(finding) := [leaf |
	found := object.get(input, value.list(finding, "path"), null)
	some leaf in array.flatten([found])
	is_string(leaf)
]

_is_final(_, _) if data.facts["source.environment"].this[0].final

_is_final(_, _) if _is_observed

# A text that is final in the subject says nothing of the objects that it was compared with.
_is_final(finding, "${") if {
	origins.own.final
	every other in value.list(finding, "related") {
		_is_final_or_missing(other)
	}
}

_is_final_or_missing(other) if other.missing

_is_final_or_missing(other) if _origin_of(other).final

_is_observed if {
	id := data.subject.id
	data.facts.observed[id]
}

_is_out_of_reach(finding) if {
	origins.own.remote
	every given in value.list(origins.own, "given") {
		not _overlap(given, value.list(finding, "path"))
	}
	every other in value.list(finding, "related") {
		_origin_of(other).remote
	}
}

_overlap(a, b) if {
	shared := min([count(a), count(b)])
	array.slice(a, 0, shared) == array.slice(b, 0, shared)
}

_origin_of(other) := origins.of(kube.id(other.kind, other.namespace, other.name))

_origins(finding) := {origins.own | origins.own} | {_origin_of(other) | some other in value.list(finding, "related")}
