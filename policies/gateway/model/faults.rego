# METADATA
# description: |
#   A fault is data, which statuses and rules share. It says `what` is wrong at a `path`, and has the details that
#   its `rule` needs to word it. Without a rule it is another object's to fix; without a `reason` it is in no status.
package statute.gateway.model.faults

import data.statute.core.generated
import data.statute.core.missing
import data.statute.core.reference
import data.statute.lib.evidence

# METADATA
# description: The fault of a reference, at a path, whose target is not there.
not_found(rule, target, path) := object.union(found, {"rule": rule, "what": "missing", "target": target}) if {
	found := missing.finding(target, path)
} else := {"what": "missing", "target": target, "path": path, "unverified": "not-in-input"}

# METADATA
# description: Whether a target is not there, and nothing in the input will create it.
is_missing(target) if {
	reference.absent(target)
	not generated.expected(target)
}

# METADATA
# description: A fault of another object, as it shows at a path of this one.
inherited(source, fault, path) := object.union(object.filter(fault, ["unverified"]), {
	"what": "inherited",
	"path": path,
	"source": reference.related(reference.to(source)),
	"cause": object.get(fault, "cause", fault),
})

# METADATA
# description: A fault with the reason that a status gives for it.
because(fault, reason) := object.union(fault, {"reason": reason})

# METADATA
# description: A fault with a `key`, and whatever else tells it from its siblings.
keyed(fault, parts) := object.union(fault, {"key": concat(" ", [sprintf("%v", [part]) | some part in parts])})

# METADATA
# description: A fault that holds only if a guess at the GatewayClass was right.
on_assumed_class(fault) := fault if {
	fault.unverified
} else := object.union(fault, {"curable": true}) if {
	data.params.complete
} else := object.union(fault, {"unverified": "assumed-class"})

# METADATA
# description: Whether the controller may know better, since the input may lack something.
# scope: document
may_be_unfounded(fault) if fault.unverified

may_be_unfounded(fault) if {
	fault.what in {"missing", "not-granted"}
	not data.params.complete
}

# METADATA
# description: Whether a fault breaks something, and the input shows that.
# scope: document
is_error(fault) if {
	not fault.rule in _remarks
	evidence.verdict(fault, "error") == {}
}

is_error(fault) if {
	not fault.rule
	not fault.unverified
}

_remarks := {"insecure-fallback", "not-modelled", "parent-not-serving", "policy-overridden", "tls-overlap"}

# METADATA
# description: The finding for a fault, given the `message`, `fix` and any `severity` of its rule.
finding(fault, text) := object.union_n([
	object.filter(fault, ["path", "key", "related", "compared", "unverified", "curable"]),
	text,
	{"fix": concat("; ", [text.fix, advice]) | advice := _advice[fault.unverified]},
])

_advice := {"assumed-class": "or pass the GatewayClass with --inventory, as its controller may allow this"}

# METADATA
# description: The words that statute.core.missing has for a fault of `not_found`.
missing_text(fault) := object.union({"message": missing.message(fault.target)}, object.filter(fault, ["fix"]))
