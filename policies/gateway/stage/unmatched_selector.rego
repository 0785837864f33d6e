# METADATA
# description: A Service that a route sends traffic to, and whose selector matches no Pod.
package statute.gateway.stage.unmatched_selector

# The workload pack would say the same of this Service.
supersedes := {"workload"}

# METADATA
# description: The first of those routes.
route := data.facts["gateway.unmatched_backends"][data.subject.id][0]
