# METADATA
# description: Tells a slip of the fingers from another word.
package statute.lib.spelling

# METADATA
# description: Whether at most two insertions, deletions or substitutions turn one word into the other.
within_two_edits(a, b) if {
	abs(count(a) - count(b)) <= 2
	edits(a, b) <= 2
}

# METADATA
# description: The candidates within two edits. Those leave a third of the word whole, which is quick to look for.
near(word, candidates) := {candidate |
	some candidate in {other | some third in _thirds(word); some other in candidates; contains(other, third)}
	within_two_edits(word, candidate)
}

_thirds(word) := [substring(word, 0, size), substring(word, size, size), substring(word, 2 * size, -1)] if {
	size := floor(count(word) / 3)
}

# METADATA
# description: The candidate that differs from the word only by case, else by the fewest edits, two at most.
nearest(word, candidates) := min({[edits(lower(word), lower(candidate)), candidate] |
	some candidate in candidates
	within_two_edits(lower(word), lower(candidate))
})[1]

# METADATA
# description: |
#   The edit distance, or 3 for anything above 2. Once what the words share at both
#   ends is gone, one edit must be at the start of what is left and the other at its end.
edits(a, b) := _edits_of_cores(core_a, core_b) if {
	head := _shared_head(a, b)
	rest_a := strings.reverse(substring(a, head, -1))
	rest_b := strings.reverse(substring(b, head, -1))
	tail := _shared_head(rest_a, rest_b)
	core_a := substring(rest_a, tail, -1)
	core_b := substring(rest_b, tail, -1)
}

_shared_head(a, b) := min({i |
	some i, letter in split(a, "")
	letter != substring(b, i, 1)
} | {count(a)})

_edits_of_cores(a, b) := longer if {
	longer := max([count(a), count(b)])
	longer <= 2
} else := 2 if {
	some [a_start, b_start] in _edit_widths
	some [a_end, b_end] in _edit_widths
	length := (count(a) - a_start) - a_end
	length >= 0
	length == (count(b) - b_start) - b_end
	substring(a, a_start, length) == substring(b, b_start, length)
} else := 3

# What a substitution, a deletion and an insertion take from each word.
_edit_widths := [[1, 1], [1, 0], [0, 1]]
