package statute.input.builtin.types.network

_protocols := {"TCP", "UDP", "SCTP"}

_port := {"min": 1, "max": 65535}

_for_load_balancer := ["type", {"LoadBalancer"}]

# METADATA
# description: Service, Ingress and NetworkPolicy.
rows := {
	"Service": {"required": ["spec"], "parts": {"metadata": "ServiceMeta", "spec": "ServiceSpec"}},
	"ServiceSpec": {
		"parts": {"ports": "ServicePort", "selector": "Labels"},
		"values": {
			"type": {"ClusterIP", "NodePort", "LoadBalancer", "ExternalName"}, "sessionAffinity": {"None", "ClientIP"},
			"externalTrafficPolicy": {"Cluster", "Local"}, "internalTrafficPolicy": {"Cluster", "Local"},
			"ipFamilies": {"IPv4", "IPv6"}, "ipFamilyPolicy": {"SingleStack", "PreferDualStack", "RequireDualStack"},
			"clusterIP": "cluster-ip", "externalIPs": "ip", "loadBalancerClass": "label-key",
		},
		"unique": {"ports": "name"},
		"needed_with": {"externalName": ["type", {"ExternalName"}]},
		"only_with": {
			"loadBalancerSourceRanges": _for_load_balancer, "loadBalancerClass": _for_load_balancer,
			"allocateLoadBalancerNodePorts": _for_load_balancer,
			"clusterIP": ["type", {"ClusterIP", "NodePort", "LoadBalancer", ""}],
		},
	},
	"ServicePort": {"required": ["port"], "values": {
		"name": "dns-label", "port": _port, "targetPort": "target-port", "nodePort": {"min": 0, "max": 65535},
		"protocol": _protocols, "appProtocol": "label-key",
	}},
	"Ingress": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "IngressSpec"}},
	"IngressSpec": {
		"any_of": ["rules", "defaultBackend"],
		"parts": {"rules": "IngressRule", "defaultBackend": "Backend", "tls": "IngressTLS"},
		"values": {"ingressClassName": "subdomain"},
	},
	"IngressTLS": {"values": {"hosts": "host", "secretName": "subdomain"}},
	"IngressRule": {"parts": {"http": "IngressPaths"}, "values": {"host": "rule-host"}},
	"IngressPaths": {"required": ["paths"], "parts": {"paths": "IngressPath"}},
	"IngressPath": {
		"required": ["pathType", "backend"],
		"parts": {"backend": "Backend"},
		"values": {"path": "absolute-path", "pathType": {"Prefix", "Exact", "ImplementationSpecific"}},
		"needed_with": {"path": ["pathType", {"Prefix", "Exact"}]},
	},
	"Backend": {"one_of": ["service", "resource"], "parts": {"service": "ServiceBackend", "resource": "TypedReference"}},
	"TypedReference": {"required": ["kind", "name"]},
	"ServiceBackend": {"required": ["name", "port"], "parts": {"port": "BackendPort"}, "values": {"name": "service-name"}},
	"BackendPort": {"values": {"number": {"min": 0, "max": 65535}, "name": "port-name"}},
	"NetworkPolicy": {"parts": {"metadata": "Meta", "spec": "NetworkPolicySpec"}},
	"NetworkPolicySpec": {
		"parts": {"podSelector": "Selector", "ingress": "TrafficRule", "egress": "TrafficRule"},
		"values": {"policyTypes": {"Ingress", "Egress"}},
	},
	"TrafficRule": {"parts": {"from": "Peer", "to": "Peer", "ports": "TrafficPort"}},
	"Peer": {
		"any_of": ["podSelector", "namespaceSelector", "ipBlock"],
		"parts": {"podSelector": "Selector", "namespaceSelector": "Selector", "ipBlock": "IPBlock"},
	},
	"IPBlock": {"required": ["cidr"], "values": {"cidr": "cidr", "except": "cidr"}},
	"TrafficPort": {
		"values": {"port": "port-or-name", "endPort": _port, "protocol": _protocols},
		"not_above": {"port": "endPort"},
	},
}
