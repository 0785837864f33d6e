# METADATA
# description: What rendered and deploys an object. It is undefined where the host does not say, as under conftest.
package statute.lib.origins

# METADATA
# description: The origin of the object with an id.
of(id) := data.facts["source.origins"][id][0]

# METADATA
# description: The subject's.
own := of(data.subject.id)
