package statute.input.builtin.types.containers

_count := {"min": 0}

_id := {"min": 0, "max": 2147483647}

_handlers := {"exec": "Exec", "httpGet": "HTTPGet", "tcpSocket": "TCPSocket", "grpc": "GRPC"}

# METADATA
# description: A container of a Pod.
rows := {
	"Container": {
		"required": ["name", "image"],
		"parts": {
			"ports": "ContainerPort", "env": "Variable", "envFrom": "Variables", "resources": "Resources",
			"livenessProbe": "Probe", "readinessProbe": "Probe", "startupProbe": "Probe", "lifecycle": "Lifecycle",
			"volumeMounts": "Mount", "volumeDevices": "Device", "securityContext": "SecurityContext",
		},
		"values": {
			"name": "dns-label", "imagePullPolicy": {"Always", "IfNotPresent", "Never"},
			"terminationMessagePolicy": {"File", "FallbackToLogsOnError"},
			"restartPolicy": {"Always", "OnFailure", "Never"},
		},
		"unique": {"ports": "name", "volumeMounts": "mountPath"},
	},
	"ContainerPort": {"required": ["containerPort"], "values": {
		"name": "port-name", "containerPort": {"min": 1, "max": 65535}, "hostPort": {"min": 0, "max": 65535},
		"protocol": {"TCP", "UDP", "SCTP"},
	}},
	"Variable": {
		"required": ["name"],
		"at_most_one": ["value", "valueFrom"],
		"parts": {"valueFrom": "VariableSource"},
		"values": {"name": "variable-name"},
	},
	"VariableSource": {
		"one_of": ["configMapKeyRef", "secretKeyRef", "fieldRef", "resourceFieldRef", "fileKeyRef"],
		"parts": {
			"configMapKeyRef": "KeyReference", "secretKeyRef": "KeyReference",
			"fieldRef": "FieldReference", "resourceFieldRef": "ResourceReference",
		},
	},
	"KeyReference": {"required": ["name", "key"], "values": {"name": "subdomain", "key": "data-key"}},
	"FieldReference": {"required": ["fieldPath"], "values": {"fieldPath": "pod-field", "apiVersion": {"v1"}}},
	"ResourceReference": {"required": ["resource"], "values": {"resource": "resource-field", "divisor": "quantity"}},
	"Variables": {
		"one_of": ["configMapRef", "secretRef"],
		"parts": {"configMapRef": "Reference", "secretRef": "Reference"},
		"values": {"prefix": "variable-name"},
	},
	"Reference": {"required": ["name"], "values": {"name": "subdomain"}},
	"Resources": {"parts": {"requests": "Amounts", "limits": "Amounts"}},
	"Amounts": {"each_key": "resource-name", "each_value": "quantity"},
	"Probe": {"one_of": ["httpGet", "tcpSocket", "grpc", "exec"], "parts": _handlers, "values": {
		"initialDelaySeconds": _count, "timeoutSeconds": _count, "periodSeconds": _count,
		"successThreshold": _count, "failureThreshold": _count, "terminationGracePeriodSeconds": {"min": 1},
	}},
	"Lifecycle": {"parts": {"postStart": "Hook", "preStop": "Hook"}},
	"Hook": {"one_of": ["exec", "httpGet", "sleep", "tcpSocket"], "parts": _handlers},
	"Exec": {"required": ["command"]},
	"HTTPGet": {
		"required": ["port"],
		"parts": {"httpHeaders": "Header"},
		"values": {"port": "port-or-name", "scheme": {"HTTP", "HTTPS"}},
	},
	"Header": {"required": ["name"], "values": {"name": "header-name"}},
	"TCPSocket": {"required": ["port"], "values": {"port": "port-or-name"}},
	"GRPC": {"required": ["port"], "values": {"port": {"min": 1, "max": 65535}}},
	"Mount": {"required": ["name", "mountPath"], "at_most_one": ["subPath", "subPathExpr"], "values": {
		"subPath": "relative-path", "subPathExpr": "relative-path",
		"mountPropagation": {"None", "HostToContainer", "Bidirectional"},
		"recursiveReadOnly": {"Disabled", "IfPossible", "Enabled"},
	}},
	"Device": {"required": ["name", "devicePath"]},
	"SecurityContext": {
		"parts": {"seccompProfile": "Profile", "appArmorProfile": "Profile", "sysctls": "Named"},
		"values": {
			"runAsUser": _id, "runAsGroup": _id, "fsGroup": _id, "supplementalGroups": _id,
			"fsGroupChangePolicy": {"OnRootMismatch", "Always"}, "procMount": {"Default", "Unmasked"},
			"supplementalGroupsPolicy": {"Merge", "Strict"},
		},
		"unique": {"sysctls": "name"},
	},
	"Profile": {
		"required": ["type"],
		"values": {"type": {"RuntimeDefault", "Localhost", "Unconfined"}},
		"needed_with": {"localhostProfile": ["type", {"Localhost"}]},
		"only_with": {"localhostProfile": ["type", {"Localhost"}]},
	},
}
