package statute.input.builtin.types.storage

_access_modes := {"ReadWriteOnce", "ReadOnlyMany", "ReadWriteMany", "ReadWriteOncePod"}

_volume_modes := {"Filesystem", "Block"}

# METADATA
# description: ConfigMap, Secret, claims and volumes.
rows := {
	"ConfigMap": {"parts": {"metadata": "Meta", "data": "Text", "binaryData": "Bytes"}},
	"Secret": {"parts": {"metadata": "Meta", "stringData": "Text", "data": "Bytes"}},
	"Text": {"each_key": "data-key"},
	"Bytes": {"each_key": "data-key", "each_value": "base64"},
	"Claim": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "ClaimSpec"}},
	"ClaimSpec": {
		"required": ["accessModes", "resources"],
		"parts": {
			"resources": "ClaimResources", "selector": "Selector",
			"dataSourceRef": "TypedReference",
		},
		"values": {"accessModes": _access_modes, "volumeMode": _volume_modes, "storageClassName": "subdomain"},
	},
	"ClaimResources": {"required": ["requests"], "parts": {"requests": "Capacity"}},
	"Capacity": {"required": ["storage"], "values": {"storage": "quantity"}},
	"PersistentVolume": {"required": ["spec"], "parts": {"metadata": "Meta", "spec": "PersistentVolumeSpec"}},
	"PersistentVolumeSpec": {
		"required": ["accessModes", "capacity"],
		"parts": {"capacity": "Capacity", "hostPath": "HostPath", "nfs": "NFS", "csi": "CSI"},
		"values": {
			"accessModes": _access_modes, "volumeMode": _volume_modes, "storageClassName": "subdomain",
			"persistentVolumeReclaimPolicy": {"Retain", "Delete", "Recycle"},
		},
	},
	"StorageClass": {"required": ["provisioner"], "parts": {"metadata": "Meta"}, "values": {
		"reclaimPolicy": {"Retain", "Delete"},
		"volumeBindingMode": {"Immediate", "WaitForFirstConsumer"},
	}},
}
