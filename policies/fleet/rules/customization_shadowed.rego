# METADATA
# title: Customization never applies
# description: A cluster gets only the first customization that matches it, and earlier ones take all of this one's.
# custom:
#   severity: warning
#   kinds: [fleet.yaml, Bundle]
package statute.fleet.rules["customization-shadowed"]

import data.statute.fleet.model.customizations
import data.statute.fleet.model.plan
import data.statute.fleet.model.selectors
import data.statute.fleet.model.targets
import data.statute.lib.result
import data.statute.lib.words

report.bundle contains result.violation(rego.metadata.chain(), finding) if {
	not input.spec.targetCustomizationMode == "AllMatches"
	selectors.faults == []
	some index, target in targets.customizations
	targets.criteria(target) != {}
	shadow := _shadow(index)

	finding := {
		"path": plan.path(["spec", "targets", index]),
		"key": customizations.name(index),
		"severity": shadow.severity,
		"compared": targets.customizations,
		"message": sprintf("customization %s never applies: every cluster that it matches gets %s, which comes first", [
			customizations.name(index),
			words.some_of([customizations.name(earlier) | some earlier in shadow.by]),
		]),
		"fix": "move it up, repeat its options in the others, or set targetCustomizationMode: AllMatches",
	}
}

_shadow(index) := {"by": [earlier], "severity": "warning"} if {
	earlier := min({i | some i, _ in targets.customizations; i < index; customizations.covers(i, index)})
} else := {"by": by, "severity": _severity(index)} if {
	own := customizations.matched[index]
	by := [i | some i, ids in customizations.matched; i < index; ids & own != set()]
	by != []
	own - union({customizations.matched[i] | some i in by}) == set()
}

# A fallback, or what the earlier ones are exempt from, may be there for clusters that are yet to come.
_severity(index) := "info" if {
	customizations.is_fallback(index)
} else := "info" if {
	targets.customizations[index].doNotDeploy == true
} else := "warning"
