package output

import (
	"fmt"
	"io"
	"time"

	"github.com/statute/statute/engine"
)

// A part below this share of all evaluation is left out of a profile.
const leastShare = 0.005

// Profile prints how long reading and evaluating took, and what the evaluating was spent on.
func Profile(w io.Writer, reading, evaluating time.Duration, stages []engine.StageCost) error {
	var total time.Duration
	for _, stage := range stages {
		total += stage.Time
	}
	share := func(part time.Duration) float64 { return float64(part) / float64(max(total, 1)) }
	row := func(name, subjects string, took time.Duration) []string {
		return []string{name, fmt.Sprintf("%8s", subjects), fmt.Sprintf("%10s", milliseconds(took)), fmt.Sprintf("%4.0f%%", 100*share(took))}
	}
	rows := [][]string{{"STAGE, AND ITS RESULTS AND RULES", "SUBJECTS", "      TIME", "SHARE"}}
	for _, stage := range stages {
		rows = append(rows, row(stage.Stage, number(stage.Subjects), stage.Time))
		for _, part := range stage.Parts {
			if share(part.Time) >= leastShare {
				rows = append(rows, row("  "+part.Name, "", part.Time))
			}
		}
	}

	p := newPage(w, Style{})
	p.line(span{normal, fmt.Sprintf("Reading took %s and evaluating %s. Rego took %s, summed over all cores:",
		milliseconds(reading), milliseconds(evaluating), milliseconds(total))})
	for _, line := range aligned(rows) {
		p.line(span{normal, line})
	}
	return p.out.Flush()
}

func milliseconds(d time.Duration) string {
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}
