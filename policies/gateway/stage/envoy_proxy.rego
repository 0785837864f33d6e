package statute.gateway.stage.envoy_proxy

import data.statute.gateway.settings.called_backends
import data.statute.gateway.settings.proxy_settings

# METADATA
# description: Its faults, each with the `effect` that it has on traffic.
found contains object.union(fault, {"effect": effect}) if {
	some effect, list in {
		"no-gateway": (proxy_settings.invalid(input) | proxy_settings.broken_telemetry(input)),
		"no-backend-tls": {fault | fault := proxy_settings.client_certificate_fault(input)},
	}
	some fault in list
}

facts := called_backends.tls_uses(
	proxy_settings.backends(input),
	{"controllerName": name | some name in array.slice(data.params.gateway.envoyControllers, 0, 1)},
)
