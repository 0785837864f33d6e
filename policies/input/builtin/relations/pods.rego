# METADATA
# description: Rules across the fields of a Pod.
package statute.input.builtin.relations.pods

import data.statute.input.builtin.field
import data.statute.input.model.quantity
import data.statute.lib.spelling
import data.statute.lib.value
import data.statute.lib.words

_containers(spec) := [[[list, i], container] |
	some list in ["initContainers", "containers"]
	some i, container in value.list(spec, list)
	is_object(container)
]

# METADATA
# description: Init containers and others share one set of names.
repeated_names(spec) := field.repeats([[path, container.name] | some [path, container] in _containers(spec)], ["name"])

# METADATA
# description: Two spread constraints may not agree in both of their keys.
repeated_spreads(spec) := field.repeats(pairs, ["topologyKey", "whenUnsatisfiable"]) if {
	pairs := [[["topologySpreadConstraints", i], [spread.topologyKey, spread.whenUnsatisfiable]] |
		some i, spread in value.list(spec, "topologySpreadConstraints")
	]
}

# METADATA
# description: A mount must name a volume of the Pod, or one of some claims that its owner adds.
unknown_volumes(path, spec, claims) := [field.given(fault, [mount.name, names, _unreadable(spec)]) |
	names := {volume.name | some volume in value.list(spec, "volumes"); is_string(volume.name)} | claims
	some [at, container] in _containers(spec)
	some list in ["volumeMounts", "volumeDevices"]
	some i, mount in value.list(container, list)
	field.text(mount, "name") != ""
	not mount.name in names
	said := sprintf("the Pod has no volume named %s", [mount.name])
	fault := field.broken(array.flatten([path, at, [list, i, "name"]]), said, _volume_fix(mount.name, names))
]

# A variable may stand for the whole list.
_unreadable(spec) := field.text(spec, "volumes")

_volume_fix(name, names) := sprintf("did you mean %s?", [spelling.nearest(name, names)]) if {
	spelling.nearest(name, names)
} else := sprintf("add it under volumes, or mount one of %s", [words.some_of(names)]) if {
	names != set()
} else := "add it under volumes"

# METADATA
# description: A port of the host can be taken once, and on the host's network it is the container's own.
host_ports(spec) := array.concat(field.repeats(taken, ["hostPort"]), moved) if {
	ports := [[["containers", i, "ports", j], port] |
		some i, container in spec.containers
		some j, port in container.ports
		is_number(port.hostPort)
		port.hostPort != 0
	]
	taken := [[path, [port.hostPort, field.or_default(port, "protocol", "TCP"), field.text(port, "hostIP")]] |
		some [path, port] in ports
	]
	moved := [field.broken(array.concat(path, ["hostPort"]), said, "remove hostPort") |
		spec.hostNetwork == true
		some [path, port] in ports
		is_number(port.containerPort)
		port.hostPort != port.containerPort
		said := "with hostNetwork, hostPort must equal containerPort"
	]
}

# METADATA
# description: An init container runs to its end, unless it is a sidecar.
probes_of_init_containers(spec) := [field.given(fault, field.text(container, "restartPolicy")) |
	some i, container in value.list(spec, "initContainers")
	field.text(container, "restartPolicy") != "Always"
	some key in field.those_set(container, ["livenessProbe", "readinessProbe", "startupProbe", "lifecycle"])
	said := sprintf("an init container may not have a %s", [key])
	fault := field.broken(["initContainers", i, key], said, "remove it, or make a sidecar with restartPolicy: Always")
]

# METADATA
# description: One success ends a liveness or startup probe's doubt, and readiness ends no container.
probe_thresholds(container) := array.concat(
	[field.broken([probe, "successThreshold"], sprintf("successThreshold of a %s must be 1", [probe]), "remove it") |
		some probe in ["livenessProbe", "startupProbe"]
		is_number(container[probe].successThreshold)
		container[probe].successThreshold > 1
	],
	[field.broken(["readinessProbe", key], "a readinessProbe may not have a grace period", "remove it") |
		key := "terminationGracePeriodSeconds"
		is_number(container.readinessProbe[key])
	],
)

# METADATA
# description: Only a privileged container may pass its mounts on to the host.
propagation(container) := [field.given(fault, value.map(container, "securityContext")) |
	some i, mount in container.volumeMounts
	mount.mountPropagation == "Bidirectional"
	not container.securityContext.privileged == true
	said := "Bidirectional propagation needs a privileged container"
	fault := field.broken(["volumeMounts", i, "mountPropagation"], said, "use HostToContainer, or set privileged: true")
]

# METADATA
# description: A request may not exceed its limit.
requests_above_limits(resources) := [field.broken(["requests", name], said, "lower the request, or raise the limit") |
	some name, request in resources.requests
	quantity.thousandths(request) > quantity.thousandths(resources.limits[name])
	said := sprintf("the request for %s, %v, is more than its limit, %v", [name, request, resources.limits[name]])
]

# METADATA
# description: Huge pages and the resources of device plugins cannot be overcommitted.
overcommitted(resources) := [field.given(fault, [request, limit]) |
	some name, request in value.map(resources, "requests")
	regex.match(`^hugepages-|/`, name)
	not contains(name, "kubernetes.io/")
	limit := object.get(resources, ["limits", name], null)
	_is_below(request, limit)
	fault := field.broken(["requests", name], sprintf("%s needs a limit that equals its request", [name]), "set both")
]

_is_below(_, null)

_is_below(request, limit) if quantity.thousandths(request) < quantity.thousandths(limit)

# METADATA
# description: A privileged container can always gain privileges.
escalation(context) := [field.broken(["allowPrivilegeEscalation"], said, "remove one of the two") |
	context.allowPrivilegeEscalation == false
	some power in array.concat(
		["privileged: true" | context.privileged == true],
		["the capability CAP_SYS_ADMIN" | "CAP_SYS_ADMIN" in context.capabilities.add],
	)
	said := sprintf("allowPrivilegeEscalation cannot be false with %s", [power])
]

# METADATA
# description: A toleration of every key has no value to compare.
toleration_without_key(toleration) := [field.given(fault, field.text(toleration, "operator")) |
	not field.is_given(toleration, "key")
	field.text(toleration, "operator") != "Exists"
	fault := field.needed(["key"], "operator is not Exists")
]

# METADATA
# description: A volume has one source, or none for an emptyDir.
several_sources(volume) := [{"problem": "several", "path": [sources[1]], "known": sources} |
	sources := [key | some key, source in volume; is_object(source)]
	count(sources) > 1
]

# METADATA
# description: A Pod that takes no DNS settings from the cluster needs a server of its own.
nameservers(spec) := [field.needed(["dnsConfig", "nameservers"], "dnsPolicy is None") |
	spec.dnsPolicy == "None"
	is_object(spec.dnsConfig)
	not field.is_given(spec.dnsConfig, "nameservers")
]
