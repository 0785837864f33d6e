# METADATA
# title: Path does not exist
# description: >-
#   A GitRepo or a fleet.yaml names a folder, chart, kustomization, overlay or values file that Fleet does not find.
#   It is a warning for an overlay or a pattern, unless it is a slip for one that exists.
# custom:
#   severity: error
#   kinds: [GitRepo, fleet.yaml]
package statute.fleet.rules["path-not-found"]

import data.statute.fleet.model.plan
import data.statute.fleet.model.source
import data.statute.lib.result

report.bundle contains result.violation(rego.metadata.chain(), _finding(one)) if some one in plan.found.missing

report.source contains result.violation(rego.metadata.chain(), _finding(one)) if {
	some one in source.delivery.details.missing
}

report.source contains result.violation(rego.metadata.chain(), finding) if {
	source.delivery.state == "no-path"
	not source.delivery.details.missing

	finding := {
		"path": ["spec", "paths"],
		"message": "its paths hold no YAML file, so Fleet finds nothing to deploy",
		"fix": "name the folders that hold the manifests",
	}
}

_finding(one) := {
	"path": one.path,
	"key": one.name,
	"severity": _severity(one),
	"message": sprintf("%s %s, so %s", [one.name, _trouble(one), _effects[one.what]]),
	"fix": _fix(one),
}

_trouble(one) := "is not a folder" if {
	one.outside
	one.what in {"path", "overlay"}
} else := "is not copied into the bundle" if {
	one.outside
} else := "does not exist"

_effects := {
	"chart": "Fleet has no chart to install",
	"kustomization": "Fleet does not run kustomize",
	"options file": "Fleet updates no bundle of this GitRepo",
	"overlay": "the overlay changes nothing",
	"path": "Fleet deploys nothing from it, and removes what it deployed from there",
	"values file": "Fleet updates no bundle of this GitRepo",
}

_fix(one) := "name a folder" if {
	_trouble(one) == "is not a folder"
} else := "move it below the folder of fleet.yaml, and keep it out of .fleetignore and of hidden folders" if {
	one.outside
} else := sprintf("did you mean %s?", [one.near]) if {
	one.near
} else := "commit it, or correct the path"

_severity(one) := "warning" if {
	not one.near
	true in {one.what == "overlay", regex.match(`[*?\[]`, one.name)}
} else := "error"
