# METADATA
# description: How controllers differ. Every profile has the keys of the standard one, which explains them.
package statute.gateway.profile

import data.statute.gateway.profile.envoy
import data.statute.gateway.profile.istio
import data.statute.gateway.profile.standard

# METADATA
# description: The behaviours of each profile, by its name.
table := {
	"envoy": envoy.behaviours,
	"istio": istio.behaviours,
	"istio-east-west": istio.east_west,
	"istio-mesh": istio.mesh,
	"istio-remote": istio.remote,
	"istio-waypoint": istio.waypoint,
	"standard": standard.behaviours,
}

# METADATA
# description: The name of the profile for a GatewayClass's controllerName.
of_controller(name) := "envoy" if {
	name in data.params.gateway.envoyControllers
} else := object.get(_controllers, [name], "standard")

_controllers := {
	"istio.io/eastwest-controller": "istio-east-west",
	"istio.io/gateway-controller": "istio",
	"istio.io/mesh-controller": "istio-waypoint",
	"istio.io/unmanaged-gateway": "istio-remote",
}

# METADATA
# description: The profile to assume for a GatewayClass that is not in the input, by the class's name.
well_known_classes := {
	"eg": "envoy",
	"envoy-gateway": "envoy",
	"istio": "istio",
	"istio-east-west": "istio-east-west",
	"istio-remote": "istio-remote",
	"istio-waypoint": "istio-waypoint",
}
