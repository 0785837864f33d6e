package output

import (
	"strings"

	"github.com/statute/statute/engine"
)

// htmlSpan is a class and a text.
type htmlSpan [2]string

// htmlLine is a branch.
type htmlLine struct {
	ID    string     `json:"id,omitempty"`
	Spans []htmlSpan `json:"spans"`
	Below []htmlLine `json:"below,omitempty"`
}

type htmlTable struct {
	Title   string    `json:"title"`
	Columns []string  `json:"columns"`
	Rows    []htmlRow `json:"rows"`
	Rest    string    `json:"rest,omitempty"`
}

type htmlRow struct {
	ID    string   `json:"id"`
	Cells []string `json:"cells"`
}

var inkClasses = map[ink]string{bold: "strong", dim: "muted", red: "error", green: "ok", yellow: "warning", cyan: "info"}

func spanOf(s span) htmlSpan { return htmlSpan{inkClasses[s.ink], s.text} }

func spansOf(spans []span) (all []htmlSpan) {
	for _, s := range spans {
		all = append(all, spanOf(s))
	}
	return all
}

func lineOf(b branch) htmlLine {
	return htmlLine{ID: b.id, Spans: spansOf(b.spans), Below: linesOf(b.below)}
}

func linesOf(branches []branch) (lines []htmlLine) {
	for _, b := range branches {
		lines = append(lines, lineOf(b))
	}
	return lines
}

func (c *htmlContent) addStatus(resources []engine.Resource) {
	roots := forest(resources)
	c.Status = linesOf(c.folding.branches(roots, true))
	for queue := roots; len(queue) > 0; queue = append(queue[1:], queue[0].children...) {
		c.Nodes[c.nodeOf[queue[0].Ref]].Below = lineOf(c.folding.opened(queue[0])).Below
	}
	for _, t := range c.folding.tablesOf(resources) {
		written := htmlTable{Title: t.Title, Columns: t.Columns, Rest: t.rest}
		for _, r := range t.rows {
			written.Rows = append(written.Rows, htmlRow{r.ID, r.Glance.Cells})
			if node := &c.Nodes[c.nodeOf[r.Ref]]; node.Glance == "" && len(r.Glance.Cells) > 1 {
				node.Glance = strings.Join(r.Glance.Cells[1:], " · ")
			}
		}
		c.Tables = append(c.Tables, written)
	}
	if c.Notes = adviceOnKinds(resources); len(c.evaluation.Report.KindsWithoutSchema) > 0 {
		c.Notes = append(c.Notes, withoutSchema(c.evaluation.Report.KindsWithoutSchema))
	}
}
