# METADATA
# title: Ingress's TLS Secret does not exist
# description: |
#   Clients get the controller's default certificate, or none. A Secret that cert-manager will make for
#   the Ingress counts as there, but cert-manager skips an entry without hosts.
# custom:
#   severity: error
#   kinds: [Ingress]
#   curable: true
package statute.workload.rules["tls-secret-not-found"]

import data.statute.core.missing
import data.statute.core.reference
import data.statute.lib.result
import data.statute.lib.value
import data.statute.workload.model.dependency
import data.statute.workload.model.ingress
import data.statute.workload.model.maker

report.ingress contains result.violation(rego.metadata.chain(), _graded(finding)) if {
	some finding in dependency.findings(ingress.secrets - _skipped)
}

report.ingress contains result.violation(rego.metadata.chain(), finding) if {
	some ref in _skipped
	absent := missing.finding(ref.target, ref.path)

	finding := object.union(absent, {
		"message": sprintf(
			"cert-manager skips a tls entry without hosts, so %s is never made",
			[reference.label(ref.target)],
		),
		"fix": "list the entry's hosts",
	})
}

_skipped contains ref if {
	maker.issuers != set()
	some ref in ingress.secrets
	value.list(input.spec.tls[ref.path[2]], "hosts") == []
}

# A certificate in another namespace is often the controller's default one, and then serves these hosts too.
_graded(finding) := object.union(finding, {"severity": "warning"}) if {
	not data.params.complete
	finding.related[1].namespace != data.subject.namespace
} else := finding
