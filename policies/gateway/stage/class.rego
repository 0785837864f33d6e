package statute.gateway.stage.class

import data.statute.gateway.model.condition
import data.statute.gateway.model.faults
import data.statute.gateway.profile
import data.statute.gateway.settings.proxy_settings

supersedes := {"readiness"}

status := {"conditions": [condition.for_all("Accepted", "False", [faults.because(_refusal, "InvalidParameters")])]} if {
	_refusal
} else := {"conditions": [condition.holds("Accepted", "The class is accepted")]}

glance := {"text": "its controller is not running", "health": "bad"} if controller_is_down

found contains _refusal

facts contains {"index": "gateway.unverified", "key": data.subject.id, "value": true} if {
	faults.may_be_unfounded(_refusal)
}

_path := ["spec", "parametersRef", "name"]

_refusal := faults.not_found("invalid-parameters", named, _path) if {
	named := proxy_settings.named_by(input)
	faults.is_missing(named)
} else := faults.inherited(envoy_proxy, min(proxy_settings.invalid(envoy_proxy)), _path) if {
	envoy_proxy := proxy_settings.of_class(input)
}

controller_is_down if {
	profile.of_controller(input.spec.controllerName) == "envoy"
	running := data.facts["gateway.controllers"][data.params.gateway.controllerNamespace]
	every workload in running {
		not workload.available
	}
}
