# METADATA
# title: Certificate or CA cannot be used
# description: >-
#   It is of the wrong kind or type, is not valid at this time, or does not match its key. A Secret that SOPS has
#   encrypted is taken to be good. In the standard profile, another type of Secret or a vendor's kind is a warning.
# custom:
#   severity: error
#   kinds: [Gateway, ListenerSet, Backend]
package statute.gateway.rules["certificate-invalid"]

import data.statute.core.reference
import data.statute.gateway.model.faults
import data.statute.gateway.stage.backend
import data.statute.gateway.stage.gateway
import data.statute.gateway.stage.listener_set
import data.statute.lib.result

report.gateway contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in gateway.found
	fault.rule == "certificate-invalid"
}

report.listener_set contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in listener_set.found
	fault.rule == "certificate-invalid"
}

report.backend contains result.violation(rego.metadata.chain(), faults.finding(fault, text(fault))) if {
	some fault in backend.found
	fault.rule == "certificate-invalid"
}

# METADATA
# description: The words for a fault, which a status quotes too.
text(fault) := {"message": "no CA certificate is a ConfigMap, a Secret or a ClusterTrustBundle", "fix": _ca_fix} if {
	fault.what == "no-ca-kind"
} else := {"message": message, "fix": "put all the CAs into one ConfigMap"} if {
	fault.what == "too-many-cas"
	message := sprintf("%s takes only one CA reference", [fault.controller])
} else := {"message": concat(" ", [reference.label(fault.target), _defect(fault)]), "fix": _fixes[fault.what]}

_defect(fault) := {
	"ca-kind": "is no ConfigMap, Secret or ClusterTrustBundle",
	"ca-not-pem": "holds no PEM certificate",
	"no-ca-key": "has no key ca.crt",
	"not-a-secret": "is not a core Secret",
	"wrong-type": "is not of type kubernetes.io/tls",
}[fault.what]

_defect(fault) := sprintf("has no PEM certificate in %s", [fault.secret_key]) if fault.what == "no-certificate"

_defect(fault) := sprintf("has no private key in %s that matches its certificate", [fault.secret_key]) if {
	fault.what == "no-key"
}

_defect(fault) := sprintf("has a certificate that expired on %s", [fault.date]) if fault.what == "expired"

_defect(fault) := sprintf("has a certificate that is not valid before %s", [fault.date]) if {
	fault.what == "not-yet-valid"
}

_defect(fault) := sprintf("repeats a name and the key algorithm of %s", [reference.label(fault.earlier)])

_defect(fault) := sprintf("lacks %s", [concat(" and ", fault.lacking)])

_ca_fix := "refer to a ConfigMap that holds the CA under ca.crt"

_fixes := {
	"ca-kind": _ca_fix,
	"ca-not-pem": "put the CA certificate there, in PEM",
	"expired": "renew it",
	"lacks-keys": "create it with `kubectl create secret tls`",
	"no-ca-key": "put the CA certificate under the key ca.crt",
	"no-certificate": "put the chain there, leaf first",
	"no-key": "put the certificate's own key there",
	"not-a-secret": `refer to a Secret, with group ""`,
	"not-yet-valid": "wait, or reissue it",
	"repeated": "remove one of the two",
	"wrong-type": "create it with `kubectl create secret tls`",
}
