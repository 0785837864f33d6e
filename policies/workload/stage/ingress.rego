# METADATA
# description: Predicts what an Ingress's requests get.
package statute.workload.stage.ingress

import data.statute.core.reference
import data.statute.workload.model.dependency
import data.statute.workload.model.glances
import data.statute.workload.model.ingress
import data.statute.workload.model.maker
import data.statute.workload.rules["backend-not-found"] as backend
import data.statute.workload.rules["backend-port"] as port
import data.statute.workload.rules["class-not-found"] as class

facts := maker.assumptions | dependency.assumptions(union({ingress.services, ingress.classes, ingress.secrets}))

glance := glances.link(_own, _behind, "requests will fail", "requests may fail")

_own := glances.faults(union({backend.report.ingress, port.report.ingress, class.report.ingress}))

_behind := [fault |
	some ref in ingress.services
	some fault in data.facts["workload.service_faults"][reference.id(ref.target)]
]
