# METADATA
# description: |
#   The backends of the subject's namespace that NetworkPolicies shut a Gateway's proxy out of.
#   Whatever cannot be told from the input is taken to let the proxy in.
package statute.gateway.model.network_policies

import data.statute.core.pods
import data.statute.core.reference
import data.statute.lib.kube
import data.statute.lib.selector
import data.statute.lib.value

_policies := data.objects["networking.k8s.io/NetworkPolicy"][data.subject.namespace]

# METADATA
# description: |
#   Each has the first `policy` by name that isolates it, the `route`, the `service`, its `port`, and
#   the `proxy`.
blocked contains object.union(use, {"policy": min(isolating[0])}) if {
	not _has_other_policies
	some use in _uses
	service := reference.resolve(use.service)
	some port in service.spec.ports
	port.port == use.port

	workloads := pods.selected(data.subject.namespace, service.spec.selector)
	isolating := [_isolating(workload) | some workload in workloads]
	every i, workload in workloads {
		_shuts_out(isolating[i], pods.template(reference.resolve(workload)).spec, port, use.proxy)
	}
}

# A network plugin's own policies may allow more.
_has_other_policies if {
	some kind in data.statute.gateway.plugin_policy_kinds
	some namespace in ["", "default", data.subject.namespace]
	data.objects[kind][namespace][_].kind
}

_uses contains {"route": route, "service": service, "port": backend.port, "proxy": _proxy(parent)} if {
	some kind in data.statute.gateway.route_kinds
	some name, found in data.objects[kind][data.subject.namespace]
	route := {"kind": kind, "namespace": data.subject.namespace, "name": name}
	some parent in data.computed[reference.id(route)].status.parents
	object.get(parent.parentRef, "kind", "Gateway") in {"Gateway", "ListenerSet"}
	some condition in parent.conditions
	[condition.type, condition.status] == ["Accepted", "True"]
	some rule in found.spec.rules
	some backend in rule.backendRefs
	service := reference.related(reference.target(backend, found, "/Service"))
	[service.kind, service.namespace] == ["/Service", data.subject.namespace]
}

# Of another controller's proxy, nothing is known.
_proxy(parent) := {"namespaces": namespaces, "labels": _envoy_labels} if {
	parent.controllerName in data.params.gateway.envoyControllers
	own := object.get(parent.parentRef, "namespace", data.subject.namespace)
	namespaces := _envoy_namespaces | {own | contains(json.marshal(_installation), "GatewayNamespace")}
} else := {"labels": {}}

_envoy_labels := {"app.kubernetes.io/component": "proxy", "app.kubernetes.io/name": "envoy"}

_envoy_namespaces := {data.params.gateway.controllerNamespace} | {namespace |
	some found in _installation
	some path in [["metadata", "namespace"], ["spec", "targetNamespace"], ["spec", "destination", "namespace"]]
	namespace := object.get(found, path, "")
	namespace != ""
}

_installation := [data.objects[kind][place.namespace][name] |
	some kind, name in {
		"/ConfigMap": "envoy-gateway-config",
		"argoproj.io/Application": "envoy-gateway",
		"helm.toolkit.fluxcd.io/HelmRelease": "envoy-gateway",
	}
	some place in data.facts["core.namesakes"][concat("/", [kind, name])]
]

_isolating(workload) := {name |
	some name, policy in _policies
	_is_for_ingress(value.list(policy.spec, "policyTypes"))
	selector.matches(value.map(policy.spec, "podSelector"), workload.labels)
}

_is_for_ingress([])

_is_for_ingress(types) if "Ingress" in types

_shuts_out(names, pod, port, proxy) if {
	names != set()
	not pod.hostNetwork == true
	not contains(json.marshal([_policies[name].spec | some name in names]), "${")
	every name in names {
		every rule in value.list(_policies[name].spec, "ingress") {
			not _admits(rule, _target_ports(pod, port), proxy)
		}
	}
}

# The port of the Pod, by number and by name.
_target_ports(pod, port) := {target} | {alias |
	some container in pod.containers
	some declared in container.ports
	aliases := {declared.containerPort, value.text(declared, "name")}
	target in aliases
	some alias in aliases
} if {
	target := object.get(port, "targetPort", port.port)
}

_admits(rule, ports, proxy) if {
	_opens(value.list(rule, "ports"), ports)
	_lets_in(value.list(rule, "from"), proxy)
}

_opens([], _)

_opens(entries, ports) if {
	some entry in entries
	some port in ports
	_covers(entry, port)
}

_covers(entry, port) if {
	object.get(entry, "port", null) in {null, port}
} else if {
	is_number(port)
	entry.port <= port
	port <= entry.endPort
}

_lets_in([], _)

_lets_in(peers, proxy) if {
	some peer in peers
	_may_be(peer, proxy)
}

_may_be(peer, proxy) if {
	peer.ipBlock
} else if {
	not proxy.namespaces
} else if {
	_may_match(value.map(peer, "podSelector"), proxy.labels)
	some namespace in proxy.namespaces
	_takes_namespace(peer, namespace)
}

_takes_namespace(peer, namespace) if {
	object.get(peer, "namespaceSelector", null) == null
	namespace == data.subject.namespace
} else if {
	found := data.objects["/Namespace"][""][namespace]
	selector.matches(peer.namespaceSelector, object.union(kube.labels(found), {"kubernetes.io/metadata.name": namespace}))
} else if {
	not data.objects["/Namespace"][""][namespace]
	_may_match(peer.namespaceSelector, {"kubernetes.io/metadata.name": namespace})
}

# Only some of the labels are known, so only what a selector asks of those can rule it out.
_may_match(wanted, known) if {
	selector.matches(
		{
			"matchLabels": object.filter(value.map(wanted, "matchLabels"), known),
			"matchExpressions": [asked | some asked in wanted.matchExpressions; known[asked.key]],
		},
		known,
	)
}
