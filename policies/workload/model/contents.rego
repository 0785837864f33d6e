# METADATA
# description: The keys that a ConfigMap or a Secret will hold.
package statute.workload.model.contents

import data.statute.core.generated
import data.statute.core.reference
import data.statute.lib.value

# METADATA
# description: The keys of a target, whether it is in the input or generated. Undefined if they are not all known.
keys(target) := _own(target) | {key | some maker in _makers(target); some key in maker.keys} if {
	_is_known(target)
	every maker in _makers(target) {
		maker.keys
	}
}

# METADATA
# description: What gives a target its keys, as entries of a finding's `related`.
sources(target) := array.concat(
	[reference.related(maker) | some maker in _makers(target)],
	[reference.related(target) | reference.resolve(target)],
)

_makers(target) := generated.by(target) if {
	generated.by(target)
} else := []

_own(target) := {key |
	some field in ["data", "stringData", "binaryData"]
	some key, _ in value.map(reference.resolve(target), field)
}

_is_known(target) if {
	not reference.resolve(target)
	generated.expected(target)
	_makers(target) != []
} else if {
	found := reference.resolve(target)
	data.facts.observed[reference.id(target)]
	found.kind
} else if {
	# An empty one is there to be filled in.
	_own(target) != set()
	not _is_filled_in(reference.resolve(target))
}

_is_filled_in(found) if {
	found.type == "kubernetes.io/service-account-token"
} else if {
	some field in ["annotations", "labels"]
	some name, _ in found.metadata[field]
	strings.any_prefix_match(name, _fillers)
}

# Annotations and labels with which an object asks a controller for more keys.
_fillers := [
	"config.openshift.io/inject-",
	"reflector.v1.k8s.emberstack.com/reflects",
	"replicator.v1.mittwald.de/replicate-from",
	"sealedsecrets.bitnami.com/",
	"secret-generator.v1.mittwald.de/",
	"service.beta.openshift.io/inject-",
]
