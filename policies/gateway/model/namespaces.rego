# METADATA
# description: The `from` rules that say which namespaces may attach to something.
package statute.gateway.model.namespaces

import data.statute.core.reference
import data.statute.lib.kube
import data.statute.lib.selector

# METADATA
# description: Whether a rule, with its `from` filled in, admits a namespace to something in `home`.
# scope: document
admit(rule, _, _) if rule.from == "All"

admit(rule, home, namespace) if {
	rule.from == "Same"
	home == namespace
}

admit(rule, _, namespace) if {
	rule.from == "Selector"
	_selected(rule.selector, namespace)
}

_selected(wanted, namespace) if selector.matches(wanted, _labels(namespace))

_selected(_, _) if reference.unknown("/Namespace")

# Every namespace exists, with or without an object, and carries its name as a label.
_labels(namespace) := object.union(kube.labels(found), {"kubernetes.io/metadata.name": namespace}) if {
	found := data.objects["/Namespace"][""][namespace]
} else := {"kubernetes.io/metadata.name": namespace}

# METADATA
# description: Whether a refusal depends on labels of a Namespace that is not in the input.
labels_unseen(rule, namespace) if {
	rule.from == "Selector"
	selector.malformed_expressions(rule.selector) == []
	not data.objects["/Namespace"][""][namespace]

	labelled := object.keys(object.get(rule.selector, "matchLabels", {}))
	some key in (labelled | {expression.key | some expression in rule.selector.matchExpressions})
	key != "kubernetes.io/metadata.name"
}

# METADATA
# description: Which namespaces a rule admits, for people.
described(rule, home) := sprintf("only namespace %s", [home]) if {
	rule.from == "Same"
} else := sprintf("only namespaces with %s", [concat(" and ", terms)]) if {
	rule.from == "Selector"
	selector.malformed_expressions(rule.selector) == []
	terms := array.concat(
		[sprintf("%s=%v", [key, label]) | some key, label in rule.selector.matchLabels],
		[_term(expression) | some expression in rule.selector.matchExpressions],
	)
} else := "every namespace" if {
	rule.from == "All"
} else := "no namespace"

_term(expression) := sprintf("%s %s (%s)", [expression.key, lower(expression.operator), values]) if {
	expression.values[0]
	values := concat(", ", expression.values)
} else := sprintf("%s label %s", [{"Exists": "a", "DoesNotExist": "no"}[expression.operator], expression.key])
