# METADATA
# description: The fields of an Application that several rules read.
package statute.argocd.model.application

import data.statute.argocd.model.delivery
import data.statute.lib.value

local_server := "https://kubernetes.default.svc"

# METADATA
# description: Each source as it is `written`, with its `path`. A list of sources takes the place of a single one.
sources := [{"path": ["spec", "sourceHydrator", "drySource"], "written": input.spec.sourceHydrator.drySource}] if {
	is_object(input.spec.sourceHydrator.drySource)
} else := [{"path": ["spec", "sources", i], "written": written} | some i, written in input.spec.sources] if {
	value.list(input.spec, "sources") != []
} else := [{"path": ["spec", "source"], "written": input.spec.source} | is_object(input.spec.source)]

destination[field] := value.text(value.map(input.spec, "destination"), field) if {
	some field in ["name", "namespace", "server"]
}

is_local if trim_suffix(destination.server, "/") == local_server

is_local if destination.name == "in-cluster"

# Its Secret may give that cluster another name.
is_local if {
	delivery.outcome
	delivery.cluster == ""
}

has_option(option) if option in input.spec.syncPolicy.syncOptions

observed if {
	id := data.subject.id
	data.facts.observed[id]
}

# METADATA
# description: Whether Argo CD has looked at the subject and accepted its spec, which outweighs what the input suggests.
accepted if {
	input.status.sync.status in {"Synced", "OutOfSync"}
	every condition in value.list(input.status, "conditions") {
		condition.type != "InvalidSpecError"
	}
}

# METADATA
# description: A URL without the password or token that it may hold.
shown_url(url) := regex.replace(url, `^(https?://)[^/]*@`, "$1")
