# METADATA
# title: Binding grants nothing
# description: |
#   Its role does not exist, or none of the ServiceAccounts that are its only subjects does. The API
#   server accepts such a binding. Roles and accounts that a platform may provide are not reported
#   without evidence.
# custom:
#   severity: warning
#   kinds: [RoleBinding, ClusterRoleBinding]
#   curable: true
package statute.workload.rules["binding-matches-nothing"]

import data.statute.core.missing
import data.statute.core.pods
import data.statute.core.reference
import data.statute.lib.result
import data.statute.workload.model.subject

report.binding contains result.violation(rego.metadata.chain(), finding) if {
	not subject.observed
	target := _role(input.roleRef.kind, input.roleRef.name)
	finding := _finding(target, ["roleRef", "name"])
}

report.binding contains result.violation(rego.metadata.chain(), findings[0]) if {
	not subject.observed
	findings := [_finding(target, ["subjects", i, "name"]) |
		some i, account in input.subjects
		account.kind == "ServiceAccount"
		target := reference.related(reference.target(object.filter(account, ["name", "namespace"]), input, "/ServiceAccount"))
	]
	count(findings) == count(input.subjects)
}

_role("Role", name) := subject.beside("rbac.authorization.k8s.io/Role", name)

_role("ClusterRole", name) := subject.global("rbac.authorization.k8s.io/ClusterRole", name)

_finding(target, path) := object.union(found, {"message": concat(", so ", [found.message, "this grants nothing"])}) if {
	found := missing.finding(target, path)
	_is_telling(found, target)
}

# Without evidence, only an object beside the workloads of the input would be expected in it.
_is_telling(found, target) if {
	not found.unverified
} else if {
	found.unverified == "not-in-input"
	target.namespace != "kube-system"
	pods.any_in(target.namespace)
}
