# METADATA
# description: A GatewayClass shows that a mesh is installed, even if no Gateway has that class.
package statute.gateway.stage.mesh_class

import data.statute.gateway.profile

facts contains {"index": "gateway.meshes", "key": "istio", "value": true} if {
	profile.table[profile.of_controller(input.spec.controllerName)].mesh
}
