# METADATA
# description: The checks that GitRepos and HelmOps share. Each is a refusal, or undefined if it passes.
package statute.fleet.model.refuse

import data.statute.core.missing
import data.statute.fleet.model.inventory
import data.statute.fleet.model.limits
import data.statute.fleet.model.observed

# METADATA
# description: A refusal by the objects that give a setting.
restricted(setting, finding) := object.union(finding, {
	"rule": "restricted",
	"related": [one.object | some one in limits.given(setting)],
	"compared": limits.joined(setting),
})

if_unlisted(field, text, setting) := restricted(setting, {
	"path": ["spec", field],
	"key": text,
	"message": sprintf("disallowed %s %q: it is not listed in %s", [field, text, limits.titles(setting)]),
	"fix": sprintf("use one of: %s", [concat(", ", limits.joined(setting))]),
}) if {
	limits.unlisted(text, setting)
}

if_unmatched(path, what, text, setting) := restricted(setting, finding) if {
	limits.unmatched(text, setting)

	# A URL may hold a password.
	shown := regex.replace(text, `://[^/@]*:[^/]*@`, "://***@")
	finding := {
		"path": path,
		"message": sprintf("disallowed %s %q: it matches no pattern in %s", [what, shown, limits.titles(setting)]),
		"fix": _pattern_fix(setting),
	}
}

_pattern_fix(setting) := sprintf("rewrite %q as a regular expression; Fleet stops there", [broken]) if {
	broken := limits.broken_patterns(setting)[0]
} else := sprintf("use one that matches: %s", [concat(", ", limits.joined(setting))])

if_no_account(account) := restricted(setting, finding) if {
	account == ""
	setting := [["Policy", ["requireServiceAccount"]]]
	policy := [one.title | some one in limits.given(setting); one.value == true][0]

	finding := {
		"path": ["spec", "serviceAccount"],
		"message": sprintf("serviceAccount is required by %s", [policy]),
		"fix": "set spec.serviceAccount",
	}
}

if_no_secret(field, name) := object.union(_weighed(missing.finding(secret, ["spec", field])), {
	"rule": "helm-secret-missing",
	"message": sprintf("Helm Secret %s/%s is not found", [data.subject.namespace, name]),
}) if {
	name != ""
	secret := {"kind": "/Secret", "namespace": data.subject.namespace, "name": name}
}

# Fleet's own word verifies it. A Secret with a similar name does not, since credentials are seldom in Git.
_weighed(finding) := object.union(object.remove(finding, ["unverified"]), {"fix": "create the Secret there"}) if {
	is_about_helm_secret(observed.with_status("Accepted", "False").message)
} else := object.union(finding, inventory.evidence("/Secret")) if {
	not finding.unverified
	some other in finding.related
	not other.missing
} else := finding

# METADATA
# description: Whether a refusal that Fleet reported is for want of the Helm Secret. A HelmOp has no other.
is_about_helm_secret(message) if {
	contains(message, "not found")
	contains(lower(message), {"GitRepo": "helmsecretname", "HelmOp": "secret"}[input.kind])
}
