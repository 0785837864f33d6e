package output

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/explain"
)

const (
	dependenciesPerKind = 10
	violationsPerStep   = 5
	statusLines         = 60
)

// ExplanationText prints why a resource has its verdict.
func ExplanationText(w io.Writer, e *explain.Explanation, excerpt Excerpter, style Style) error {
	p := newPage(w, style)
	r := marked(&engine.Report{Resources: []engine.Resource{e.Resource}, Violations: e.Violations})[0]
	p.line(span{bold, r.String()}, span{dim, "  " + place(r.Source)})
	if r.Glance != nil && r.Glance.Text != "" {
		p.line(span{normal, "  "}, markOf(r.Glance), span{normal, r.Glance.Text})
	}
	// Beside a pack's finding of trouble, Current would only say that the object's own status does not show it.
	if r.Readiness != nil && (r.Readiness.State != "Current" || r.Glance == nil || healthOf(r.Glance) <= unchecked) {
		p.line(span{normal, "  Readiness: "}, span{bold, r.Readiness.State}, span{normal, prefixed(": ", r.Readiness.Message)})
	}
	p.line()
	p.checklist(e.Checklist)
	p.violations(e.Violations, excerpt)
	if err := p.computedStatus(r); err != nil {
		return err
	}
	p.dependencies(e.RestsOn, e.Surveyed)
	p.kindsToAdd(r)
	p.foldNote()
	p.line(verdict(e)...)
	return p.out.Flush()
}

// verdict does not end on "No violations" while a step of the checklist fails.
func verdict(e *explain.Explanation) []span {
	var elsewhere []engine.Violation
	for _, step := range e.Checklist {
		for _, v := range step.Violations {
			if !slices.Contains(e.Violations, v) && !slices.Contains(elsewhere, v) {
				elsewhere = append(elsewhere, v)
			}
		}
	}
	if len(e.Violations) == 0 && len(elsewhere) > 0 {
		return append(tally(elsewhere), span{normal, " in what " + e.Resource.String() + " depends on"})
	}
	return append(tally(e.Violations), span{normal, " on " + e.Resource.String()})
}

func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + text
}

var stepMarks = map[explain.State]span{explain.Passed: healthy.mark(), explain.Failed: broken.mark(), explain.Unknown: unchecked.mark()}

func (p *page) checklist(steps []explain.Step) {
	if len(steps) == 0 {
		return
	}
	const indent = "       "
	p.line(span{bold, "Checklist"})
	for i, step := range steps {
		title := []span{{normal, "  "}, stepMarks[step.State], {normal, strconv.Itoa(i+1) + ". " + step.Title}}
		if step.FirstFailure {
			title = append(title, span{red, "  <-- the first step that fails"})
		}
		p.line(title...)
		if step.Note != "" {
			p.line(span{dim, indent + step.Note})
		}
		shown := p.room(len(step.Violations), violationsPerStep)
		for _, v := range step.Violations[:shown] {
			p.line(span{normal, indent}, heading(v), span{normal, ": " + statement(v)})
			p.line(span{blue, indent + "  --> "}, span{normal, whereabouts(v)})
			if v.Fix != "" {
				p.line(span{green, indent + "  fix: "}, span{normal, v.Fix})
			}
		}
		p.rest(indent, len(step.Violations)-shown, "")
	}
	p.line()
}

// rest says how many things were folded, if any were.
func (p *page) rest(indent string, n int, noun string) {
	if n > 0 {
		p.line(andMore(indent, n), span{dim, " " + noun})
	}
}

func (p *page) computedStatus(r engine.Resource) error {
	if r.Status == nil {
		return nil
	}
	var status strings.Builder
	if err := YAML(&status, r.Status); err != nil {
		return err
	}
	lines := strings.Split(strings.TrimSuffix(status.String(), "\n"), "\n")
	shown := p.room(len(lines), statusLines)
	p.line(span{bold, "Computed status"})
	for _, line := range lines[:shown] {
		p.line(span{normal, "  " + line})
	}
	p.rest("  ", len(lines)-shown, "lines")
	p.line()
	return nil
}

// dependencies groups them by kind, in the order that the most urgent of each came in.
func (p *page) dependencies(dependencies []explain.Dependency, surveyed map[string]int) {
	p.line(span{bold, "Depends on"})
	var order []string
	byKind := map[string][]explain.Dependency{}
	for _, d := range dependencies {
		if byKind[d.Kind] = append(byKind[d.Kind], d); len(byKind[d.Kind]) == 1 {
			order = append(order, d.Kind)
		}
	}
	for _, kind := range order {
		shown := p.room(len(byKind[kind]), dependenciesPerKind)
		for _, d := range byKind[kind][:shown] {
			mark, remark := describeDependency(d)
			p.line(span{normal, "  "}, mark, span{bold, strings.TrimSpace(d.String())},
				span{dim, prefixed("  ", place(d.Source))}, span{normal, prefixed("  ", remark)})
		}
		p.rest("    ", len(byKind[kind])-shown, kind)
	}
	var counts []string
	for _, kind := range slices.Sorted(maps.Keys(surveyed)) {
		counts = append(counts, number(surveyed[kind])+" "+kind)
	}
	if len(counts) > 0 {
		p.line(span{dim, "  also looked over: " + strings.Join(counts, ", ")})
	} else if len(order) == 0 {
		p.line(span{dim, "  nothing but itself"})
	}
	p.line()
}

func describeDependency(d explain.Dependency) (mark span, remark string) {
	switch d.Role {
	case engine.Missing:
		return broken.mark(), "not in the input"
	case engine.Inventory:
		return span{dim, "- "}, "inventory"
	case engine.Part:
		return span{dim, "- "}, ""
	}
	state := map[engine.Severity]health{engine.Error: broken, engine.Warning: warned}[d.Severity]
	if d.Readiness != nil {
		remark = d.Readiness.State
		if remark != "Current" {
			state = max(state, unchecked)
		}
	}
	if d.Glance != nil {
		state, remark = max(state, healthOf(d.Glance)), cmp.Or(d.Glance.Text, remark)
	}
	if d.Involved && state == healthy {
		return warned.mark(), but(remark, "a finding above is about it")
	}
	return state.mark(), remark
}
