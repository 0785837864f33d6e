# METADATA
# description: The Accepted condition of a GitRepo or HelmOp.
package statute.fleet.model.acceptance

import data.statute.fleet.model.gitrepo
import data.statute.fleet.model.helmop
import data.statute.fleet.model.inventory
import data.statute.fleet.model.observed
import data.statute.fleet.model.refuse
import data.statute.fleet.model.source
import data.statute.lib.value

refusal := gitrepo.refusal if input.kind == "GitRepo"

refusal := helmop.refusal if input.kind == "HelmOp"

# METADATA
# description: The refusal as a finding, if it is this rule's to report.
finding(rule) := object.remove(refusal, {"rule", "early"}) if refusal.rule == rule

# METADATA
# description: Whether the refusal depends on an object that may only be missing from the input.
is_unverified if refusal.unverified

is_refused if {
	refusal
	not is_unverified
} else if {
	standing
}

default condition := {"type": "Accepted", "status": "True"}

condition := _refused(refusal) if {
	refusal
} else := _refused(source.failed_poll) if {
	input.kind == "HelmOp"
	data.params.fleet.behavior == "documented"
} else := _refused(standing) if {
	standing
}

_refused(cause) := {"type": "Accepted", "status": "False", "reason": "Error", "message": value.text(cause, "message")}

# METADATA
# description: A refusal that Fleet reported, unless a check here repeats it or shows that its cause is gone.
standing := found if {
	found := observed.with_status("Accepted", "False")
	not _is_repeated
	not _is_checked(value.text(found, "message"))
}

_is_repeated if {
	refusal
	not is_unverified
}

_is_checked(message) if contains(message, "helm options")

_is_checked(message) if {
	regex.match(_restricted, message)
	_has_limits
}

_is_checked(message) if {
	contains(message, "non-helmops bundle")
	inventory.covers("fleet.cattle.io/Bundle")
}

_is_checked(message) if refuse.is_about_helm_secret(message)

_is_checked(message) if {
	name := regex.find_all_string_submatch_n(`(?i)secrets? "([^"]+)" not found`, message, 1)[0][1]
	data.objects["/Secret"][data.subject.namespace][name].kind
}

_restricted := `empty targetNamespace denied|serviceAccount is required|disallowed `

_has_limits if {
	some kind in ["fleet.cattle.io/GitRepoRestriction", "fleet.cattle.io/Policy"]
	count(data.objects[kind][data.subject.namespace]) > 0
} else if {
	inventory.complete_for("fleet.cattle.io/GitRepoRestriction")
}
