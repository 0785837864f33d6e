# METADATA
# description: |
#   One function of statute.lib.result. It is declared from here because `conftest --all-namespaces`
#   takes whatever a package itself calls `violation` for a rule, and fails on a function.
package statute.lib

# The engine compiles only what is imported.
# regal ignore:pointless-import
import data.statute.lib.result as results

# METADATA
# description: A finding, with the id and default severity of the rule whose chain is given.
result["violation"](chain, finding) := results.of_rule(id, link.annotations.custom.severity, finding) if {
	some link in chain
	link.annotations.scope == "package"

	id := concat("/", [link.path[1], link.path[3]])
}
