# METADATA
# description: The objects that the request passes, so that the host can show the errors that they have.
package statute.gateway.trace.passage

import data.statute.core.pods
import data.statute.core.reference
import data.statute.gateway.model.attachment
import data.statute.gateway.trace.listener
import data.statute.gateway.trace.policies
import data.statute.gateway.trace.rule
import data.statute.lib.words

# METADATA
# description: |
#   Each with its `kind`, `namespace` and `name`, and the paths `beside` the request's way, whose errors do not count.
objects := [object.union(reference.related(named), {"beside": _beside(reference.id(named))}) | some named in _passed]

_passed contains reference.related(named) if {
	some named in array.flatten([
		listener.parent.target,
		listener.parent.envoy_proxy,
		[listener.chosen.owner.target | listener.chosen],
		[reference.to(rule.winner.route) | rule.winner],
		[reference.from_id(applied.id) | listener.chosen; some applied in policies.in_effect],
	])
}

_passed contains {"kind": "gateway.networking.k8s.io/GatewayClass", "namespace": "", "name": name} if {
	name := reference.resolve(listener.parent.target).spec.gatewayClassName
}

_passed contains reference.related(reference.target(filter.extensionRef, rule.winner.route, "/")) if {
	some filter in _rule.filters
}

_passed contains reference.related(each.named) if some each in _backends

_passed contains reference.related(workload) if {
	some each in _backends
	some workload in _workloads(each.named)
}

_rule := rule.winner.route.spec.rules[rule.winner.rule]

_backends := [{"named": reference.target(ref, rule.winner.route, "/Service"), "port": object.get(ref, "port", 0)} |
	some ref in _rule.backendRefs
	object.get(ref, "weight", 1) != 0
]

_workloads(named) := pods.selected(named.namespace, reference.resolve(named).spec.selector)

_beside(id) := _other_parts(rule.winner.route) if {
	id == rule.winner.id
} else := {[part, "listeners", i] |
	listener.chosen
	some part in ["spec", "status"]
	some i, other in reference.resolve(reference.from_id(id))[part].listeners
	[id, other.name] != [listener.chosen.owner.id, listener.chosen.name]
}

_other_parts(route) := union({
	{["spec", "rules", r] | some r, _ in route.spec.rules; r != rule.winner.rule},
	{["spec", "parentRefs", i] | some i, ref in route.spec.parentRefs; not _leads_here(route, ref)},
	{["status", "parents", i] | some i, entry in route.status.parents; not _leads_here(route, entry.parentRef)},
	# The route has the host, so this is about another parent.
	{["spec", "hostnames"]},
})

_leads_here(route, ref) if {
	some named in attachment.offer(route.kind, route.metadata.namespace, ref).named
	named.key == listener.chosen.key
}

# METADATA
# description: What is worth knowing on the way, although it is no error.
# scope: document
notes contains {"text": text, "id": listener.parent.id, "path": ["spec", "listeners"]} if {
	listener.port != input.request.port
	text := sprintf("no listener has port %d, so it was taken for a port-forward to port %v%s", [
		input.request.port, listener.port,
		concat("", ["; give the hostname with -H 'Host: NAME'" | not rule.winner; not contains(input.request.host, ".")]),
	])
}

notes contains {"text": text, "id": each.named.id, "path": ["spec", "ports", i, "targetPort"]} if {
	some each in _backends
	some i, port in reference.resolve(each.named).spec.ports
	port.port == each.port

	wanted := object.get(port, "targetPort", port.port)
	is_number(wanted)
	declared := _container_ports(each.named)
	declared != set()
	not wanted in declared

	text := sprintf("%s sends to port %d, which no container declares; they declare %s", [
		reference.label(each.named), wanted,
		words.some_of([sprintf("%v", [number]) | some number in declared]),
	])
}

_container_ports(named) := {port.containerPort |
	some workload in _workloads(named)
	some list in ["containers", "initContainers"]
	some container in pods.template(reference.resolve(workload)).spec[list]
	some port in container.ports
}
