package output

import (
	"io"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/safetext"
)

const (
	// Three tables of this many bytes fit GitHub's 65,536 characters for a comment.
	markdownTableBytes = 20_000
	markdownCellBytes  = 500
)

func writeMarkdown(w io.Writer, e *Evaluation) error {
	m := &markdown{all: e.Style.All}
	m.title(append(tally(e.Report.Violations), span{normal, " in " + count(e.Report.Summary.Resources, "resource") + accounts(e)}))
	m.violations(e.Report.Violations)
	_, err := io.WriteString(w, m.String())
	return err
}

// DiffMarkdown prints what a change does, as a comment for a pull request.
func DiffMarkdown(w io.Writer, d *diff.Diff, style Style) error {
	m := &markdown{all: style.All}
	m.title(diffSummary(d))
	m.violations(d.Introduced)

	var fixed, changed [][][]string
	for _, v := range d.Fixed {
		fixed = append(fixed, [][]string{{v.Rule}, {subject(v)}, {statement(v)}})
	}
	for _, change := range d.Changed {
		var fields []string
		for i, field := range change.Fields {
			if i == fieldsPerChange && !style.All {
				fields = append(fields, andMore("", len(change.Fields)-i).text)
				break
			}
			fields = append(fields, describe(field))
		}
		changed = append(changed, [][]string{{change.Resource.String() + arrival(change)}, fields})
	}
	m.details("Fixed", []string{"rule", "resource", "was"}, fixed)
	m.details("Status changed", []string{"resource", "change"}, changed)
	_, err := io.WriteString(w, m.String())
	return err
}

type markdown struct {
	strings.Builder
	all bool
}

func (m *markdown) title(spans []span) {
	m.WriteString("### Statute: ")
	for _, s := range spans {
		m.WriteString(safetext.Markdown(s.text))
	}
	m.WriteString("\n")
}

func (m *markdown) violations(violations []engine.Violation) {
	var rows [][][]string
	for _, group := range byRule(violations) {
		for _, v := range group {
			finding := []string{statement(v)}
			if v.Fix != "" {
				finding = append(finding, "Fix: "+v.Fix)
			}
			where := []string{subject(v)}
			if v.Resource != nil && v.Source.File != "" {
				where = append(where, place(v.Source))
			}
			rows = append(rows, [][]string{{string(v.Severity), v.Rule}, where, finding})
		}
	}
	m.table([]string{"rule", "where", "finding"}, rows)
}

// subject is the resource, or else the file.
func subject(v engine.Violation) string {
	if v.Resource == nil {
		return place(v.Source)
	}
	return v.Resource.String()
}

func (m *markdown) details(summary string, columns []string, rows [][][]string) {
	if len(rows) > 0 {
		m.WriteString("\n<details><summary>" + summary + " (" + number(len(rows)) + ")</summary>\n")
		m.table(columns, rows)
		m.WriteString("\n</details>\n")
	}
}

// table takes rows of cells, each a list of lines.
func (m *markdown) table(columns []string, rows [][][]string) {
	if len(rows) == 0 {
		return
	}
	limit := m.Len() + markdownTableBytes
	m.WriteString("\n| " + strings.Join(columns, " | ") + " |\n" + strings.Repeat("| --- ", len(columns)) + "|\n")
	for i, cells := range rows {
		row := m.row(cells)
		if !m.all && m.Len()+len(row) > limit {
			m.WriteString("\n" + andMore("", len(rows)-i).text + "; `--all` shows everything.\n")
			return
		}
		m.WriteString(row)
	}
}

func (m *markdown) row(cells [][]string) string {
	var row strings.Builder
	for _, lines := range cells {
		row.WriteString("| ")
		for i, line := range lines {
			if i > 0 {
				row.WriteString("<br>")
			}
			if !m.all && len(line) > markdownCellBytes {
				line = strings.ToValidUTF8(line[:markdownCellBytes], "") + "..."
			}
			row.WriteString(safetext.Markdown(line))
		}
		row.WriteString(" ")
	}
	return row.String() + "|\n"
}
