# METADATA
# description: The certificates that a listener of the Gateway that is the input presents, or the Gateway itself.
package statute.gateway.model.certificate

import data.statute.core.generated
import data.statute.core.reference
import data.statute.gateway.model.class
import data.statute.gateway.model.faults
import data.statute.gateway.model.grants
import data.statute.gateway.model.issuer
import data.statute.gateway.model.kinds
import data.statute.gateway.model.pem
import data.statute.gateway.model.secret
import data.statute.lib.value

# METADATA
# description: |
#   A verdict on each certificateRef at a path. It has a `fault`, a `note` that leaves the certificate in use,
#   or neither; and the `algorithm`, `sans` and `names` of one in use, as far as they can be seen.
examine(refs, owner, path) := [_unless_repeated(verdicts, i) | some i, _ in verdicts] if {
	verdicts := [object.union(_verdict(named, owner, at), {"named": named, "path": at}) |
		some i, ref in refs
		named := reference.target(ref, owner, "/Secret")
		at := array.concat(path, [i])
	]
}

_verdict(named, owner, path) := {"fault": fault} if {
	fault := _reference_fault(named, owner, path, "InvalidCertificateRef")
} else := object.union(_unseen, {"sans": _requested_names(named)}) if {
	not reference.resolve(named)
} else := object.union(_unseen, {"note": object.union(_invalid(named, path, "sds"), {"rule": "not-modelled"})}) if {
	reference.resolve(named).type == "gateway.envoyproxy.io/sds"
} else := {"fault": faults.because(fault, "InvalidCertificateRef")} if {
	fault := _refusal(named, path)
} else := object.union(_seen(reference.resolve(named)), {"note": note | note := _note(named, path)})

_unseen := {"algorithm": 0, "sans": set(), "names": set()}

_requested_names(named) := {name |
	some maker in generated.by(named)
	some name in reference.resolve(maker).spec.dnsNames
	is_string(name)
}

_seen(found) := _unseen if {
	secret.unreadable(found)
} else := {"algorithm": leaf.PublicKeyAlgorithm, "sans": sans, "names": _names(leaf, sans)} if {
	leaf := _chain(found)[0]
	sans := {name | some name in value.list(leaf, "DNSNames")}
}

_names(leaf, sans) := {leaf.Subject.CommonName} if {
	sans == set()
} else := sans

_reference_fault(named, owner, path, reason) := faults.because(fault, reason) if {
	named.kind != "/Secret"
	fault := object.union(_invalid(named, path, "not-a-secret"), kinds.leeway(named.kind, class.behaviours))
} else := grants.fault(owner, named, path) if {
	not grants.allow(owner, named)
} else := object.union(fault, {"reason": reason, "skipped_by_issuer": _is_skipped(named, owner)}) if {
	faults.is_missing(named)
	not issuer.will_create(named, owner)
	fault := faults.not_found("certificate-not-found", named, array.concat(path, ["name"]))
}

_is_skipped(named, owner) if {
	issuer.is_asked_for(named, owner)
	some listener in owner.spec.listeners
	value.text(listener, "hostname") == ""
	listener.tls.certificateRefs[_].name == named.name
} else := false

_invalid(named, path, what) := {
	"rule": "certificate-invalid",
	"what": what,
	"path": array.concat(path, ["name"]),
	"key": reference.id(named),
	"related": [reference.related(named)],
	"target": named,
}

_refusal(named, path) := object.union(_invalid(named, path, "wrong-type"), {"controller": class.behaviours.title}) if {
	class.behaviours.secret_type == "required"
	_has_another_type(reference.resolve(named))
} else := object.union(_invalid(named, path, defect.what), defect) if {
	defect := _defect(reference.resolve(named))
}

# What the controller may serve all the same.
_note(named, path) := object.union(_invalid(named, path, defect.what), defect) if {
	defect := _date_defect(reference.resolve(named))
} else := object.union(_invalid(named, path, "wrong-type"), {"unverified": "controller-specific"}) if {
	class.behaviours.secret_type == "usual"
	_has_another_type(reference.resolve(named))
}

_has_another_type(found) if {
	value.text(found, "type") != "kubernetes.io/tls"
	not startswith(value.text(found, "type"), "ENC[")
}

_defect(found) := {"what": "no-certificate", "secret_key": _pair(found).chain} if {
	not secret.unreadable(found)
	not _chain(found)
} else := _date_defect(found) if {
	class.behaviours.checks_dates
	_date_defect(found)
} else := {"what": "no-key", "secret_key": _pair(found).key} if {
	not secret.unreadable(found)
	not pem.has_key_of(secret.content(found, _pair(found).key), secret.content(found, _pair(found).chain))
}

_date_defect(found) := {"what": "expired", "date": expiry} if {
	expiry := min({link.NotAfter | some link in _chain(found)})
	expiry < data.params.now
} else := {"what": "not-yet-valid", "date": start} if {
	start := max({link.NotBefore | some link in _chain(found)})
	start > data.params.now
}

_pair(found) := present[0] if {
	present := [pair | some pair in class.behaviours.pair_keys; pair.chain in secret.keys(found)]
	present != []
} else := {"chain": "tls.crt", "key": "tls.key"}

_chain(found) := pem.chain(secret.content(found, _pair(found).chain))

# Envoy cannot choose between two certificates of one algorithm for one name.
_unless_repeated(verdicts, i) := {"fault": fault} if {
	class.behaviours.distinct_certificates
	earlier := min({j | some j in _alike(verdicts, i); _alike(verdicts, j) == set()})
	fault := object.union(_invalid(verdicts[i].named, verdicts[i].path, "repeated"), {
		"reason": "InvalidCertificateRef",
		"controller": class.behaviours.title,
		"earlier": verdicts[earlier].named,
	})
} else := verdicts[i]

_alike(verdicts, i) := {j |
	some j, earlier in array.slice(verdicts, 0, i)
	earlier.algorithm == verdicts[i].algorithm
	earlier.names & verdicts[i].names != set()
}

# METADATA
# description: What is wrong with the client certificate that the Gateway shows to its backends.
client_fault(named, path) := fault if {
	fault := _reference_fault(named, input, path, "InvalidClientCertificateRef")
} else := object.union_n([_invalid(named, path, defect.what), defect, {"reason": "InvalidClientCertificateRef"}]) if {
	defect := _client_defect(reference.resolve(named))
}

_client_defect(found) := {"what": "lacks-keys", "lacking": lacking} if {
	not secret.is_placeholder(found)
	lacking := {key | some key in _pair(found)} - secret.keys(found)
	lacking != set()
} else := _defect(found) if {
	class.behaviours.parses_client_certificate
}
