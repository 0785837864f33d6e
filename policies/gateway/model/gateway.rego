# METADATA
# description: The Gateway that is the input, apart from its listeners.
package statute.gateway.model.gateway

import data.statute.core.reference
import data.statute.gateway.model.ca
import data.statute.gateway.model.certificate
import data.statute.gateway.model.class
import data.statute.gateway.model.faults
import data.statute.gateway.settings.proxy_settings

_parameters := reference.target(input.spec.infrastructure.parametersRef, input, "/")

_parameters_path := ["spec", "infrastructure", "parametersRef"]

# METADATA
# description: |
#   The EnvoyProxy in effect: the Gateway's own, else its class's.
envoy_proxy := found if {
	class.behaviours.envoy_apis
	_parameters.kind == class.behaviours.parameters_kind
	found := reference.resolve(_parameters)
} else := proxy_settings.of_class(class.found)

_bad_parameters := {
	"rule": "invalid-parameters",
	"what": "wrong-kind",
	"path": array.concat(_parameters_path, ["kind"]),
	"controller": class.behaviours.title,
	"target": _parameters,
	"wanted": class.behaviours.parameters_kind,
} if {
	not class.behaviours.parameters_kind in {"", _parameters.kind}
	_parameters
} else := faults.not_found("invalid-parameters", _parameters, array.concat(_parameters_path, ["name"])) if {
	faults.is_missing(_parameters)
} else := faults.inherited(envoy_proxy, min(proxy_settings.invalid(envoy_proxy)), _parameters_path)

# METADATA
# description: Why the controller rejects the whole Gateway, which then has no listeners.
rejection := faults.because(_bad_parameters, "InvalidParameters") if {
	class.behaviours.bad_parameters_reject
	_bad_parameters
} else := _unsupported_addresses[0]

# METADATA
# description: Why the Gateway is not accepted, whatever its listeners are like.
refusal := rejection if {
	rejection
} else := faults.because(_bad_parameters, "InvalidParameters") if {
	_bad_parameters
} else := faults.because(fault, "InvalidParameters") if {
	fault := faults.inherited(envoy_proxy, min(proxy_settings.broken_telemetry(envoy_proxy)), _parameters_path)
}

_unsupported_addresses := [fault |
	class.behaviours.address_types != set()
	some i, address in input.spec.addresses
	not object.get(address, "type", "IPAddress") in class.behaviours.address_types

	fault := {
		"rule": "unsupported-address",
		"what": "address-type",
		"reason": "UnsupportedAddress",
		"path": ["spec", "addresses", i, "type"],
		"key": address.type,
		"controller": class.behaviours.title,
	}
]

# Client validations by port, with the one for all other ports under "default".
_validations contains {"port": "default", "written": written, "path": path} if {
	written := input.spec.tls.frontend.default.validation
	path := ["spec", "tls", "frontend", "default", "validation"]
}

_validations contains {"port": entry.port, "written": entry.tls.validation, "path": path} if {
	some i, entry in input.spec.tls.frontend.perPort
	path := ["spec", "tls", "frontend", "perPort", i, "tls", "validation"]
}

_validation_fault(validation) := ca.client_fault(validation.written, input, validation.path, class.behaviours)

validation_faults contains _validation_fault(validation) if some validation in _validations

# METADATA
# description: Why clients' certificates cannot be checked on a port.
port_validation_fault(port) := min({_validation_fault(validation) |
	some validation in _validations
	validation.port == _validation_key(port)
})

_validation_key(port) := port if {
	input.spec.tls.frontend.perPort[_].port == port
} else := "default"

client_certificate_fault := certificate.client_fault(
	reference.target(input.spec.tls.backend.clientCertificateRef, input, "/Secret"),
	["spec", "tls", "backend", "clientCertificateRef"],
)

insecure_fallbacks contains fault if {
	some validation in _validations
	validation.written.mode == "AllowInsecureFallback"
	not _validation_fault(validation)

	fault := {"rule": "insecure-fallback", "path": array.concat(validation.path, ["mode"]), "key": validation.port}
}

found contains class.not_found

found contains class.as_far_as_known(refusal)

found contains class.as_far_as_known(fault) if {
	not rejection
	some fault in (validation_faults | insecure_fallbacks)
}

found contains client_certificate_fault if not rejection
