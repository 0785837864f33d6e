# METADATA
# description: Rules across the fields of Service, Ingress and NetworkPolicy.
package statute.input.builtin.relations.network

import data.statute.input.builtin.field
import data.statute.input.model.formats
import data.statute.lib.value

_type(spec) := field.or_default(spec, "type", "ClusterIP")

_is_headless(spec) if spec.clusterIP == "None"

_is_headless(spec) if spec.clusterIPs[0] == "None"

# METADATA
# description: Only a Service that has no address of its own may have no ports.
no_ports(spec) := [field.given(field.missing(["ports"]), [_type(spec), field.text(spec, "clusterIP")]) |
	not field.is_given(spec, "ports")
	not _is_headless(spec)
	_type(spec) != "ExternalName"
]

# METADATA
# description: Of several ports, each needs a name.
unnamed_ports(spec) := [field.needed(["ports", i, "name"], "the Service has several ports") |
	count(value.list(spec, "ports")) > 1
	some i, port in spec.ports
	is_object(port)
	not field.is_given(port, "name")
]

# METADATA
# description: A port, and a port of the nodes, can be taken once for each protocol.
repeated_ports(spec) := [fault |
	count(value.list(spec, "ports")) > 1
	some key in ["port", "nodePort"]
	pairs := [[["ports", i], [port[key], field.or_default(port, "protocol", "TCP")]] |
		some i, port in spec.ports
		not port[key] in {0, null, ""}
	]
	some fault in field.repeats(pairs, [key, "protocol"])
]

# METADATA
# description: A ClusterIP Service takes no port of the nodes.
node_ports(spec) := [field.broken(["ports", i, "nodePort"], said, "remove it, or set type: NodePort") |
	_type(spec) == "ClusterIP"
	some i, port in value.list(spec, "ports")
	is_number(port.nodePort)
	port.nodePort != 0
	said := "a Service of type ClusterIP may not have a nodePort"
]

# METADATA
# description: What is for traffic from outside the cluster, and what is not.
exposure(spec) := array.concat(
	[field.broken(["clusterIP"], sprintf("a Service of type %s cannot be headless", [spec.type]), "remove clusterIP") |
		spec.type in {"NodePort", "LoadBalancer"}
		_is_headless(spec)
	],
	[field.broken(["externalTrafficPolicy"], said, "remove it, or set type to NodePort or LoadBalancer") |
		field.is_given(spec, "externalTrafficPolicy")
		_type(spec) == "ClusterIP"
		not field.is_given(spec, "externalIPs")
		said := "externalTrafficPolicy is only for a Service that can be reached from outside"
	],
)

# METADATA
# description: The server reads these two with more leeway than their formats give.
addresses(spec) := array.concat(
	[object.union(fault, {"path": ["externalName"]}) |
		spec.type == "ExternalName"
		field.text(spec, "externalName") != ""
		fault := formats.objection("subdomain", trim_suffix(spec.externalName, "."))
	],
	[object.union(fault, {"path": ["loadBalancerSourceRanges", i]}) |
		some i, range in value.list(spec, "loadBalancerSourceRanges")
		is_string(range)
		fault := formats.objection("cidr", trim_space(range))
	],
)

# METADATA
# description: An Ingress may name its class in both the old way and the new only if they agree.
two_classes(ingress) := [field.given(fault, [annotated, ingress.spec.ingressClassName]) |
	annotated := ingress.metadata.annotations["kubernetes.io/ingress.class"]
	is_string(ingress.spec.ingressClassName)
	annotated != ingress.spec.ingressClassName
	said := "ingressClassName differs from the annotation kubernetes.io/ingress.class"
	fault := field.broken(["spec", "ingressClassName"], said, "remove the annotation")
]

# METADATA
# description: A path that is matched as it is written must be in its simplest form.
unclean_path(path) := [field.broken(["path"], said, fix) |
	path.pathType in {"Prefix", "Exact"}
	some part in regex.find_n(`//|/\.\.?(/|$)|%2[fF]`, field.text(path, "path"), 1)
	said := sprintf("a path of type %s may not hold %s", [path.pathType, part])
	fix := "simplify the path, or use pathType: ImplementationSpecific"
]

# METADATA
# description: A backend's port has a name or a number, where 0 is none.
backend_port(port) := [{"problem": "none", "path": [], "known": ["number", "name"]}] if {
	not field.is_given(port, "name")
	field.or_default(port, "number", 0) == 0
} else := [{"problem": "several", "path": ["name"], "known": ["number", "name"]}] if {
	field.is_given(port, "name")
	field.or_default(port, "number", 0) != 0
} else := []

# METADATA
# description: There are only two directions.
policy_types(spec) := [{"problem": "count", "path": ["policyTypes"], "got": count(spec.policyTypes), "max": 2} |
	count(value.list(spec, "policyTypes")) > 2
]

# METADATA
# description: A peer is addresses or Pods.
block_with_selector(peer) := [field.broken([key], sprintf("%s may not stand beside ipBlock", [key]), fix) |
	field.is_given(peer, "ipBlock")
	some key in field.those_set(peer, ["podSelector", "namespaceSelector"])
	fix := "start it with a dash, to make it a peer of its own"
]

# METADATA
# description: What is left out of a block must be a part of it.
exceptions(block) := [field.broken(["except", i], said, "remove it, or widen cidr") |
	some i, range in value.list(block, "except")
	net.cidr_is_valid(block.cidr)
	net.cidr_is_valid(range)
	not _is_inside(range, block.cidr)
	said := sprintf("%s is not a smaller range inside %s", [range, block.cidr])
]

_is_inside(range, block) if {
	net.cidr_contains(block, range)
	not net.cidr_contains(range, block)
}

# METADATA
# description: A range of ports starts at a number.
port_range(port) := [field.given(fault, field.text(port, "port")) |
	field.is_given(port, "endPort")
	not is_number(object.get(port, "port", null))
	fault := field.broken(["endPort"], "endPort needs a port that is a number", "set port to the first of the range")
]
