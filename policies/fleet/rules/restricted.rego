# METADATA
# title: Refused by a restriction or policy
# description: A GitRepoRestriction or a Policy in the same namespace forbids it, so Fleet deploys nothing.
# custom:
#   severity: error
#   kinds: [GitRepo, HelmOp, Bundle, fleet.yaml]
package statute.fleet.rules.restricted

import data.statute.fleet.model.acceptance
import data.statute.fleet.model.bundle
import data.statute.fleet.model.inventory
import data.statute.fleet.model.limits
import data.statute.fleet.model.plan
import data.statute.fleet.model.refuse
import data.statute.lib.result
import data.statute.lib.value

report.source contains result.violation(rego.metadata.chain(), acceptance.finding("restricted"))

report.source contains result.violation(rego.metadata.chain(), finding) if {
	input.kind == "HelmOp"
	some finding in _for_targets
}

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	limits.given(array.concat(_accounts, [["Policy", ["requireServiceAccount"]]])) != []
	not bundle.error
	not _has_source("fleet.cattle.io/HelmOp/")
	some finding in (_for_bundle | _for_targets)
}

_accounts := [["Policy", ["allowedServiceAccounts"]]]

_account := value.text(input.spec, "serviceAccount")

_for_targets contains _placed(refusal, ["spec", "targets", i, "serviceAccount"]) if {
	some i, target in input.spec.targets
	refusal := refuse.if_unlisted("serviceAccount", value.text(target, "serviceAccount"), _accounts)
}

_for_bundle contains _placed(refuse.if_unlisted("serviceAccount", _account, _accounts), _account_path) if {
	not _is_left_to_source
}

_for_bundle contains _placed(refuse.if_no_account(_account), _account_path) if {
	not plan.is_from_folder
	not _has_source("fleet.cattle.io/GitRepo/")
}

_account_path := ["spec", "serviceAccount"]

_placed(refusal, path) := object.union(object.remove(refusal, ["rule"]), {"path": plan.path(path)})

_has_source(prefix) if {
	some id in bundle.sources
	startswith(id, prefix)
	inventory.holds(id)
}

# A GitRepo's account, or the default for one, replaces that of a fleet.yaml, and is checked there.
_is_left_to_source if {
	some id in bundle.sources
	inventory.object_of(id).spec.serviceAccount == _account
} else if {
	plan.is_from_folder
	limits.given(_defaults) != []
}

_defaults := [["GitRepoRestriction", ["defaultServiceAccount"]], ["Policy", ["gitRepo", "defaultServiceAccount"]]]
