# METADATA
# description: The check of caCertificateRefs.
package statute.gateway.model.ca

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.model.grants
import data.statute.gateway.model.kinds
import data.statute.gateway.model.pem
import data.statute.gateway.model.secret
import data.statute.lib.value

_kinds := {
	"ConfigMap": "/ConfigMap",
	"Secret": "/Secret",
	"ClusterTrustBundle": "certificates.k8s.io/ClusterTrustBundle",
}

# METADATA
# description: |
#   The first failure among the caCertificateRefs of the settings at a path; undefined if they pass.
#   It is `fatal` unless the controller goes on with the others.
fault(holder, referrer, path, behaviours) := object.union(found[0], {"fatal": fatal}) if {
	refs := value.list(holder, "caCertificateRefs")
	found := [failure |
		some i, ref in refs
		failure := _failure(target(ref, referrer), referrer, array.concat(path, ["caCertificateRefs", i]), behaviours)
	]
	found != []
	fatal := [behaviours.one_good_ca_is_enough, count(found) < count(refs)] != [true, true]
} else := {
	"rule": "certificate-invalid",
	"what": "no-ca-kind",
	"reason": "InvalidCACertificateKind",
	"path": array.concat(path, ["caCertificateRefs"]),
	"compared": [ref.kind | some ref in holder.caCertificateRefs],
	"fatal": true,
} if {
	every ref in value.list(holder, "caCertificateRefs") {
		not target(ref, referrer).kind in _kinds
	}
}

# METADATA
# description: The same for the CAs with which a Gateway checks its clients, of which some controllers ask more.
client_fault(holder, referrer, path, behaviours) := {
	"rule": "certificate-invalid",
	"what": "too-many-cas",
	"reason": "InvalidCACertificateRef",
	"path": array.concat(path, ["caCertificateRefs"]),
	"controller": behaviours.title,
	"fatal": true,
} if {
	count(value.list(holder, "caCertificateRefs")) > behaviours.most_client_cas
} else := found if {
	found := fault(holder, referrer, path, behaviours)
} else := [object.union(_invalid(named, at, "ca-not-pem"), {"controller": behaviours.title, "fatal": true}) |
	behaviours.parses_client_ca
	some i, ref in holder.caCertificateRefs
	named := target(ref, referrer)
	found := reference.resolve(named)
	not secret.unreadable(found)
	text := secret.content(found, secret.first_key(found, behaviours.ca_keys[named.kind]))
	not pem.chain(text)
	at := array.concat(path, ["caCertificateRefs", i])
][0]

# METADATA
# description: The target of a reference to trusted material, which the controller knows by kind alone.
target(ref, referrer) := reference.target(object.remove(ref, ["group"]), referrer, _kinds[kind]) if {
	kind := {true: "Secret", false: value.text(ref, "kind")}[value.text(ref, "kind") == ""]
	_kinds[kind]
} else := reference.target(ref, referrer, "/Secret")

_failure(named, referrer, path, behaviours) := grants.fault(referrer, named, path) if {
	not grants.allow(referrer, named)
} else := faults.because(found, "InvalidCACertificateKind") if {
	not named.kind in _kinds
	not behaviours.skips_other_ca_kinds
	found := object.union(_invalid(named, path, "ca-kind"), kinds.leeway(named.kind, behaviours))
} else := faults.because(found, "InvalidCACertificateRef") if {
	named.kind in _kinds
	faults.is_missing(named)
	found := faults.not_found("certificate-not-found", named, array.concat(path, ["name"]))
} else := _invalid(named, path, "no-ca-key") if {
	wanted := behaviours.ca_keys[named.kind]
	found := reference.resolve(named)
	not secret.first_key(found, wanted)
	not secret.is_placeholder(found)
}

_invalid(named, path, what) := {
	"rule": "certificate-invalid",
	"what": what,
	"reason": "InvalidCACertificateRef",
	"path": array.concat(path, ["name"]),
	"key": reference.id(named),
	"related": [reference.related(named)],
	"target": named,
}
