package output

import (
	"io"
	"strings"

	"github.com/statute/statute/engine"
)

func writeText(w io.Writer, e *Evaluation) error {
	p := newPage(w, e.Style)
	p.report(e)
	return p.out.Flush()
}

func (p *page) report(e *Evaluation) {
	p.violations(e.Report.Violations, e.Excerpt)
	resources := marked(e.Report)
	p.trees(resources)
	p.tables(resources)
	p.kindsToAdd(resources...)
	p.overview(e.Report.Violations)
	p.kindsWithoutSchema(e.Report.KindsWithoutSchema)
	p.foldNote()
	p.line(summary(e)...)
}

func summary(e *Evaluation) []span {
	return append(tally(e.Report.Violations), span{normal, " in " + count(e.Report.Summary.Resources, "resource")}, span{dim, accounts(e)})
}

func (p *page) foldNote() {
	if p.folded {
		p.line(span{dim, "Repeats and healthy things are folded; --all shows everything."})
	}
}

// tally counts violations, as in "2 errors, 1 warning".
func tally(violations []engine.Violation) []span {
	counts := map[engine.Severity]int{}
	for _, v := range violations {
		counts[v.Severity]++
	}
	var spans []span
	for _, severity := range []engine.Severity{engine.Error, engine.Warning, engine.Info} {
		if n := counts[severity]; n > 0 {
			spans = append(spans, span{normal, ", "}, span{severityInk[severity], count(n, string(severity))})
		}
	}
	if len(spans) == 0 {
		return []span{{green, "No violations"}}
	}
	return spans[1:]
}

// accounts says what was read and what was left aside.
func accounts(e *Evaluation) string {
	summary := e.Report.Summary
	var parts []string
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	add(e.Files, count(e.Files, "file")+" read")
	if len(e.Worlds) > 1 {
		parts = append(parts, count(len(e.Worlds), "environment"))
	}
	for _, coverage := range e.Coverage {
		parts = append(parts, number(coverage.Rendered)+" of "+number(coverage.Total)+" "+coverage.What+" rendered")
	}
	add(summary.Inventory, count(summary.Inventory, "object")+" in inventory")
	add(e.SkippedFiles, count(e.SkippedFiles, "file")+" skipped")
	add(summary.Skipped, count(summary.Skipped, "other document")+" skipped")
	add(summary.Suppressed, number(summary.Suppressed)+" suppressed")
	add(summary.Baselined, number(summary.Baselined)+" in the baseline")
	add(len(e.Config), "settings from "+e.Config)
	if len(parts) == 0 {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}
