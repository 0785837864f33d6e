# METADATA
# description: Evaluates the cluster's own object for a machine as it would Azure's description.
package statute.bmc.stage.in_cluster

import data.statute.bmc.stage.machine

supersedes := {"readiness"}

status := machine.status

facts := machine.facts

glance := machine.glance
