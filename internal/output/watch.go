package output

import (
	"io"
	"time"

	"github.com/statute/statute/internal/diff"
)

// WatchText prints what is new and what was fixed since the last report, and how things now stand.
func WatchText(w io.Writer, at time.Time, d *diff.Diff, e *Evaluation) error {
	p := newPage(w, e.Style)
	if !d.IsEmpty() {
		p.line()
		p.difference(d, e.Excerpt)
	}
	news := number(len(d.Introduced)) + " new, " + number(len(d.Fixed)) + " fixed. "
	p.line(append(append([]span{{dim, at.Format(time.TimeOnly) + " "}, {normal, news}}, tally(e.Report.Violations)...),
		span{normal, " in " + count(e.Report.Summary.Resources, "resource")})...)
	return p.out.Flush()
}
