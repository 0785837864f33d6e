# METADATA
# description: Compares an object of a built-in kind with its earlier version, in the fields that no update may change.
package statute.input.model.changes

import data.statute.input.model.known
import data.statute.input.model.quantity
import data.statute.lib.kube
import data.statute.lib.value

# Each is a path with dots.
_immutable := {
	"/PersistentVolume": {"spec.csi.driver", "spec.csi.volumeHandle", "spec.hostPath", "spec.local", "spec.nfs"},
	"/PersistentVolumeClaim": {
		"spec.accessModes", "spec.selector", "spec.storageClassName",
		"spec.volumeMode", "spec.volumeName", "spec.dataSource", "spec.dataSourceRef",
	},
	"/ResourceQuota": {"spec.scopes"},
	"/Secret": {"type"},
	"apiextensions.k8s.io/CustomResourceDefinition": {"spec.scope", "spec.names.kind"},
	"apps/DaemonSet": {"spec.selector"},
	"apps/Deployment": {"spec.selector"},
	"apps/ReplicaSet": {"spec.selector"},
	"apps/StatefulSet": {"spec.selector", "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates"},
	"batch/Job": {
		"spec.selector", "spec.template", "spec.completions", "spec.completionMode",
		"spec.podFailurePolicy", "spec.successPolicy", "spec.backoffLimitPerIndex", "spec.managedBy",
	},
	"discovery.k8s.io/EndpointSlice": {"addressType"},
	"networking.k8s.io/IngressClass": {"spec.controller"},
	"node.k8s.io/RuntimeClass": {"handler"},
	"rbac.authorization.k8s.io/ClusterRoleBinding": {"roleRef"},
	"rbac.authorization.k8s.io/RoleBinding": {"roleRef"},
	"scheduling.k8s.io/PriorityClass": {"value", "preemptionPolicy"},
	"storage.k8s.io/StorageClass": {"provisioner", "parameters", "reclaimPolicy", "volumeBindingMode"},
}

# The cluster adds to these kinds, so what only its copy has was not removed.
_filled_in := {"/PersistentVolumeClaim", "batch/Job"}

# A field with one of these values is the same as an absent one.
_defaults := {
	"apiGroup": {"rbac.authorization.k8s.io"}, "apiVersion": {"v1"}, "kind": {"PersistentVolumeClaim"},
	"phase": {"Pending"}, "volumeMode": {"Filesystem"}, "podManagementPolicy": {"OrderedReady"}, "type": {"Opaque"},
	"completions": {1}, "completionMode": {"NonIndexed"}, "preemptionPolicy": {"PreemptLowerPriority"},
	"reclaimPolicy": {"Delete"}, "volumeBindingMode": {"Immediate"},
	"dnsPolicy": {"ClusterFirst"}, "schedulerName": {"default-scheduler"}, "terminationGracePeriodSeconds": {30},
	"imagePullPolicy": {"Always", "IfNotPresent"}, "protocol": {"TCP"}, "scheme": {"HTTP"}, "defaultMode": {420},
	"terminationMessagePath": {"/dev/termination-log"}, "terminationMessagePolicy": {"File"},
	"timeoutSeconds": {1}, "periodSeconds": {10}, "successThreshold": {1}, "failureThreshold": {3},
}

_previous := found if {
	id := data.subject.id
	found := data.facts["schema.previous"][id][0]
}

# METADATA
# description: |
#   Each has the `field` that may not change, the `path` of the first difference in it, what that `was` and
#   `is` (null if absent), and perhaps a `reason`.
# scope: document
refused contains change if {
	some field in _immutable[data.subject.kind]
	not _may_change(field)
	change := _first_difference(field, _previous, input)
}

refused contains object.union(change, {"reason": "since it has immutable: true"}) if {
	data.subject.kind in {"/ConfigMap", "/Secret"}
	_previous.immutable == true
	some field in ["immutable", "data", "binaryData"]
	change := _first_difference(field, _contents(_previous), _contents(input))
}

refused contains {"field": "spec.resources.requests.storage", "path": path, "was": was, "is": is, "shrinks": true} if {
	data.subject.kind == "/PersistentVolumeClaim"
	path := ["spec", "resources", "requests", "storage"]
	[was, is] := [object.get(_previous, path, null), object.get(input, path, null)]
	quantity.thousandths(is) < quantity.thousandths(was)
}

# A Service that is given no address keeps the one that it has.
refused contains {"field": "spec.clusterIP", "path": ["spec", "clusterIP"], "was": was, "is": is} if {
	data.subject.kind == "/Service"
	not "ExternalName" in {value.text(_previous.spec, "type"), value.text(input.spec, "type")}
	[was, is] := [object.get(_previous.spec, "clusterIP", null), value.text(input.spec, "clusterIP")]
	_is_another_address(was, is)
	known.holds(["spec", "clusterIP"], [was, is])
}

_is_another_address(was, "None") if was in {null, ""}

_is_another_address(was, is) if {
	not was in {null, "", is}
	is != ""
}

# A claim's class and volume are filled in by the cluster, so a file that comes to name them may name the same.
_may_change(field) if {
	field in {"spec.storageClassName", "spec.volumeName"}
	object.get(_previous, split(field, "."), null) == null
}

_may_change("spec.completions") if input.spec.completionMode == "Indexed"

# Until a Job has started, where and with what it runs can be changed.
_may_change("spec.template") if _previous.spec.suspend == true

# The values of a Secret are not read from a cluster.
_contents(obj) := object.filter(obj, {"immutable"}) if {
	"true" in {copy.metadata.annotations["statute/redacted"] | some copy in [_previous, input]}
} else := object.union(obj, {"data": {key: base64.encode(text) |
	some key, text in value.map(obj, "stringData")
	is_string(text)
}}) if {
	known.holds(["stringData"], [value.map(_previous, "stringData"), value.map(input, "stringData")])
} else := object.filter(obj, {"immutable"})

_first_difference(field, old, new) := {"field": field, "path": path, "was": was, "is": is} if {
	steps := split(field, ".")
	[before, after] := [_leaves(old, steps), _leaves(new, steps)]
	[path, was, is] := min({[path, was, is] |
		some path in (object.keys(before) | object.keys(after))
		[was, is] := [object.get(before, [path], null), object.get(after, [path], null)]
		not _is_same(path, was, is)
		known.holds(path, [path, was, is])
	})
}

_leaves(obj, steps) := {array.concat(steps, below): leaf |
	walk(object.get(obj, steps, null), [below, leaf])
	type_name(leaf) in {"boolean", "number", "string"}
	not leaf in {"", 0, false}
}

_is_same(_, was, is) if was == is

_is_same(path, was, is) if {
	[only] := [leaf | some leaf in [was, is]; leaf != null]
	only in _defaults[array.reverse(path)[0]]
}

_is_same(_, _, null) if {
	data.subject.kind in _filled_in
	kube.observed(_previous)
}

_is_same(path, was, is) if {
	{step | some step in path} & {"resources", "sizeLimit"} != set()
	quantity.thousandths(was) == quantity.thousandths(is)
}
