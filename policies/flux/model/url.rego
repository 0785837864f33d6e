# METADATA
# description: URLs that a source's schema accepts, and source-controller does not.
package statute.flux.model.url

import data.statute.lib.value

# METADATA
# description: The `message` and `fix` for a source's URL. Undefined if nothing is wrong with it.
problem(source) := {"message": "a HelmRepository with an oci:// URL must have type oci", "fix": "add type: oci"} if {
	source.kind == "HelmRepository"
	startswith(value.text(source.spec, "url"), "oci://")
	value.text(source.spec, "type") in {"", "default"}
} else := {
	"message": "a HelmRepository of type oci must have an oci:// URL",
	"fix": "write the URL with oci://; or, if it serves an index.yaml, remove the type",
} if {
	source.kind == "HelmRepository"
	source.spec.type == "oci"
	regex.match(`^https?://`, value.text(source.spec, "url"))
} else := {"message": "the URL of an OCIRepository must hold no tag or digest", "fix": "move it to spec.ref"} if {
	source.kind == "OCIRepository"
	regex.match(`^oci://[^/]+/[^$]*:[^$]*$`, value.text(source.spec, "url"))
}
