# METADATA
# description: The GatewayClass of the Gateway that is the input, and the profile that follows from it.
package statute.gateway.model.class

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.profile
import data.statute.lib.value

target := {"kind": "gateway.networking.k8s.io/GatewayClass", "namespace": "", "name": _name, "assumed": false}

default _name := ""

_name := value.text(input.spec, "gatewayClassName")

found := reference.resolve(target)

# METADATA
# description: What dependent statuses say of the controller, which is nothing if the class is not in the input.
# scope: document
default controller := {}

controller := {"controllerName": found.spec.controllerName}

profile_name := profile.of_controller(controller.controllerName) if {
	controller != {}
} else := object.get(profile.well_known_classes, _name, "standard")

behaviours := profile.table[profile_name]

# METADATA
# description: A fault, unverified if it is one controller's own and that controller was only guessed.
as_far_as_known(fault) := faults.on_assumed_class(fault) if {
	controller == {}
	fault.controller
} else := fault

not_found := object.union_n([fault, {"profile": profile_name}, _excuse(fault)]) if {
	reference.absent(target)
	fault := faults.not_found("class-not-found", target, ["spec", "gatewayClassName"])
}

# A controller's chart usually brings the class.
_excuse(fault) := {"unverified": "may-be-created"} if {
	fault.unverified == "not-in-input"
} else := {"unverified": "may-be-created"} if {
	behaviours.built_in_classes
	not data.params.cluster
} else := {}
