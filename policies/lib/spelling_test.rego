package statute.lib.spelling_test

import data.statute.lib.spelling

test_close_words[word] if {
	some word in ["checkout", "chekout", "checkuot", "xcheckoutx", "heckou", "chackoup", "checkouts", "chechéout"]
	spelling.within_two_edits("checkout", word)
	spelling.within_two_edits(word, "checkout")
}

test_distant_words[word] if {
	some word in ["", "check", "xhxckoux", "checkout-v2", "tuokcehc", "hceckotu"]
	not spelling.within_two_edits("checkout", word)
	not spelling.within_two_edits(word, "checkout")
}

_words contains concat("", [a, b, c, d, e]) if {
	some a in ["", "a", "é"]
	some b in ["", "ab", "ba"]
	some c in ["", "c"]
	some d in ["", "a", "dd"]
	some e in ["", "e"]
}

_finds_all_near(word) if {
	spelling.near(word, _words) == {other | some other in _words; spelling.within_two_edits(word, other)}
}

test_near_passes_over_nothing_close_to_a_short_word[word] if {
	some word in ["", "a", "ab"]
	_finds_all_near(word)
}

test_near_passes_over_nothing_close_to_three_letters if _finds_all_near("éab")

test_near_passes_over_nothing_close_to_four_letters if _finds_all_near("abca")

test_near_passes_over_nothing_close_to_six_letters if _finds_all_near("ébacae")

test_near_passes_over_nothing_close_to_seven_letters if _finds_all_near("aabcdde")

test_nearest_takes_the_fewest_edits if spelling.nearest("hostname", ["hostnamess", "hostnames", "rules"]) == "hostnames"

test_nearest_ignores_case if spelling.nearest("httproute", ["HTTPRoute", "httproutes"]) == "HTTPRoute"

test_nothing_is_near if not spelling.nearest("port", ["hostnames"])
