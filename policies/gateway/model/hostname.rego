# METADATA
# description: Hostnames and wildcards. The empty string stands for any hostname.
package statute.gateway.model.hostname

# METADATA
# description: Whether a wildcard covers a longer name, at any depth; *.a.com does not cover a.com.
covers(wildcard, name) if {
	suffix := _suffix(wildcard)
	endswith(name, suffix)
	name != suffix
}

_suffix(wildcard) := substring(wildcard, 1, -1) if startswith(wildcard, "*")

# METADATA
# description: The hostnames that a route with those hostnames serves on a listener.
effective(hostnames, listener) := {listener.hostname} if {
	hostnames == []
} else := {name |
	some name in hostnames
	endswith(name, suffix)
	object.get(on_port, name, own) == own
} if {
	# A fast path for the usual case of the next.
	data.params.gateway.fastPaths
	[suffix, own] := _open_end(listener)
	not strings.any_prefix_match(hostnames, "*")
	on_port := listener.hostnames_on_port
} else := {name |
	some wanted in hostnames
	name := _narrower(wanted, listener.hostname)
	not _taken(name, listener)
}

_open_end(listener) := ["", [listener.key]] if listener.hostname == ""

_open_end(listener) := [_suffix(listener.hostname), [listener.key]]

_narrower(wanted, offered) := wanted if {
	covers(offered, wanted)
} else := wanted if {
	offered in {"", wanted}
} else := offered if {
	covers(wanted, offered)
}

# Envoy Gateway leaves a name to the listener on the same port that has exactly that name.
_taken(name, listener) if {
	holders := listener.hostnames_on_port[name]
	holders != [listener.key]
}

# METADATA
# description: The wildcards that cover a name; `shallow` ones cover exactly one label, and never a wildcard.
covering(name, shallow) := {concat(".", array.concat(["*"], array.slice(labels, depth, count(labels)))) |
	labels := split(name, ".")
	some depth, _ in labels
	depth > 0
	_reaches(shallow, depth, labels[0])
} - {name}

_reaches(false, _, _)

_reaches(true, 1, first) if first != "*"
