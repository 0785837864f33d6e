# METADATA
# description: Faults in what an object says that it is.
package statute.input.model.identity

import data.statute.input.model.crds
import data.statute.input.model.kinds
import data.statute.lib.kube
import data.statute.lib.spelling

_gateway_group := "gateway.networking.k8s.io/"

# METADATA
# description: |
#   Each has a problem: "duplicate"; "version", with the `current` apiVersion and perhaps the release
#   that it was `removed_in`; "kind", with the one that was `meant`; or "group", with the `current`
#   apiVersion. `unlisted` marks one that a newer release of the API could make right.
# scope: document
faults contains {"problem": "duplicate"} if data.subject.replaces != []

faults contains fault if some fault in _faults_of(input.apiVersion, input.kind)

_faults_of(api_version, kind) := set() if {
	kind in kinds.served[api_version]
} else := set() if {
	kind in kinds.delivering[kube.group(api_version)]
} else := set() if {
	regex.match(`\$\{|\{\{`, api_version)
} else := {{"problem": "version", "current": _current(kind), "removed_in": release}} if {
	release := kinds.removed[api_version][kind]
} else := {{"problem": "version", "current": crd.current} | not crd.served[api_version]} if {
	crd := crds.kinds[concat("/", [kube.group(api_version), kind])]
} else := {{"problem": "group", "current": _current(kind), "unlisted": true}} if {
	_current(kind) != ""
	_is_slip_for(kube.group(api_version), kube.group(_current(kind)))
} else := {{"problem": "kind", "meant": meant}} if {
	meant := _in_right_case(api_version, kind)
	meant != kind
} else := {{"problem": "kind", "meant": meant, "unlisted": true}} if {
	meant := spelling.nearest(kind, _siblings(api_version))
} else := set()

# The newest apiVersion of a kind of Kubernetes or of Gateway API, else "".
_current(kind) := crds.kinds[concat("", [_gateway_group, kind])].current if {
	crds.kinds[concat("", [_gateway_group, kind])]
} else := max({""} | {api_version | some api_version, served in kinds.served; kind in served})

# The group of a CRD has a dot, and is none of Kubernetes' own.
_is_slip_for(written, _) if not contains(written, ".")

_is_slip_for(written, _) if kinds.served[concat("/", [written, "v1"])]

_is_slip_for(written, home) if spelling.within_two_edits(lower(written), home)

_is_slip_for(written, home) if {
	endswith(written, ".k8s.io")
	split(written, ".")[0] == split(home, ".")[0]
}

_in_right_case(api_version, kind) := kinds.by_lower_case[lower(concat("/", [kube.group(api_version), kind]))]

_in_right_case(api_version, kind) := other if {
	some other in kinds.served[api_version]
	lower(other) == lower(kind)
}

# Two edits turn a short name into another word, as they do Node into Pod.
_siblings(api_version) := ({kind | some kind in kinds.served[api_version]; count(kind) >= 6} | {name |
	startswith(api_version, _gateway_group)
	some kind, _ in crds.kinds
	startswith(kind, _gateway_group)
	name := trim_prefix(kind, _gateway_group)
}) | object.get(kinds.delivering, kube.group(api_version), set())
