# METADATA
# description: The ConfigMaps and Secrets without which the subject's Pod cannot start, and the keys that it reads.
package statute.workload.model.config

import data.statute.lib.value
import data.statute.workload.model.pod
import data.statute.workload.model.subject

references contains {"target": use.target, "path": use.name_path, "effect": use.effect} if some use in _uses

# METADATA
# description: Each has a `target`, a `key`, the key's `path` and an `effect`.
# scope: document
keys contains {"target": use.target, "key": use.source.key, "path": path, "effect": use.effect} if {
	some use in _uses
	is_string(use.source.key)
	path := array.concat(use.path, ["key"])
}

keys contains {"target": use.target, "key": item.key, "path": path, "effect": use.effect} if {
	some use in _uses
	some i, item in use.source.items
	is_string(item.key)
	path := array.concat(use.path, ["items", i, "key"])
}

_uses contains _use(kind, source, [container.path, "env", i, "valueFrom", field], "name", _stops(container)) if {
	some container in pod.containers
	some i, variable in container.fields.env
	some field, source in variable.valueFrom
	kind := {"configMapKeyRef": "/ConfigMap", "secretKeyRef": "/Secret"}[field]
}

_uses contains _use(kind, source, [container.path, "envFrom", i, field], "name", _stops(container)) if {
	some container in pod.containers
	some i, from in container.fields.envFrom
	some field, source in from
	kind := {"configMapRef": "/ConfigMap", "secretRef": "/Secret"}[field]
}

_uses contains _use(kind, source, ["volumes", i, field], name_field, _fails(volume)) if {
	some i, volume in _mounted
	some field, source in volume
	kind := _volume_kinds[field]
	name_field := {"configMap": "name", "secret": "secretName"}[field]
}

_uses contains _use(kind, source, ["volumes", i, "projected", "sources", j, field], "name", _fails(volume)) if {
	some i, volume in _mounted
	some j, projection in volume.projected.sources
	some field, source in projection
	kind := _volume_kinds[field]
}

_volume_kinds := {"configMap": "/ConfigMap", "secret": "/Secret"}

_use(kind, source, steps, name_field, effect) := {
	"target": subject.beside(kind, source[name_field]),
	"source": source,
	"path": path,
	"name_path": array.concat(path, [name_field]),
	"effect": effect,
} if {
	not source.optional == true
	path := pod.at(array.flatten(steps))
}

# The kubelet leaves alone a volume that no container mounts.
_mounted[i] := volume if {
	some i, volume in value.list(pod.spec, "volumes")
	volume.name in {mount.name | some container in pod.containers; some mount in container.fields.volumeMounts}
}

_stops(container) := sprintf("container %s stops at CreateContainerConfigError", [container.name])

_fails(volume) := sprintf("volume %v gives FailedMount", [volume.name])
