# METADATA
# title: Cloud Service Mesh modernization
# description: What blocks a move from ISTIOD to TRAFFIC_DIRECTOR, where it stands, and what to do next.
package statute.mesh

# METADATA
# description: Other Istio users hear nothing.
triggers := ["mesh:feature"]

# METADATA
# description: CI and the webhook have no feature document, so they ask for the pack.
enabled := data.params.mesh.enabled

# METADATA
# description: The settings of the pack.
parameters := {
	"enabled": {"type": "boolean", "description": "Run the pack. Unset, it runs if there is a mesh feature document."},
	"cluster": {"type": "string", "description": "The MeshCluster that the manifests belong to, or the end of its name."},
	"organization": {"type": ["string", "integer"], "description": "The organization, where no document gives it."},
	"readyAt": {
		"type": "string", "format": "date",
		"description": "The day on which Google finds the organization ready. Unset, today.",
	},
	"since": {
		"type": "object", "additionalProperties": {"type": "string", "format": "date-time"}, "default": {},
		"description": "For a MeshFleet or MeshCluster, by full name, the time at which it entered its phase.",
	},
	"endOfSupport": {
		"type": "string", "format": "date", "default": "2028-03-01",
		"description": "The day on which support for the ISTIOD control plane ends.",
	},
	"maxProxies": {"type": "integer", "minimum": 0, "default": 1500, "description": "The most proxies in a fleet."},
	"maxServices": {"type": "integer", "minimum": 0, "default": 200, "description": "The most mesh services in a fleet."},
}

# METADATA
# description: |
#   Three strands: gcloud's documents are joined, manifests are gated, and both feed the status.
stages := [
	{"name": "project", "kinds": ["mesh:feature", "mesh:project", "mesh:folder"]},
	{"name": "ancestry", "needs": ["project"], "keys_of": "mesh.folders"},
	{
		"name": "join", "needs": ["project"],
		"kinds": ["mesh:feature", "mesh:membership", "mesh:cluster"], "must": "facts",
	},
	{"name": "snapshot", "needs": ["join", "ancestry"], "keys_of": "mesh.features", "must": "facts"},
	{"name": "subsets", "kinds": ["networking.istio.io/DestinationRule"]},
	{"name": "istio", "kinds": _istio, "must": "status"},
	{"name": "workload", "kinds": _workloads, "must": "facts"},
	{"name": "service", "needs": ["subsets"], "kinds": ["/Service"], "must": "facts"},
	{"name": "platform", "kinds": _platform, "must": "facts"},
	{"name": "total", "needs": ["istio", "workload", "service", "platform"], "keys_of": "mesh.claims"},
	{"name": "excess", "needs": ["total"], "kinds": reads, "named_in": "mesh.excess", "must": "facts"},
	{"name": "flagged", "needs": ["total"], "kinds": reads, "named_in": "mesh.flagged"},
	{
		"name": "restart", "needs": ["workload", "snapshot"],
		"kinds": _workloads, "named_in": "mesh.unattended", "must": "facts",
	},
	{"name": "standing", "needs": ["excess", "restart"], "keys_of": "mesh.snapshots", "must": "facts"},
	{"name": "organization", "needs": ["standing"], "keys_of": "mesh.organizations", "must": "status"},
	{"name": "fleet", "needs": ["organization"], "keys_of": "mesh.fleets", "must": "status"},
	{"name": "cluster", "needs": ["fleet"], "keys_of": "mesh.clusters", "must": "status"},
]

# METADATA
# description: What to fetch from a cluster.
reads := array.flatten([_istio, _workloads, _platform, "/Service"])

_istio := [
	"extensions.istio.io/WasmPlugin",
	"install.istio.io/IstioOperator",
	"networking.istio.io/DestinationRule",
	"networking.istio.io/EnvoyFilter",
	"networking.istio.io/Gateway",
	"networking.istio.io/ProxyConfig",
	"networking.istio.io/ServiceEntry",
	"networking.istio.io/Sidecar",
	"networking.istio.io/VirtualService",
	"networking.istio.io/WorkloadEntry",
	"networking.istio.io/WorkloadGroup",
	"security.istio.io/AuthorizationPolicy",
	"security.istio.io/PeerAuthentication",
	"security.istio.io/RequestAuthentication",
	"telemetry.istio.io/Telemetry",
]

_workloads := [
	"/Pod", "apps/DaemonSet", "apps/Deployment", "apps/ReplicaSet", "apps/StatefulSet",
	"batch/CronJob", "batch/Job",
]

_platform := [
	"/ConfigMap", "/Namespace", "/Secret", "gateway.networking.k8s.io/Gateway",
	"mesh.cloud.google.com/ControlPlaneRevision", "networking.k8s.io/Ingress",
]

# METADATA
# description: The text report.
tables := {
	"clusters": {"title": "Mesh clusters", "columns": ["Cluster", "Wave", "Phase", "Next start", "Held up by"]},
	"fleets": {
		"title": "Mesh fleets",
		"columns": ["Fleet", "Phase", "Path", "Compatibility", "Rollback", "Next action"],
	},
	"organizations": {"title": "Mesh organizations", "columns": ["Organization", "Gate", "Held up by"]},
}

# METADATA
# description: What gcloud prints, alone or in a page of the REST API.
# scope: document
recognised contains {"kind": _kind(input), "path": []}

recognised contains {"kind": _kind(document), "path": [page, i]} if {
	some page in ["resources", "clusters", "projects", "folders"]
	is_array(input[page])
	some i, document in input[page]
}

_kind(document) := "mesh:feature" if {
	_has(document, "name", `^projects/[^/]+/locations/global/features/servicemesh$`)
} else := "mesh:feature" if {
	some state in document.membershipStates
	state.servicemesh != null
	not _has(document, "name", `.`)
} else := "mesh:membership" if {
	_has(document, "name", `^projects/[^/]+/locations/[^/]+/memberships/[^/]+$`)
} else := "mesh:cluster" if {
	_has(document, "selfLink", _cluster_link)
} else := "mesh:project" if {
	_has(document, "projectId", `.`)
	_numbered(document)
} else := "mesh:folder" if {
	_has(document, "name", `^folders/[^/]+$`)
	document.parent != null
}

_cluster_link := `^https://container\.googleapis\.com/[^/]+/projects/[^/]+/(locations|zones)/[^/]+/clusters/[^/]+$`

_numbered(project) if project.projectNumber != null

_numbered(project) if _has(project, "name", `^projects/\d+$`)

_has(document, key, pattern) if {
	is_string(document[key])
	regex.match(pattern, document[key])
}
