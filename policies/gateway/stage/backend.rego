package statute.gateway.stage.backend

import data.statute.gateway.model.condition
import data.statute.gateway.model.faults
import data.statute.gateway.settings.backend_settings

supersedes := {"readiness"}

# The controller really does swap the type and the reason.
status := {"conditions": [condition.fails("Invalid", "Accepted", "Backend objects are disabled")]} if {
	not data.params.gateway.backendAPI
} else := {"conditions": [condition.for_all("Invalid", "False", [faults.because(first, "Accepted")])]} if {
	first := min(backend_settings.invalid(input))
} else := {"conditions": [condition.holds("Accepted", "The Backend is accepted")]}

found contains fault if {
	data.params.gateway.backendAPI
	some fault in (backend_settings.invalid(input) | {fault | fault := backend_settings.tls_fault(input)})
}
