package statute.net

stages := [
	{"name": "tag", "repairs": true, "kinds": ["net.example/Route"]},
	{"name": "route", "kinds": ["net.example/Route"], "must": "status"},
	{"name": "sample", "kinds": ["net:sample"]},
	{"name": "service", "needs": ["route"], "kinds": ["net.example/Service"]},
	{"name": "site", "needs": ["sample"], "keys_of": "net.sites"},
	{"name": "secure", "needs": ["route"], "kinds": ["net.example/*"], "named_in": "net.secure"},
]

triggers := ["net.example/Route", "net:sample"]

cluster_scoped := ["net.example/GatewayClass"]

parameters := {"capacity": {"description": "How many routes a Service may have.", "type": "integer", "default": 2}}

recognised contains {"kind": "net:sample", "path": ["samples", i]} if {
	some i
	input.samples[i].site
}
