# METADATA
# description: |
#   Checks the Secrets and ConfigMaps that settings name. A row gives the usual `kind`,
#   the `keys` that may hold the material, and perhaps what its `content` must be.
package statute.gateway.settings.material

import data.statute.core.reference
import data.statute.gateway.model.ca
import data.statute.gateway.model.faults
import data.statute.gateway.model.grants
import data.statute.gateway.model.pem
import data.statute.gateway.model.secret
import data.statute.gateway.settings.fields

# METADATA
# description: The faults of an object's references that a table has rows for.
failed(obj, table) := {_fault(obj, field) | some field in fields.in_table(obj, table); is_object(field.value)}

# METADATA
# description: What a field with such a row names.
target(obj, field) := ca.target(object.union({"kind": field.row.kind}, written), obj) if {
	written := {key: text | some key, text in field.value; text != null}
}

_fault(obj, field) := _of(obj, field, {"what": "other-namespace"}) if {
	field.row.local
	target(obj, field).namespace != obj.metadata.namespace
} else := grants.fault(obj, target(obj, field), field.path) if {
	not grants.allow(obj, target(obj, field))
} else := faults.not_found("settings-invalid", target(obj, field), array.concat(field.path, ["name"])) if {
	faults.is_missing(target(obj, field))
} else := _of(obj, field, defect) if {
	target(obj, field).kind in {"/ConfigMap", "/Secret"}
	found := reference.resolve(target(obj, field))
	not secret.unreadable(found)
	defect := _defect(found, field.row)
}

_of(obj, field, defect) := object.union(defect, {
	"rule": "settings-invalid",
	"path": array.concat(field.path, ["name"]),
	"key": named.id,
	"related": [reference.related(named)],
	"target": named,
}) if {
	named := target(obj, field)
}

_defect(found, row) := {"what": "no-key", "secret_key": row.keys[0]} if {
	not secret.first_key(found, row.keys)
} else := {"what": "bad-content", "secret_key": key, "needs": _needs[row.content]} if {
	key := secret.first_key(found, row.keys)
	not _holds(row.content, secret.content(found, key))
}

_needs := {
	"certificate": "a PEM certificate that is valid now",
	"crl": "a PEM revocation list that has not expired",
	"htpasswd": "lines of USER:{SHA}HASH, as `htpasswd -s` writes them",
	"text": "some text",
}

_holds("text", text) if text != ""

_holds("certificate", text) if pem.has_current_certificate(text)

_holds("crl", text) if pem.has_current_crl(text)

_holds("htpasswd", text) if {
	text != ""
	every line in split(text, "\n") {
		regex.match(`^([^:]*:\{SHA\}[A-Za-z0-9+/]{27}=)?$`, trim_space(line))
	}
}
