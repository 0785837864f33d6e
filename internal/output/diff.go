package output

import (
	"cmp"
	"io"
	"slices"

	"github.com/statute/statute/internal/diff"
)

const (
	changesShown    = 20
	fieldsPerChange = 6
)

// DiffText prints what a change does. The excerpts are from after it.
func DiffText(w io.Writer, d *diff.Diff, excerpt Excerpter, style Style) error {
	p := newPage(w, style)
	p.difference(d, excerpt)
	p.line(diffSummary(d)...)
	return p.out.Flush()
}

func (p *page) difference(d *diff.Diff, excerpt Excerpter) {
	if len(d.Introduced) > 0 {
		p.line(span{bold, "Introduced"})
		p.line()
		p.violations(d.Introduced, excerpt)
	}
	if len(d.Fixed) > 0 {
		p.line(span{bold, "Fixed"})
		p.line()
		for _, group := range byRule(d.Fixed) {
			p.line(span{green, heading(group[0]).text})
			p.briefly(group, len(d.Fixed))
		}
	}
	p.changes(d.Changed)
	p.foldNote()
}

// DiffForCI prints what a change introduces in one of the Formats, as if that were all the files' violations.
func DiffForCI(w io.Writer, format string, d *diff.Diff, after *Evaluation) error {
	report, shown := *after.Report, *after
	report.Violations, shown.Report = d.Introduced, &report
	report.Recount()
	return Formats[slices.IndexFunc(Formats, func(f Format) bool { return f.Name == format })].Write(w, &shown)
}

func (p *page) changes(changes []diff.Change) {
	if len(changes) == 0 {
		return
	}
	p.line(span{bold, "Status changed"})
	shown := p.room(len(changes), changesShown)
	for _, change := range changes[:shown] {
		p.draw(p.changeBranch(change), "  ", "  ")
	}
	if rest := len(changes) - shown; rest > 0 {
		p.line(andMore("  ", rest))
	}
	p.line()
}

func (p *page) changeBranch(change diff.Change) branch {
	tree := branch{spans: []span{{bold, change.Resource.String()}, {normal, arrival(change)}, {dim, " " + place(change.Source)}}}
	fields := p.room(len(change.Fields), fieldsPerChange)
	for _, field := range change.Fields[:fields] {
		tree.below = append(tree.below, branch{spans: []span{{normal, describe(field)}}})
	}
	if rest := len(change.Fields) - fields; rest > 0 {
		tree.below = append(tree.below, branch{spans: []span{andMore("", rest)}})
	}
	return tree
}

// arrival is empty for a resource that had a status before and has one now.
func arrival(change diff.Change) string {
	switch {
	case change.Fields != nil:
		return ""
	case change.Before == nil:
		return " (new)"
	}
	return " (removed)"
}

func describe(field diff.Field) string {
	return field.Name + ": " + cmp.Or(field.Before, "none") + " → " + cmp.Or(field.After, "none")
}

func diffSummary(d *diff.Diff) []span {
	spans := append(tally(d.Introduced), span{normal, " introduced, " + number(len(d.Fixed)) + " fixed, status changed on " + count(len(d.Changed), "resource")})
	if d.Unchanged > 0 {
		spans = append(spans, span{dim, " (" + count(d.Unchanged, "violation") + " as before)"})
	}
	return spans
}
