# METADATA
# description: Fleet refuses a cluster-scoped object in a bundle that forces a namespace on all of its objects.
package statute.fleet.model.scope

import data.statute.core.reference
import data.statute.core.scope as kinds
import data.statute.fleet.model.plan
import data.statute.lib.value

# METADATA
# description: One such object of each kind in a variant, as in `ClusterRole viewer`.
refused(variant) := sort([concat(" ", [reference.short_kind(kind), name]) |
	some kind, name in value.map(variant, "forced")
	kinds.is_cluster_wide(kind)
])

# METADATA
# description: Those of all variants that have their namespace from the GitRepo.
refused_by_source contains one if {
	some variant in plan.variants
	not variant.namespace_path
	some one in refused(variant)
}
