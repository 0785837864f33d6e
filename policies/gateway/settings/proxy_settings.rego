# METADATA
# description: What Envoy Gateway refuses in an EnvoyProxy.
package statute.gateway.settings.proxy_settings

import data.statute.core.reference
import data.statute.gateway.profile
import data.statute.gateway.settings.called_backends
import data.statute.gateway.settings.checks
import data.statute.gateway.settings.material
import data.statute.gateway.settings.rows

# METADATA
# description: The EnvoyProxy that a GatewayClass of Envoy Gateway's names, as a target.
named_by(gateway_class) := named if {
	profile.of_controller(gateway_class.spec.controllerName) == "envoy"
	named := reference.target(gateway_class.spec.parametersRef, gateway_class, "/")
	named.kind == "gateway.envoyproxy.io/EnvoyProxy"
}

# METADATA
# description: That EnvoyProxy.
of_class(gateway_class) := reference.resolve(named_by(gateway_class))

# METADATA
# description: The faults for which it rejects the Gateways, and the class, that have an EnvoyProxy.
invalid(obj) := {fault | some fault in checks.failed(obj, _values); not _is_switched_off(obj, fault.path)} | {fault |
	obj.spec.mergeGateways == true
	is_object(obj.spec.mergeBackends)
	fault := {
		"rule": "settings-invalid",
		"what": "bad-value",
		"path": ["spec", "mergeBackends"],
		"needs": "mergeGateways to be off",
	}
}

_is_switched_off(obj, path) if {
	path[2] == "accessLog"
	obj.spec.telemetry.accessLog.disable == true
}

_values := {
	"filterOrder": {"check": "acyclic", "needs": "an order without a cycle"},
	"provider": rows.one_of({"Host": "host"}),
	"provider.kubernetes.envoyService.loadBalancerIP": {
		"check": "matches", "pattern": `^\d+(\.\d+){3}$`,
		"needs": "an IPv4 address",
	},
	"provider.kubernetes.envoyService.loadBalancerSourceRanges.*": rows.cidr,
	"telemetry.accessLog.settings.*.format": rows.one_of({"Text": "text"}),
	"telemetry.accessLog.settings.*.sinks.*": rows.one_of({"File": "file", "OpenTelemetry": "openTelemetry"}),
	"telemetry.metrics.sinks.*": rows.one_of({"OpenTelemetry": "openTelemetry"}),
}

# METADATA
# description: The uses of the backends to which it sends logs, traces and metrics. They need no grant.
backends(obj) := [object.union(use, {"referrer": _beside(use.ref, obj)}) |
	some use in called_backends.uses(obj, _backends)
	not _is_switched_off(obj, use.path)
]

_beside(ref, obj) := {"apiVersion": obj.apiVersion, "kind": obj.kind, "metadata": {"namespace": namespace}} if {
	namespace := reference.target(ref, obj, "/Service").namespace
}

_backends := {
	"telemetry.accessLog.settings.*.sinks.*.als": true,
	"telemetry.accessLog.settings.*.sinks.*.openTelemetry": true,
	"telemetry.metrics.sinks.*.openTelemetry": true,
	"telemetry.tracing.provider": true,
}

# METADATA
# description: Their faults, for which a Gateway is not accepted although it keeps its listeners.
broken_telemetry(obj) := {called_backends.fault(use) | some use in backends(obj)}

# METADATA
# description: What is wrong with the certificate that its proxies show to backends.
client_certificate_fault(obj) := min(material.failed(obj, _client_certificate))

_client_certificate := {"backendTLS.clientCertificateRef": {"kind": "Secret", "local": true}}
