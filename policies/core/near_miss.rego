# METADATA
# description: |
#   Finds the name that a reference was meant to have. A near miss makes an
#   error, so two names that people might well have chosen both are never one.
package statute.core.near_miss

import data.statute.lib.group
import data.statute.lib.spelling

# METADATA
# description: |
#   The name of an object of the target's kind and namespace that differs by a typo. `known_words` are spelt
#   right, such as those of the referrer's own name: from a route `radarr`, `radarr` is no typo of `readarr`.
name(target, known_words) := min({[spelling.edits(target.name, other), other] |
	index := _index(target.kind, target.namespace)
	some other in spelling.near(target.name, {other | some key in _keys(target.name); some other in index[key]})
	is_typo(target.name, other, known_words)
})[1]

# METADATA
# description: The names of the target's kind and namespace that hold a variable, and could turn out to be its name.
with_variables(target) := {other |
	some other in _index(target.kind, target.namespace)["${"]
	glob.match(regex.replace(other, `\$\{[^}]*\}|[^-.\w]`, "*"), null, target.name)
}

# METADATA
# description: The words of a name.
words(text) := regex.split(`[-._]`, lower(text))

# METADATA
# description: Whether two names differ only in case and separators, or by a typo in one word.
is_typo(written, other, known_words) if {
	written != other
	_squeezed(written) == _squeezed(other)
	regex.find_n(`\d+`, written, -1) == regex.find_n(`\d+`, other, -1)
} else if {
	[ours, theirs] := [words(written), words(other)]
	count(ours) == count(theirs)
	[[word, meant]] := [[word, theirs[i]] | some i, word in ours; word != theirs[i]]

	# web-1 and web-2 are siblings.
	_digits(word) == _digits(meant)
	_is_mistyped(word, meant, known_words)
}

_is_mistyped(word, meant, known_words) if {
	count(word) >= 3
	spelling.edits(word, meant) == 2
	sort(split(word, "")) == sort(split(meant, ""))
} else if {
	not word in known_words
	not {word, meant} in _lookalikes
	max([count(word), count(meant)]) >= _least_length(word, meant)
}

# The more is changed, the longer a word must be to remain itself: db-ro is not db-rw, nor api app.
_least_length(word, meant) := 3 if {
	spelling.edits(word, meant) == 1
	count(word) != count(meant)
} else := 4 if {
	spelling.edits(word, meant) == 1
} else := 7 if {
	spelling.edits(word, meant) == 2

	# Neither lidarr and radarr, nor internal and external.
	substring(word, 0, 1) == substring(meant, 0, 1)
}

_lookalikes := {{"grpc", "grpcs"}, {"http", "https"}, {"ldap", "ldaps"}, {"mssql", "mysql"}, {"mtls", "tls"}}

# This is built only once a reference misses, and then shared by all that miss in the namespace.
_index(kind, namespace) := group.by_key([[key, other] |
	some other in _names(kind, namespace)
	some key in _keys(other)
])

_names(kind, namespace) := {other | some other, _ in data.objects[kind][namespace]} | {other |
	some other in data.facts["core.generated_names"][concat("/", [kind, namespace])]
}

# Two names that `is_typo` accepts share a key: a typo leaves the other words, the digits, and one end of its own word.
_keys(text) := {"${"} if {
	contains(text, "${")
} else := {_squeezed(text)} | {[array.slice(parts, 0, i), _digits(word), end, array.slice(parts, i + 1, count(parts))] |
	parts := words(text)
	some i, word in parts
	some end in [substring(word, 0, 1), substring(strings.reverse(word), 0, 1)]
}

_squeezed(text) := concat("", words(text))

_digits(word) := regex.replace(word, `\D`, "")
