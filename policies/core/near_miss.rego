# METADATA
# description: |
#   Finds the name that a reference was meant to have. A near miss makes an
#   error, so two names that people might well have chosen both are never one.
package statute.core.near_miss

import data.statute.lib.spelling

# METADATA
# description: |
#   The name of an object of the target's kind and namespace that differs by a typo. `known_words` are spelt
#   right, such as those of the referrer's own name: from a route `radarr`, `radarr` is no typo of `readarr`.
name(target, known_words) := min({[spelling.edits(target.name, other), other] |
	regex.match(`^[-.\w]+$`, target.name)
	some other in _candidates(target)
	is_typo(target.name, other, known_words)
})[1]

# METADATA
# description: The names of the target's kind and namespace that hold a variable, and could turn out to be its name.
with_variables(target) := {other |
	some other in _listed(target, "${")
	glob.match(regex.replace(other, `\$\{[^}]*\}|[^-.\w]`, "*"), null, target.name)
}

# METADATA
# description: The key under which a name is published. A typo leaves the digits, and names with a variable go apart.
key(kind, namespace, text) := concat("/", [kind, namespace, regex.replace(text, `(?s)^.*(\$\{).*$|\D`, "$1")])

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

_listed(target, text) := names if {
	names := data.facts["core.names"][key(target.kind, target.namespace, text)]
} else := []

# One pass of a regular expression over all names leaves few for `is_typo`, which is slow.
_candidates(target) := regex.find_n(_pattern(target.name), concat("\n", _listed(target, target.name)), -1)

# A typo changes only the separators, or else leaves the other words and one end of its own.
_pattern(text) := sprintf(`(?im)^(?:%s)$`, [concat("|", array.concat([respaced], retyped))]) if {
	parts := words(text)
	respaced := concat(`[-._]*`, split(_squeezed(text), ""))
	retyped := [concat(`[-._]`, array.flatten([array.slice(parts, 0, i), open, array.slice(parts, i + 1, count(parts))])) |
		some i, word in parts
		open := sprintf(`(?:%s[a-z\d]*|[a-z\d]*%s)`, [substring(word, 0, 1), substring(strings.reverse(word), 0, 1)])
	]
}

_squeezed(text) := concat("", words(text))

_digits(word) := regex.replace(word, `\D`, "")
