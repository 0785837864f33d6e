# METADATA
# description: The Pod Security Standards, as the API server enforces them on the subject's Pod.
package statute.workload.model.pod_security

import data.statute.lib.value
import data.statute.workload.model.pod

_labels := data.objects["/Namespace"][""][data.subject.namespace].metadata.labels

enforced := _labels["pod-security.kubernetes.io/enforce"]

# METADATA
# description: The level that the namespace enforces, unless that is privileged. One that is misspelt is the strictest.
level := "baseline" if {
	enforced == "baseline"
} else := "restricted" if {
	enforced != "privileged"
}

default version := "latest"

version := pinned if {
	pinned := _labels["pod-security.kubernetes.io/enforce-version"]
	regex.match(`^v1\.(0|[1-9]\d*)$`, pinned)
}

_since(minor) if {
	version == "latest"
} else if {
	to_number(trim_prefix(version, "v1.")) >= minor
}

# METADATA
# description: Each has the API server's `reason`, a `path` in the subject and a `fix`.
faults := _baseline | _restricted if {
	level == "restricted"
} else := _baseline if {
	level
}

_fault(reason, steps, fix) := {"reason": reason, "path": pod.at(array.flatten(steps)), "fix": fix}

_containers := array.concat(pod.containers, [{"fields": fields, "path": ["ephemeralContainers", i]} |
	some i, fields in value.list(pod.spec, "ephemeralContainers")
])

_pod_context := {"fields": value.map(pod.spec, "securityContext"), "path": ["securityContext"]}

_container_contexts := [context |
	some container in _containers
	context := {
		"fields": value.map(container.fields, "securityContext"),
		"path": array.concat(container.path, ["securityContext"]),
	}
]

_contexts := array.concat([_pod_context], _container_contexts)

_is_restricted_since(minor) if {
	level == "restricted"
	_since(minor)
}

# What only Linux has is not asked of a Windows Pod.
_asks_of_linux(minor) if {
	_is_restricted_since(minor)
	not _is_exempt_as_windows
}

_is_exempt_as_windows if {
	_since(25)
	pod.spec.os.name == "windows"
}

_has_user_namespace if {
	_since(35)
	pod.spec.hostUsers == false
}

_confining := {"Localhost", "RuntimeDefault"}

_baseline contains _fault("host namespaces", [field], sprintf("remove %s", [field])) if {
	some field in ["hostNetwork", "hostPID", "hostIPC"]
	pod.spec[field] == true
}

_baseline contains _fault("privileged", [context.path, "privileged"], "remove privileged") if {
	some context in _container_contexts
	context.fields.privileged == true
}

_baseline contains _fault("hostProcess", [context.path, "windowsOptions", "hostProcess"], "remove hostProcess") if {
	some context in _contexts
	context.fields.windowsOptions.hostProcess == true
}

_baseline contains _fault("non-default capabilities", [context.path, "capabilities", "add", i], fix) if {
	not _is_restricted_since(22)
	some context in _container_contexts
	some i, capability in context.fields.capabilities.add
	not capability in _default_capabilities
	fix := sprintf("do not add %v", [capability])
}

_baseline contains _fault("hostPath volumes", ["volumes", i, "hostPath"], "use no hostPath volume") if {
	level == "baseline"
	some i, volume in pod.spec.volumes
	is_object(volume.hostPath)
}

_baseline contains _fault("hostPort", [container.path, "ports", i, "hostPort"], "remove hostPort") if {
	some container in _containers
	some i, port in container.fields.ports
	not port.hostPort in {0, null}
}

_baseline contains _fault("probe or lifecycle host", [container.path, steps, action, "host"], "remove the host") if {
	_since(34)
	some container in _containers
	some steps in _handlers
	some action, handler in object.get(container.fields, steps, {})
	value.text(handler, "host") != ""
}

_baseline contains _fault("forbidden AppArmor profile", [context.path, "appArmorProfile"], _confine_apparmor) if {
	some context in _contexts
	is_object(context.fields.appArmorProfile)
	not value.text(context.fields.appArmorProfile, "type") in _confining
}

_baseline contains _annotation_fault("forbidden AppArmor profile", name, _confine_apparmor) if {
	some name, profile in pod.template.metadata.annotations
	startswith(name, "container.apparmor.security.beta.kubernetes.io/")
	not regex.match(`^(|runtime/default|localhost/.*)$`, profile)
}

_baseline contains _fault("seLinuxOptions", [context.path, "seLinuxOptions", field], fix) if {
	some context in _contexts
	some field in ["type", "user", "role"]
	written := value.text(context.fields.seLinuxOptions, field)
	written != ""
	not _is_allowed_selinux(field, written)
	fix := sprintf("remove the SELinux %s", [field])
}

_baseline contains _fault("procMount", [context.path, "procMount"], "remove procMount") if {
	not _may_unmask
	some context in _container_contexts
	not context.fields.procMount in {"Default", null}
}

_baseline contains _fault("seccompProfile", [context.path, "seccompProfile"], _confine_seccomp) if {
	_since(19)
	not _seccomp_is_waived
	some context in _contexts
	is_object(context.fields.seccompProfile)
	not value.text(context.fields.seccompProfile, "type") in _confining
}

_baseline contains _annotation_fault("seccompProfile", name, "use the profile runtime/default") if {
	not _since(19)
	some name in _seccomp_annotations
	profile := pod.template.metadata.annotations[name]
	not regex.match(`^(runtime/default|docker/default|localhost/.*)$`, profile)
}

_baseline contains _fault("forbidden sysctls", ["securityContext", "sysctls", i, "name"], fix) if {
	some i, sysctl in pod.spec.securityContext.sysctls
	not _is_safe_sysctl(sysctl.name)
	fix := sprintf("remove the sysctl %v", [sysctl.name])
}

_restricted contains _fault("restricted volume types", ["volumes", i, type], sprintf("use no %s volume", [type])) if {
	some i, volume in pod.spec.volumes
	some type, source in volume
	is_object(source)
	not type in _restricted_volume_types
}

_restricted contains _fault("allowPrivilegeEscalation != false", [context.path, "allowPrivilegeEscalation"], fix) if {
	_asks_of_linux(8)
	fix := "set allowPrivilegeEscalation: false in each container's securityContext"
	some context in _container_contexts
	not context.fields.allowPrivilegeEscalation == false
}

_restricted contains _fault("unrestricted capabilities", [context.path, "capabilities", "drop"], fix) if {
	_asks_of_linux(22)
	fix := "set capabilities.drop: [ALL] in each container's securityContext"
	some context in _container_contexts
	not "ALL" in value.list(value.map(context.fields, "capabilities"), "drop")
}

_restricted contains _fault("unrestricted capabilities", [context.path, "capabilities", "add", i], fix) if {
	_asks_of_linux(22)
	some context in _container_contexts
	some i, capability in context.fields.capabilities.add
	capability != "NET_BIND_SERVICE"
	fix := sprintf("do not add %v", [capability])
}

_restricted contains _fault("runAsNonRoot != true", [context.path, "runAsNonRoot"], "set runAsNonRoot: true") if {
	not _has_user_namespace
	some context in _contexts
	context.fields.runAsNonRoot == false
}

_restricted contains _fault("runAsNonRoot != true", [_pod_context.path, "runAsNonRoot"], "set runAsNonRoot: true") if {
	not _has_user_namespace
	_is_unset("runAsNonRoot")
}

_restricted contains _fault("runAsUser=0", [context.path, "runAsUser"], "run as a user other than 0") if {
	_since(23)
	not _has_user_namespace
	some context in _contexts
	context.fields.runAsUser == 0
}

_restricted contains _fault("seccompProfile", [_pod_context.path, "seccompProfile"], _confine_seccomp) if {
	_asks_of_linux(19)
	_is_unset("seccompProfile")
}

# Some container has no value for a field, either of its own or from the Pod.
_is_unset(field) if {
	object.get(_pod_context.fields, field, null) == null
	some context in _container_contexts
	object.get(context.fields, field, null) == null
}

_annotation_fault(reason, name, fix) := {"reason": reason, "path": path, "fix": fix} if {
	path := array.concat(pod.template_path, ["metadata", "annotations", name])
}

_may_unmask if {
	level == "baseline"
	_has_user_namespace
}

_seccomp_is_waived if {
	level == "restricted"
	_is_exempt_as_windows
}

_seccomp_annotations contains "seccomp.security.alpha.kubernetes.io/pod"

_seccomp_annotations contains name if {
	some container in _containers
	name := concat("/", ["container.seccomp.security.alpha.kubernetes.io", container.fields.name])
}

_is_allowed_selinux("type", type) if _since(_selinux_types[type])

_is_safe_sysctl(name) if _since(_safe_sysctls[name])

_confine_apparmor := "use the AppArmor profile RuntimeDefault"

_confine_seccomp := "set seccompProfile.type: RuntimeDefault"

_handlers := [
	["livenessProbe"], ["readinessProbe"], ["startupProbe"],
	["lifecycle", "postStart"], ["lifecycle", "preStop"],
]

_default_capabilities := {
	"AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD",
	"NET_BIND_SERVICE", "SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT",
}

_restricted_volume_types := {
	"configMap", "csi", "downwardAPI", "emptyDir", "ephemeral",
	"image", "persistentVolumeClaim", "projected", "secret",
}

# Each with the minor version that first allowed it.
_selinux_types := {"container_t": 0, "container_init_t": 0, "container_kvm_t": 0, "container_engine_t": 31}

_safe_sysctls := {
	"kernel.shm_rmid_forced": 0,
	"net.ipv4.ip_local_port_range": 0,
	"net.ipv4.ip_unprivileged_port_start": 0,
	"net.ipv4.ping_group_range": 0,
	"net.ipv4.tcp_syncookies": 0,
	"net.ipv4.ip_local_reserved_ports": 27,
	"net.ipv4.tcp_fin_timeout": 29,
	"net.ipv4.tcp_keepalive_intvl": 29,
	"net.ipv4.tcp_keepalive_probes": 29,
	"net.ipv4.tcp_keepalive_time": 29,
	"net.ipv4.tcp_rmem": 32,
	"net.ipv4.tcp_wmem": 32,
	"net.ipv4.tcp_notsent_lowat": 37,
	"net.ipv4.tcp_slow_start_after_idle": 37,
}
