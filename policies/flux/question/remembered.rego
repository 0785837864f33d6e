# METADATA
# description: The variables that each Kustomization had before a change.
package statute.flux.question.remembered

import data.statute.flux.model.variables

answer := [{"index": "flux.defined_before", "key": id, "value": names} | some id, names in variables.by_kustomization]
