package statute.gateway.stage.service

import data.statute.core.pods
import data.statute.core.reference
import data.statute.gateway.model.endpoints
import data.statute.gateway.model.proxy
import data.statute.lib.value

facts contains {"index": "gateway.proxy_services", "key": id, "value": reference.related(data.subject)} if {
	input.metadata.labels["gateway.envoyproxy.io/owning-gateway-name"]
	id := proxy.gateway_of(input.metadata.labels)
}

facts contains {"index": "gateway.unmatched_selectors", "key": data.subject.id, "value": true} if _selects_nothing

# A route looks closely only at these Services, so healthy endpoints can come and go without touching it.
facts contains {"index": "gateway.notable_services", "key": data.subject.id, "value": true} if _notable

_notable if input.spec.type == "ExternalName"

_notable if data.facts["gateway.tls_policies"][data.subject.id]

_notable if _selects_nothing

_notable if {
	endpoints.known(data.subject.id)
	some port in value.list(input.spec, "ports")
	endpoints.state(data.subject.id, port) != "ready"
}

# Nothing is reported on inventory, so there the route has to speak of the endpoints.
_selects_nothing if {
	_pods_known
	not data.subject.inventory
	value.map(input.spec, "selector") != {}
	not input.spec.type == "ExternalName"
	not _has_ready_endpoints
	pods.selected(data.subject.namespace, input.spec.selector) == []
}

_pods_known if pods.listed_in(data.subject.namespace)

_pods_known if {
	data.params.complete
	data.facts.observed[data.subject.id]
	not reference.unknown("/Pod")
}

# The input may hold only some of the Pods.
_has_ready_endpoints if data.facts["gateway.slices"][data.subject.id][_].ready
