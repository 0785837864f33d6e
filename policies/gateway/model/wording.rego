# METADATA
# description: Lets a status or a trace quote the words that a fault has in its rule.
package statute.gateway.model.wording

import data.statute.core.missing
import data.statute.core.reference
import data.statute.gateway.rules["backend-not-found"] as backend_not_found
import data.statute.gateway.rules["backend-port"] as backend_port
import data.statute.gateway.rules["backend-unsupported"] as backend_unsupported
import data.statute.gateway.rules["certificate-invalid"] as certificate_invalid
import data.statute.gateway.rules["certificate-not-found"] as certificate_not_found
import data.statute.gateway.rules["insecure-fallback"] as insecure_fallback
import data.statute.gateway.rules["invalid-parameters"] as invalid_parameters
import data.statute.gateway.rules["listener-conflict"] as listener_conflict
import data.statute.gateway.rules["listener-invalid"] as listener_invalid
import data.statute.gateway.rules["listenerset-not-allowed"] as listenerset_not_allowed
import data.statute.gateway.rules["no-address"] as no_address
import data.statute.gateway.rules["no-matching-hostname"] as no_matching_hostname
import data.statute.gateway.rules["no-matching-parent"] as no_matching_parent
import data.statute.gateway.rules["no-ready-endpoints"] as no_ready_endpoints
import data.statute.gateway.rules["not-allowed-by-listeners"] as not_allowed_by_listeners
import data.statute.gateway.rules["not-modelled"] as not_modelled
import data.statute.gateway.rules["parent-not-found"] as parent_not_found
import data.statute.gateway.rules["policy-conflict"] as policy_conflict
import data.statute.gateway.rules["policy-invalid"] as policy_invalid
import data.statute.gateway.rules["policy-overridden"] as policy_overridden
import data.statute.gateway.rules["policy-target-not-found"] as policy_target_not_found
import data.statute.gateway.rules["proxy-unavailable"] as proxy_unavailable
import data.statute.gateway.rules["ref-not-permitted"] as ref_not_permitted
import data.statute.gateway.rules["rule-invalid"] as rule_invalid
import data.statute.gateway.rules["settings-invalid"] as settings_invalid
import data.statute.gateway.rules["tls-overlap"] as tls_overlap
import data.statute.gateway.rules["unsupported-address"] as unsupported_address

# METADATA
# description: The message of any fault, even one that no rule reports on this object.
message(fault) := sprintf("%s: %s", [reference.label(fault.source), _own(fault.cause)]) if {
	fault.what == "inherited"
} else := _own(fault)

_own(fault) := missing.message(fault.target) if {
	fault.what == "missing"
} else := text(fault).message

# METADATA
# description: The `message` and `fix` of a fault that has a rule.
# scope: document
text(fault) := backend_not_found.text(fault) if fault.rule == "backend-not-found"

text(fault) := backend_port.text(fault) if fault.rule == "backend-port"

text(fault) := backend_unsupported.text(fault) if fault.rule == "backend-unsupported"

text(fault) := certificate_invalid.text(fault) if fault.rule == "certificate-invalid"

text(fault) := certificate_not_found.text(fault) if fault.rule == "certificate-not-found"

text(fault) := insecure_fallback.text(fault) if fault.rule == "insecure-fallback"

text(fault) := invalid_parameters.text(fault) if fault.rule == "invalid-parameters"

text(fault) := listener_conflict.text(fault) if fault.rule == "listener-conflict"

text(fault) := listener_invalid.text(fault) if fault.rule == "listener-invalid"

text(fault) := listenerset_not_allowed.text(fault) if fault.rule == "listenerset-not-allowed"

text(fault) := no_address.text(fault) if fault.rule == "no-address"

text(fault) := no_matching_hostname.text(fault) if fault.rule == "no-matching-hostname"

text(fault) := no_matching_parent.text(fault) if fault.rule == "no-matching-parent"

text(fault) := no_ready_endpoints.text(fault) if fault.rule == "no-ready-endpoints"

text(fault) := not_allowed_by_listeners.text(fault) if fault.rule == "not-allowed-by-listeners"

text(fault) := not_modelled.text(fault) if fault.rule == "not-modelled"

text(fault) := parent_not_found.text(fault) if fault.rule == "parent-not-found"

text(fault) := policy_conflict.text(fault) if fault.rule == "policy-conflict"

text(fault) := policy_invalid.text(fault) if fault.rule == "policy-invalid"

text(fault) := policy_overridden.text(fault) if fault.rule == "policy-overridden"

text(fault) := policy_target_not_found.text(fault) if fault.rule == "policy-target-not-found"

text(fault) := proxy_unavailable.text(fault) if fault.rule == "proxy-unavailable"

text(fault) := ref_not_permitted.text(fault) if fault.rule == "ref-not-permitted"

text(fault) := rule_invalid.text(fault) if fault.rule == "rule-invalid"

text(fault) := settings_invalid.text(fault) if fault.rule == "settings-invalid"

text(fault) := tls_overlap.text(fault) if fault.rule == "tls-overlap"

text(fault) := unsupported_address.text(fault) if fault.rule == "unsupported-address"
