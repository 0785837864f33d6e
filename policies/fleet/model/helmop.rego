# METADATA
# description: The checks that Fleet makes before it accepts a HelmOp.
package statute.fleet.model.helmop

import data.statute.fleet.model.limits
import data.statute.fleet.model.refuse
import data.statute.fleet.model.version
import data.statute.lib.value

# METADATA
# description: The first check that fails. After an `early` one, Fleet computes no status.
refusal := object.union(_invalid([], "spec.helm is missing", "add spec.helm with a chart"), {"early": true}) if {
	not _has_options
} else := _options if {
	_options
} else := _restriction if {
	_restriction
} else := _name_taken if {
	_namesake
	not _owns_bundle
} else := _invalid(["version"], why, "write a version (1.4.2) or a range (1.x), or none for the newest") if {
	not version.is_range(value.text(input.spec.helm, "version"))
	why := sprintf("%q is neither a version nor a range", [input.spec.helm.version])
} else := refuse.if_no_secret("helmSecretName", _secret)

_has_options if is_object(input.spec.helm)

_chart := value.text(input.spec.helm, "chart")

_repo := value.text(input.spec.helm, "repo")

default _form := "repository"

_form := "tarball" if {
	endswith(lower(_chart), ".tgz")
} else := "registry" if {
	startswith(lower(_repo), "oci://")
}

_options := _invalid([key], sprintf("a .tgz chart takes no %s", [key]), sprintf("remove spec.helm.%s", [key])) if {
	_form == "tarball"
	key := [name | some name in ["repo", "version"]; not object.get(input.spec.helm, name, "") in {"", null}][0]
}

_options := _invalid(["chart"], "an oci:// repo takes no chart", "put the chart's name at the end of the repo") if {
	_form == "registry"
	_chart != ""
}

_options := _invalid([key], sprintf("%s is empty", [key]), "give repo and chart, an oci:// repo or a .tgz URL") if {
	_form == "repository"
	key := [name | some name in ["chart", "repo"]; value.text(input.spec.helm, name) == ""][0]
}

_invalid(path, why, fix) := {
	"rule": "invalid-helm-options",
	"path": array.concat(["spec", "helm"], path),
	"compared": [value.text(input.spec.helm, key) | some key in ["repo", "chart"]],
	"message": concat(": ", ["invalid helm options", why]),
	"fix": fix,
}

_restriction := found if {
	found := refuse.if_no_account(_account)
} else := found if {
	found := refuse.if_unlisted("serviceAccount", _account, [["Policy", ["allowedServiceAccounts"]]])
} else := found if {
	found := refuse.if_unlisted("helmSecretName", _secret, _setting("allowedHelmSecretNames"))
} else := found if {
	found := refuse.if_unmatched(["spec", "helm", "repo"], "helm repo", _repo, _setting("allowedHelmRepoPatterns"))
} else := refuse.if_unmatched(["spec", "helm", "chart"], "helm chart", _chart, _setting("allowedChartPatterns"))

_setting(key) := [["Policy", ["helmOp", key]]]

_account := limits.defaulted("serviceAccount", _setting("defaultServiceAccount"))

_secret := limits.defaulted("helmSecretName", _setting("defaultHelmSecretName"))

_namesake := data.objects["fleet.cattle.io/Bundle"][data.subject.namespace][data.subject.name]

_owns_bundle if is_object(_namesake.spec.helmOpOptions)

_name_taken := {
	"rule": "bundle-name-taken",
	"path": ["metadata", "name"],
	"related": [{"kind": "fleet.cattle.io/Bundle", "namespace": data.subject.namespace, "name": data.subject.name}],
	"message": sprintf("a non-helmops bundle is already called %s/%s", [data.subject.namespace, data.subject.name]),
	"fix": "rename the HelmOp, since its Bundle takes its name",
}
