package output

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/safetext"
	"github.com/statute/statute/internal/source/parse"
)

const (
	// A report with no more violations than this shows each in full. A longer one shows so many of each rule.
	fewViolations = 12
	fullPerRule   = 2
	// With no more than this, each of the others gets a line. With more, so many of each rule do.
	manyViolations = 60
	briefPerRule   = 4
)

// byRule groups violations by severity and rule: worst first, then in the order of the files.
func byRule(violations []engine.Violation) [][]engine.Violation {
	sorted := slices.Clone(violations)
	slices.SortStableFunc(sorted, func(a, b engine.Violation) int {
		return cmp.Or(b.Severity.Rank()-a.Severity.Rank(), cmp.Compare(a.Source.File, b.Source.File), a.Source.Line-b.Source.Line)
	})
	var groups [][]engine.Violation
	index := map[[2]string]int{}
	for _, v := range sorted {
		key := [2]string{string(v.Severity), v.Rule}
		if _, seen := index[key]; !seen {
			index[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[index[key]] = append(groups[index[key]], v)
	}
	return groups
}

func (p *page) violations(violations []engine.Violation, excerpt Excerpter) {
	for _, group := range byRule(violations) {
		full := len(group)
		if len(violations) > fewViolations {
			full = p.room(full, fullPerRule)
		}
		for _, v := range group[:full] {
			p.diagnostic(v, excerpt)
		}
		if rest := group[full:]; len(rest) > 0 {
			p.line(heading(rest[0]), span{bold, ": " + number(len(rest)) + " more"})
			p.briefly(rest, len(violations))
		}
	}
}

// overview counts a long report's violations by rule, at its end, where a terminal stops.
func (p *page) overview(violations []engine.Violation) {
	if len(violations) <= fewViolations {
		return
	}
	p.line(span{bold, "Violations by rule"})
	for _, group := range byRule(violations) {
		n := number(len(group))
		p.line(span{normal, padded("", len(number(len(violations)))-len(n)+2) + n + " "}, heading(group[0]))
	}
	p.line()
}

func heading(v engine.Violation) span {
	return span{severityInk[v.Severity], string(v.Severity) + "[" + v.Rule + "]"}
}

// briefly gives a line to each of some violations, unless their total is too large.
func (p *page) briefly(violations []engine.Violation, total int) {
	shown := len(violations)
	if total > manyViolations {
		shown = p.room(shown, briefPerRule)
	}
	for _, v := range violations[:shown] {
		p.line(span{blue, "  --> "}, span{normal, whereabouts(v) + ": " + statement(v)})
	}
	if rest := len(violations) - shown; rest > 0 {
		p.line(andMore("  ", rest))
	}
	p.line()
}

func (p *page) diagnostic(v engine.Violation, excerpt Excerpter) {
	lineNumber := strconv.Itoa(v.Source.Line)
	gutter := strings.Repeat(" ", max(len(lineNumber), 2))
	p.line(heading(v), span{bold, ": " + statement(v)})
	if where := whereabouts(v); where != "" {
		p.line(span{blue, gutter + "--> "}, span{normal, where})
	}
	if before, field, after, ok := quote(excerpt, v.Source); ok {
		marks := strings.Repeat(" ", width(before)) + strings.Repeat("^", max(width(field), 1))
		p.line(span{blue, gutter + " |"})
		p.line(span{blue, gutter[len(lineNumber):] + lineNumber + " | "}, span{normal, before + field + after})
		p.line(span{blue, gutter + " | "}, span{severityInk[v.Severity], marks}, span{dim, " " + v.Path})
	} else if v.Path != "" {
		p.line(span{blue, gutter + " = "}, span{bold, "field: "}, span{normal, v.Path})
	}
	if v.Fix != "" {
		p.line(span{blue, gutter + " = "}, span{green, "fix: "}, span{normal, v.Fix})
	}
	p.line()
}

// statement is a violation's message, with the environments that it is limited to.
func statement(v engine.Violation) string {
	if names := v.Environments.Items(); len(names) > 0 {
		return v.Message + " (in " + strings.Join(names, ", ") + ")"
	}
	return v.Message
}

// whereabouts is as in "route.yaml:12:15 in HTTPRoute shop/web", or as much of it as is known.
func whereabouts(v engine.Violation) string {
	at := place(v.Source)
	if v.Source.Template != "" && v.Source.Template != v.Source.File {
		at += " (from " + v.Source.Template + ")"
	}
	switch {
	case v.Resource == nil:
		return at
	case v.Source.File == "":
		return v.Resource.String()
	}
	return at + " in " + v.Resource.String()
}

// place is as in "route.yaml:12:15", which editors and terminals can open.
func place(at engine.Source) string {
	text := at.File
	if text == parse.Stdin {
		text = "<stdin>"
	}
	if at.Line > 0 {
		text += ":" + strconv.Itoa(at.Line)
		if at.Column > 0 {
			text += ":" + strconv.Itoa(at.Column)
		}
	}
	return text
}

// quote returns the source line in three parts.
func quote(excerpt Excerpter, at engine.Source) (before, field, after string, ok bool) {
	if excerpt == nil {
		return "", "", "", false
	}
	line, start, end, ok := excerpt(at)
	if !ok {
		return "", "", "", false
	}
	untab := strings.NewReplacer("\t", "    ").Replace
	return untab(line[:start]), untab(line[start:end]), untab(line[end:]), true
}

// width is how many columns of a terminal the text takes once it is made safe.
func width(text string) int {
	return runewidth.StringWidth(safetext.Line(text))
}
