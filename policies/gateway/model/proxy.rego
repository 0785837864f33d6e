# METADATA
# description: The infrastructure of the Gateway that is the input, as far as a cluster has shown it.
package statute.gateway.model.proxy

import data.statute.core.reference
import data.statute.gateway.model.class
import data.statute.lib.kube
import data.statute.lib.value

# METADATA
# description: The id of the Gateway that Envoy Gateway made an object with these labels for.
gateway_of(labels) := kube.id(
	"gateway.networking.k8s.io/Gateway",
	labels["gateway.envoyproxy.io/owning-gateway-namespace"],
	labels["gateway.envoyproxy.io/owning-gateway-name"],
)

_service := reference.resolve(named) if {
	class.behaviours.envoy_apis
	named := data.facts["gateway.proxy_services"][data.subject.id][0]
}

# METADATA
# description: The addresses of the proxy's Service; undefined if that cannot tell.
addresses := _ingress if {
	_service.spec.type == "LoadBalancer"
	_ingress != []
} else := [_ip(address) | some address in value.list(_service.spec, "externalIPs")] if {
	_service.spec.type == "LoadBalancer"
} else := [_ip(address) | address := value.text(_service.spec, "clusterIP"); not address in {"", "None"}] if {
	value.text(_service.spec, "type") in {"", "ClusterIP"}
}

_ingress := [{"type": type, "value": address} |
	some ingress in _service.status.loadBalancer.ingress
	some [type, key] in [["IPAddress", "ip"], ["Hostname", "hostname"]]
	address := value.text(ingress, key)
	address != ""
]

_ip(address) := {"type": "IPAddress", "value": address}

_has_address if addresses[0]

_has_address if {
	not addresses
	input.status.addresses[0]
}

_hostname_addresses := [i | some i, address in input.spec.addresses; address.type == "Hostname"]

# METADATA
# description: Why an observed Gateway with a valid listener is not programmed.
fault := {
	"rule": "unsupported-address",
	"what": "hostname",
	"reason": "AddressNotUsable",
	"path": ["spec", "addresses", _hostname_addresses[0], "type"],
	"controller": class.behaviours.title,
} if {
	not class.behaviours.assigns_hostnames
	_hostname_addresses != []
} else := object.union(_unaddressed, {
	"rule": "no-address",
	"reason": "AddressNotAssigned",
	"path": ["status", "addresses"],
}) if {
	not _has_address
} else := _unavailable({"apps/Deployment", "apps/DaemonSet"})

default _unaddressed := {"what": "no-load-balancer"}

_unaddressed := {"what": "no-load-balancer", "related": [service], "port": input.spec.listeners[0].port} if {
	service := reference.related(reference.to(_service))
} else := {"what": "not-taken-up"} if {
	not input.status.listeners[0]
	every found in value.list(object.get(input, "status", {}), "conditions") {
		found.status == "Unknown"
	}
}

# METADATA
# description: Pods can be down while their Deployment still says otherwise, or is not in the input.
pods_fault := _unavailable({"/Pod"})

_unavailable(of_kinds) := {
	"rule": "proxy-unavailable",
	"reason": "NoResources",
	"path": ["metadata", "name"],
	"related": [reference.related(running[0])],
} if {
	class.behaviours.envoy_apis
	running := [workload | some workload in data.facts["gateway.proxies"][data.subject.id]; workload.kind in of_kinds]
	every workload in running {
		not workload.available
	}
}
