# METADATA
# description: Rules across the fields of ConfigMap, Secret and claims.
package statute.input.builtin.relations.storage

import data.statute.input.builtin.field
import data.statute.input.model.quantity
import data.statute.lib.value

# METADATA
# description: Text and bytes share one set of keys.
keys_in_both(config) := [field.broken(["data", key], sprintf("%s is in binaryData too", [key]), "remove one of them") |
	some key, _ in value.map(config, "binaryData")
	key in object.keys(value.map(config, "data"))
]

# METADATA
# description: A ConfigMap holds 1 MiB. A character is at least a byte, and four of base64 are about three.
too_large(config) := [field.broken(["data"], "a ConfigMap may hold at most 1 MiB", "split it, or use a volume") |
	text := sum([count(written) | some written in value.map(config, "data"); is_string(written)])
	encoded := sum([count(trim_right(written, "=")) | some written in value.map(config, "binaryData"); is_string(written)])
	text + floor((encoded * 3) / 4) > 1048576
]

# A Secret of each type needs one key of each list.
_keys_by_type := {
	"kubernetes.io/tls": [["tls.crt"], ["tls.key"]],
	"kubernetes.io/basic-auth": [["username", "password"]],
	"kubernetes.io/ssh-auth": [["ssh-privatekey"]],
	"kubernetes.io/dockerconfigjson": [[".dockerconfigjson"]],
	"kubernetes.io/dockercfg": [[".dockercfg"]],
}

_account := ["metadata", "annotations", "kubernetes.io/service-account.name"]

# METADATA
# description: A Secret's type says what it must hold.
secret_keys(secret) := [field.needed(_account, "the Secret is a service account's token")] if {
	secret.type == "kubernetes.io/service-account-token"
	object.get(secret, _account, "") == ""
} else := [field.given(fault, [keys, field.text(secret, "data"), field.text(secret, "stringData")]) |
	keys := object.keys(value.map(secret, "data")) | object.keys(value.map(secret, "stringData"))
	some choices in _keys_by_type[secret.type]
	every choice in choices {
		not choice in keys
	}
	said := sprintf("a Secret of type %s needs the key %s", [secret.type, concat(" or ", choices)])
	fault := field.broken(["data", choices[0]], said, "add it under data or stringData")
]

# METADATA
# description: A volume for one Pod is for nothing else.
access_modes(spec) := [field.given(fault, spec.accessModes) |
	"ReadWriteOncePod" in value.list(spec, "accessModes")
	count({mode | some mode in spec.accessModes}) > 1
	fault := field.broken(["accessModes"], "ReadWriteOncePod may not be listed with another mode", "keep one of them")
]

# METADATA
# description: A volume has a size.
no_storage(capacity) := [field.broken(["storage"], "storage must be more than 0", "write a size, such as 10Gi") |
	quantity.thousandths(capacity.storage) == 0
]
