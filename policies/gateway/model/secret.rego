# METADATA
# description: Secrets and ConfigMaps as the API server would store them. Nothing of their content may reach a finding.
package statute.gateway.model.secret

import data.statute.core.generated
import data.statute.core.reference
import data.statute.lib.kube
import data.statute.lib.origins
import data.statute.lib.value

# METADATA
# description: The keys of a Secret or a ConfigMap.
keys(obj) := {key |
	some field in ["data", "stringData", "binaryData"]
	some key, _ in value.map(obj, field)
}

# METADATA
# description: The first of some keys that an object has. "*" stands for its only key, and "**" for any.
first_key(obj, wanted) := [key |
	some choice in wanted
	some key in keys(obj)
	_fits(choice, key, count(keys(obj)))
][0]

_fits(choice, key, _) if choice in {key, "**"}

_fits("*", _, 1)

# METADATA
# description: The decoded text at a key, or "".
content(obj, key) := obj.stringData[key] if {
	is_string(obj.stringData[key])
} else := value.text(value.map(obj, "data"), key) if {
	obj.kind == "ConfigMap"
} else := decoded if {
	decoded := base64.decode(regex.replace(obj.data[key], `\s`, ""))
} else := ""

# METADATA
# description: Whether the values are not the real ones, being encrypted by SOPS, left out, or filled in later.
# scope: document
unreadable(obj) if obj.sops

unreadable(obj) if obj.metadata.annotations["statute/redacted"] == "true"

unreadable(obj) if ["data"] in origins.of(reference.to(obj).id).unknown

unreadable(obj) if {
	some field in ["data", "stringData"]
	some text in value.map(obj, field)
	contains(text, "${")
}

unreadable(obj) if is_placeholder(obj)

# METADATA
# description: Whether something will add the keys that matter.
is_placeholder(obj) if {
	not kube.observed(obj)
	content(obj, "tls.crt") == ""
	_will_be_filled(obj)
}

_will_be_filled(obj) if generated.by(reference.to(obj))

_will_be_filled(obj) if {
	some annotation in ["reflector.v1.k8s.emberstack.com/reflects", "replicator.v1.mittwald.de/replicate-from"]
	obj.metadata.annotations[annotation]
}
