package statute.core.near_miss_test

import data.statute.core.near_miss

_meant(written, present, known_words) := name if {
	facts := {"core.names": {near_miss.key("/Service", "shop", present): ["other", present]}}
	target := {"kind": "/Service", "namespace": "shop", "name": written}
	name := near_miss.name(target, known_words) with data.facts as facts
}

test_typos if {
	every pair in [
		["wbe", "web"], ["ewb", "web"], ["ap", "api"], ["shop-aip", "shop-api"], ["shopapi", "shop-api"],
		["chekot", "checkout"], ["heckout", "checkout"], ["Shop_web", "shop-web"], ["db-secret", "db-secrets"],
		["preview-12-wbe", "preview-12-web"], ["cary", "cart"],
	] {
		_meant(pair[0], pair[1], []) == pair[1]
	}
}

test_other_names if {
	every pair in [
		["web-1", "web-2"], ["web", "web2"], ["web-a", "web-b"], ["web-1-1", "web-11"], ["api", "ui"], ["api", "app"],
		["db-ro", "db-rw"], ["db-r", "db-rw"], ["radarr", "lidarr"], ["internal", "external"], ["ingress", "egress"],
		["edge-http", "edge-https"], ["web-east", "web-west"],
	] {
		not _meant(pair[0], pair[1], [])
	}
}

test_word_that_the_referrer_has_too if {
	_meant("radarr-secret", "readarr-secret", [])
	not _meant("radarr-secret", "readarr-secret", ["media", "radarr"])
}
