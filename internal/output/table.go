package output

import (
	"cmp"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
)

// A table with more than tableRows is folded, and healthy rows only fill it up to foldedRows.
const (
	tableRows  = 30
	foldedRows = 10
)

func (p *page) tables(resources []engine.Resource) {
	var titles []string
	rows := map[string][]*engine.Resource{}
	for i := range resources {
		if r := &resources[i]; r.Glance != nil && r.Glance.Table != nil {
			title := r.Glance.Table.Title
			if rows[title] == nil {
				titles = append(titles, title)
			}
			rows[title] = append(rows[title], r)
		}
	}
	slices.Sort(titles)
	for _, title := range titles {
		p.table(rows[title])
	}
}

func (p *page) table(rows []*engine.Resource) {
	table := rows[0].Glance.Table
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

	cells := [][]string{table.Columns}
	for _, r := range shown {
		cells = append(cells, r.Glance.Cells)
	}
	lines := aligned(cells)
	p.line(span{bold, table.Title})
	p.line(span{dim, "    " + strings.ToUpper(lines[0])})
	for i, r := range shown {
		p.line(span{normal, "  "}, markOf(r.Glance), span{normal, lines[i+1]})
	}
	if len(hidden) > 0 {
		note := "all healthy"
		if worst := healthOf(hidden[0].Glance); worst == unchecked {
			note = number(unwell-kept) + " of them not checked"
		} else if worst != healthy {
			note = number(unwell-kept) + " of them not healthy"
		}
		p.line(span{dim, "    ... and " + number(len(hidden)) + " more, " + note})
	}
	p.line()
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
