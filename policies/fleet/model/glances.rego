# METADATA
# description: Words and colours for the text report.
package statute.fleet.model.glances

import data.statute.fleet.model.summary
import data.statute.lib.words

# METADATA
# description: The health of something that is in trouble and in this state.
trouble(state) := "bad" if state == "ErrApplied"

else := "warn"

# METADATA
# description: "As in `27/30 clusters ready: 1 ErrApplied, 2 NotReady`, since the worst state alone hides the others."
of_summary(totals, what) := {"text": sprintf("%s %s ready", [summary.ratio(totals), what]), "health": "ok"} if {
	totals.ready == totals.desiredReady
} else := {
	"text": words.quoting(sprintf("%s %s ready", [summary.ratio(totals), what]), concat(", ", not_ready(totals))),
	"health": trouble(summary.worst(totals)),
}

# METADATA
# description: "Each state but Ready with its count, worst first, as in `2 NotReady`."
not_ready(totals) := [sprintf("%d %s", [totals[field], state]) |
	some [state, field] in summary.ranking
	totals[field] > 0
]
