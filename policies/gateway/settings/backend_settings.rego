# METADATA
# description: What Envoy Gateway refuses in a Backend.
package statute.gateway.settings.backend_settings

import data.statute.core.reference
import data.statute.gateway.model.ca
import data.statute.gateway.profile
import data.statute.gateway.settings.checks
import data.statute.gateway.settings.material
import data.statute.lib.value

# METADATA
# description: The faults for which it is not accepted, each with the `reason` that its routes get.
invalid(obj) := checks.failed(obj, _values) | {fault |
	some [field, needs] in _contradictions(obj)
	fault := {
		"rule": "settings-invalid",
		"what": "bad-value",
		"reason": "InvalidBackendRef",
		"path": array.concat(["spec"], field),
		"needs": needs,
	}
}

_values := {
	"endpoints.*.fqdn.hostname": _domain,
	"endpoints.*.hostname": _domain,
	"endpoints.*.ip.address": {
		"check": "remote-address", "reason": "InvalidAddress",
		"needs": "an IP address outside the loopback range",
	},
}

_domain := {"check": "domain", "reason": "InvalidAddress", "needs": "a lower-case DNS name with at least one dot"}

_contradictions(obj) := ({[["endpoints"], "a type other than DynamicResolver"] |
	obj.spec.type == "DynamicResolver"
	obj.spec.endpoints[0]
} | {[["tls"], "caCertificateRefs, wellKnownCACertificates, insecureSkipVerify or a BackendTLSPolicy"] |
	is_object(obj.spec.tls)
	not _says_whom_to_trust(obj)
}) | {[["tls", "clientCertificateRef", "namespace"], "a Secret in the Backend's own namespace"] |
	obj.spec.tls.clientCertificateRef.namespace != obj.metadata.namespace
	is_string(obj.spec.tls.clientCertificateRef.namespace)
}

_says_whom_to_trust(obj) if _trusts_no_own_ca(obj.spec.tls)

_says_whom_to_trust(obj) if obj.spec.tls.caCertificateRefs[0]

_says_whom_to_trust(obj) if {
	sections := {claim.section | some claim in data.facts["gateway.tls_policies"][reference.to(obj).id]}
	sections != set()
	every port in {address.port | some endpoint in obj.spec.endpoints; some address in endpoint} {
		sections & {"", sprintf("%v", [port])} != set()
	}
}

_trusts_no_own_ca(tls) if tls.insecureSkipVerify == true

_trusts_no_own_ca(tls) if value.text(tls, "wellKnownCACertificates") != ""

# METADATA
# description: Why the proxy cannot speak TLS to it, although it is accepted.
tls_fault(obj) := fault if {
	value.list(obj.spec.tls, "caCertificateRefs") != []
	not _trusts_no_own_ca(obj.spec.tls)
	fault := ca.fault(obj.spec.tls, obj, ["spec", "tls"], profile.table.envoy)
} else := min(material.failed(obj, {"tls.clientCertificateRef": {"kind": "Secret"}})) if {
	invalid(obj) == set()
}
