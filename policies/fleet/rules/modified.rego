# METADATA
# title: Deployed resources have drifted
# description: Something other than Fleet changed, removed or kept a resource of the bundle.
# custom:
#   severity: warning
#   kinds: [BundleDeployment]
#   live: true
package statute.fleet.rules.modified

import data.statute.fleet.model.agent
import data.statute.fleet.model.deployment
import data.statute.fleet.model.place
import data.statute.lib.result
import data.statute.lib.words

report.deployment contains result.violation(rego.metadata.chain(), finding) if {
	deployment.state == "Modified"

	finding := {
		"path": ["status", "modifiedStatus"],
		"related": place.related,
		"message": words.quoting(sprintf("%s has drifted", [place.title]), concat("; ", deployment.modified_lines)),
		"fix": _fix,
	}
}

default _fix := "undo the change or make it in Git; correctDrift.enabled has Fleet undo it"

_fix := sprintf("to overlook what is harmless, add to diff.comparePatches in fleet.yaml: %s", [entries]) if {
	entries := concat(", ", [json.marshal(_entry(one)) | some one in agent.modified])
	entries != ""
}

_entry(one) := object.union(resource, {"operations": _operations(one)}) if {
	resource := object.filter(one, {"apiVersion", "kind", "namespace", "name"})
}

# A finished Job may delete itself, and a CA bundle is injected after the apply.
_operations(one) := [{"op": "ignore"}] if {
	one.kind == "Job"
	one.missing == true
	not one.exist
} else := operations if {
	json.is_valid(one.patch)
	operations := [{"op": "remove", "path": pointer} | some pointer in _ca_bundles(one.kind, one.patch)]
	operations != []
}

# Fleet's patch repeats a list whole, and so shows an injected caBundle by leaving it out.
_ca_bundles(kind, patch) := [sprintf("/webhooks/%d/clientConfig/caBundle", [i]) |
	some i, webhook in json.unmarshal(patch).webhooks
	webhook.clientConfig
] if {
	endswith(kind, "WebhookConfiguration")
} else := [concat("/", array.concat([""], [sprintf("%v", [step]) | some step in path])) |
	walk(json.unmarshal(patch), [path, _])
	array.reverse(path)[0] == "caBundle"
]
