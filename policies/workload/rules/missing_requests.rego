# METADATA
# title: Autoscaler's target lacks the requests that it scales by
# description: |
#   Utilization is a share of the request. If a container has none, the autoscaler reports
#   FailedGetResourceMetric and does not scale by that resource. A limit or a LimitRange's default
#   stands in for a request.
# custom:
#   severity: warning
#   kinds: [HorizontalPodAutoscaler]
#   curable: true
package statute.workload.rules["missing-requests"]

import data.statute.core.pods
import data.statute.core.reference
import data.statute.lib.result
import data.statute.lib.value
import data.statute.workload.model.autoscaler
import data.statute.workload.model.resources

report.autoscaler contains result.violation(rego.metadata.chain(), finding) if {
	input.kind == "HorizontalPodAutoscaler"
	label := reference.label(autoscaler.target)
	some metric in _utilizations
	name := min({container.name |
		some container in resources.containers_of(pods.template(reference.resolve(autoscaler.target)).spec)
		container.lasting
		metric.container in {"", container.name}
		not container.requests[metric.resource]
	})

	finding := {
		"path": metric.path,
		"key": metric.resource,
		"message": sprintf("container %s of %s requests no %s, so nothing is scaled by it", [name, label, metric.resource]),
		"fix": sprintf("set resources.requests.%s in that container", [metric.resource]),
		"related": [autoscaler.target],
	}
}

_utilizations contains {"resource": source.name, "container": value.text(source, "container"), "path": path} if {
	some i, metric in input.spec.metrics
	some field in ["resource", "containerResource"]
	source := metric[field]
	source.target.type == "Utilization"
	path := ["spec", "metrics", i, field, "name"]
}

# With no metrics, as in autoscaling/v1, it scales by processor.
_utilizations contains {"resource": "cpu", "container": "", "path": ["spec", "scaleTargetRef", "name"]} if {
	value.list(input.spec, "metrics") == []
	not input.metadata.annotations["autoscaling.alpha.kubernetes.io/metrics"]
}
