# METADATA
# description: The metrics of this pack.
package statute.readiness.question.series

answer := [{
	"name": "objects",
	"help": "Objects from a cluster in each state of readiness.",
	"labels": {"kind": ["kind"], "state": ["readiness", "state"]},
}]
