package output

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
)

// A table with more than tableRows is folded, and healthy rows only fill it up to foldedRows.
const (
	tableRows  = 30
	foldedRows = 10
)

// table is a pack's, as far as it is shown.
type table struct {
	*engine.Table
	rows []*engine.Resource
	// rest counts the rows that are folded away, or is "".
	rest string
}

func (p *page) tables(resources []engine.Resource) {
	for _, t := range p.tablesOf(resources) {
		cells := [][]string{t.Columns}
		for _, r := range t.rows {
			cells = append(cells, r.Glance.Cells)
		}
		lines := aligned(cells)
		p.line(span{bold, t.Title})
		p.line(span{dim, "    " + strings.ToUpper(lines[0])})
		for i, r := range t.rows {
			p.line(span{normal, "  "}, markOf(r.Glance), span{normal, lines[i+1]})
		}
		if t.rest != "" {
			p.line(span{dim, "    " + t.rest})
		}
		p.line()
	}
}

func (p *page) tablesOf(resources []engine.Resource) (tables []table) {
	rows := map[string][]*engine.Resource{}
	for i := range resources {
		if r := &resources[i]; r.Glance != nil && r.Glance.Table != nil {
			rows[r.Glance.Table.Title] = append(rows[r.Glance.Table.Title], r)
		}
	}
	for _, title := range slices.Sorted(maps.Keys(rows)) {
		tables = append(tables, p.tableOf(rows[title]))
	}
	return tables
}

func (p *page) tableOf(rows []*engine.Resource) table {
	inOrder := func(a, b *engine.Resource) int {
		return cmp.Or(cmp.Compare(a.Glance.Order, b.Glance.Order), cmp.Compare(a.Name, b.Name))
	}
	slices.SortStableFunc(rows, func(a, b *engine.Resource) int {
		return cmp.Or(int(healthOf(b.Glance)-healthOf(a.Glance)), inOrder(a, b))
	})
	unwell := slices.IndexFunc(rows, func(r *engine.Resource) bool { return healthOf(r.Glance) == healthy })
	if unwell < 0 {
		unwell = len(rows)
	}
	kept := p.room(len(rows), tableRows)
	if kept < len(rows) {
		kept = min(kept, max(unwell, foldedRows))
	}
	shown, hidden := rows[:kept], rows[kept:]
	slices.SortStableFunc(shown, inOrder)

	t := table{Table: rows[0].Glance.Table, rows: shown}
	if len(hidden) > 0 {
		note := "all healthy"
		if worst := healthOf(hidden[0].Glance); worst == unchecked {
			note = number(unwell-kept) + " of them not checked"
		} else if worst != healthy {
			note = number(unwell-kept) + " of them not healthy"
		}
		t.rest = "... and " + number(len(hidden)) + " more, " + note
	}
	return t
}

// aligned pads cells into columns, and returns a line for each row.
func aligned(rows [][]string) []string {
	widths := map[int]int{}
	for _, row := range rows {
		for column, cell := range row {
			widths[column] = max(widths[column], width(cell))
		}
	}
	lines := make([]string, len(rows))
	for i, row := range rows {
		var line strings.Builder
		for column, cell := range row {
			line.WriteString(padded(cell, widths[column]+2))
		}
		lines[i] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

func padded(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-width(text)))
}
