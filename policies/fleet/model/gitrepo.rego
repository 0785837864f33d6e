# METADATA
# description: The checks that Fleet makes before it accepts a GitRepo.
package statute.fleet.model.gitrepo

import data.statute.fleet.model.limits
import data.statute.fleet.model.refuse
import data.statute.lib.value

# METADATA
# description: The first check that fails. After an `early` one, Fleet computes no status.
refusal := object.union(_restriction, {"early": true}) if {
	_restriction
} else := refuse.if_no_secret("helmSecretNameForPaths", _text("helmSecretNameForPaths")) if {
	_text("helmSecretNameForPaths") != ""
} else := refuse.if_no_secret("helmSecretName", _text("helmSecretName"))

_restriction := refuse.restricted(_confinement, finding) if {
	_text("targetNamespace") == ""
	limits.given(_confinement) != []
	finding := {
		"path": ["spec", "targetNamespace"],
		"message": sprintf("empty targetNamespace denied by %s", [limits.given(_confinement)[0].title]),
		"fix": "set spec.targetNamespace",
	}
} else := found if {
	found := refuse.if_unlisted("targetNamespace", _text("targetNamespace"), _namespaces)
} else := found if {
	found := refuse.if_unlisted("serviceAccount", _account, _accounts)
} else := found if {
	found := refuse.if_unmatched(["spec", "repo"], "repo", _text("repo"), _setting("allowedRepoPatterns"))
} else := found if {
	secret := limits.defaulted("clientSecretName", _setting("defaultClientSecretName"))
	found := refuse.if_unlisted("clientSecretName", secret, _setting("allowedClientSecretNames"))
} else := refuse.if_no_account(_account)

_text(field) := value.text(value.map(input, "spec"), field)

_setting(key) := [["GitRepoRestriction", [key]], ["Policy", ["gitRepo", key]]]

_namespaces := [["GitRepoRestriction", ["allowedTargetNamespaces"]]]

_confinement := array.concat(_namespaces, [["GitRepoRestriction", ["allowedTargetNamespaceSelector"]]])

_accounts := [["GitRepoRestriction", ["allowedServiceAccounts"]], ["Policy", ["allowedServiceAccounts"]]]

_account := limits.defaulted("serviceAccount", _setting("defaultServiceAccount"))
