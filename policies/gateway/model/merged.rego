# METADATA
# description: With mergeGateways, all Gateways of a class share one proxy, and so its ports.
package statute.gateway.model.merged

import data.statute.gateway.model.class
import data.statute.gateway.model.hostname
import data.statute.gateway.settings.proxy_settings

# METADATA
# description: The name of the class, if it merges the Gateway that is the input with others.
into := class.target.name if proxy_settings.of_class(class.found).spec.mergeGateways == true

# METADATA
# description: The key under which the listeners with a port and a protocol are published; `detail` narrows it.
key(class_name, listener, detail) := sprintf("%s %v %s %s", [class_name, listener.port, listener.protocol, detail])

# METADATA
# description: The oldest other Gateway's listener under such a key of an index.
other(index, at, gateway_id) := [found |
	some found in array.slice(data.facts[index][at], 0, 65)
	found.owner.id != gateway_id
][0]

# METADATA
# description: The listener of an older Gateway that has a listener's port, protocol and hostname.
holder(listener) := found if {
	found := data.facts["gateway.merged_hostnames"][key(into, listener, listener.hostname)][0]
	found.owner.id != data.subject.id
}

# METADATA
# description: A listener of another Gateway whose hostname overlaps that of a listener.
overlapping(listener) := [other(index, key(into, listener, name), data.subject.id) |
	some [index, name] in array.concat(
		[["gateway.merged_wildcards", listener.hostname]],
		[["gateway.merged_hostnames", wider] | some wider in wider_than(listener.hostname)],
	)
][0]

# METADATA
# description: The hostnames that cover one, no hostname included.
wider_than(name) := hostname.covering(name, true) | ({""} - {name})
