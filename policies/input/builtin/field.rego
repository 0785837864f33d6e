# METADATA
# description: Reads fields as the server's Go types hold them, and makes faults about them.
package statute.input.builtin.field

import data.statute.lib.value

# METADATA
# description: Whether a field holds something. Go cannot tell an empty string or list from an absent one.
is_given(node, key) if {
	written := node[key]
	not written in {null, "", []}
}

# METADATA
# description: The keys whose fields hold something.
those_set(node, keys) := [key | some key in keys; is_given(node, key)]

# METADATA
# description: The string at a key, else an empty one.
text(node, key) := value.text(node, key)

# METADATA
# description: The value at a key, else the default that the server gives it.
or_default(node, key, fallback) := node[key] if {
	is_given(node, key)
} else := fallback

# METADATA
# description: A required field is missing.
missing(path) := {"problem": "missing", "path": path}

# METADATA
# description: A field is missing that is required for a reason, such as "type is Localhost".
needed(path, reason) := {"problem": "missing", "path": path, "because": reason}

# METADATA
# description: Some other rule is broken.
broken(path, said, fix) := {"problem": "rule", "path": path, "said": said, "fix": fix}

# METADATA
# description: A fault that also depends on other values, and is none if one of those is not known yet.
given(fault, compared) := object.union(fault, {"compared": compared})

# METADATA
# description: A fault for each of some [path, value] pairs whose value an earlier one has.
repeats(pairs, by) := [_repeated(path, by) |
	ordered := sort([[identity, i, path] | some i, [path, identity] in pairs])
	some i, [identity, _, path] in ordered
	identity == ordered[i - 1][0]
]

_repeated(path, by) := {"problem": "repeated", "path": path, "by": by}
