# METADATA
# description: Lets an HTTPRoute find the GRPCRoutes that name one of its hostnames.
package statute.gateway.stage.grpc_hostname

import data.statute.core.reference

facts contains {"index": "gateway.grpc_hostnames", "key": name, "value": reference.related(data.subject)} if {
	some name in input.spec.hostnames
	is_string(name)
}
