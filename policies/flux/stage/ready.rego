# METADATA
# description: |
#   Predicts Ready, and hangs each Kustomization and HelmRelease under what it waits for, or else
#   what applies it.
package statute.flux.stage.ready

import data.statute.flux.model.prediction
import data.statute.lib.origins
import data.statute.lib.words

supersedes := {"readiness"} if prediction.explains_report

status := {"conditions": [prediction.ready]} if prediction.speaks

glance := {"text": prediction.summary, "health": prediction.health, "under": _under, "details": _details} if {
	prediction.speaks
}

_dependencies contains wait.id if {
	some wait in prediction.waits
	wait.step == "dependency"
}

_under := min({wait.id | some wait in prediction.blockers} & _dependencies) if {
	{wait.id | some wait in prediction.blockers} & _dependencies != set()
} else := min(_dependencies) if {
	_dependencies != set()
} else := _applied_by

default _applied_by := ""

_applied_by := min({owner | some owner in origins.own.deployed_by; owner != data.subject.id})

_details := [sprintf("also depends on %s", [words.some_of(others)]) |
	others := [prediction.label(id) | some id in _dependencies; id != _under]
	others != []
]
