# METADATA
# description: Shows each ApplicationSet, with its Applications under it.
package statute.argocd.stage.generator

import data.statute.argocd.model.application
import data.statute.argocd.model.delivery

glance := delivery.glance("") if not application.observed
