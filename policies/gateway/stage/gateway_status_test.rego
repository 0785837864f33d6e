package statute.gateway.stage.gateway_status_test

import data.statute.gateway.model.fixtures_test as make

_edge := make.gateway([make.admitting({"from": "All"}), make.tcp])

_counts(routes) := [listener.attachedRoutes |
	some listener in make.status("Gateway", "edge", array.concat([make.envoy, _edge], routes)).listeners
]

_from(namespace, name) := make.with_metadata(make.attaching({"namespace": "shop"}), {
	"namespace": namespace,
	"name": name,
})

test_no_routes if _counts([]) == [0, 0]

test_namespaces_add_up if _counts([_from("shop", "a"), _from("shop", "b"), _from("blog", "a")]) == [3, 0]

test_equal_subtotals_both_count if _counts([_from("shop", "a"), _from("blog", "a")]) == [2, 0]
