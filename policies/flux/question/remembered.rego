# METADATA
# description: The variables that each Kustomization had before a change, and the namespaces that releases created.
package statute.flux.question.remembered

import data.statute.flux.model.variables
import data.statute.lib.kube

answer := array.concat(_variables, _namespaces)

_variables := [{"index": "flux.defined_before", "key": id, "value": names} |
	some id, names in variables.by_kustomization
]

_namespaces := [{"index": "core.provided_before", "key": kube.id("/Namespace", "", name), "value": true} |
	some name, _ in data.facts["flux.namespaces"]
]
