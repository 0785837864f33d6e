package output

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/explain"
)

// maxChecklists is how many resources get theirs, the worst first, since each is an evaluation.
const maxChecklists = 500

// htmlContent is what the page's script reads. Its lines and tables are the very ones that the text report prints.
type htmlContent struct {
	Title   string     `json:"title"`
	Time    string     `json:"time"`
	Version string     `json:"version"`
	Verdict []htmlSpan `json:"verdict"`
	// Tabs name the lists of findings.
	Tabs         []string               `json:"tabs"`
	Environments []string               `json:"environments"`
	Rules        map[string]engine.Rule `json:"rules"`
	Nodes        []htmlNode             `json:"nodes"`
	Findings     []htmlFinding          `json:"findings"`
	Changes      []htmlLine             `json:"changes"`
	Status       []htmlLine             `json:"status"`
	Tables       []htmlTable            `json:"tables"`
	Notes        []string               `json:"notes"`

	evaluation *Evaluation
	explainer  *explain.Explainer
	// folding shapes trees and tables, and prints nothing.
	folding *page
	nodeOf  map[engine.Ref]int
}

type htmlNode struct {
	// ID is empty for a junction.
	ID           string            `json:"id,omitempty"`
	Role         engine.Role       `json:"role"`
	Kind         string            `json:"kind,omitempty"`
	Namespace    string            `json:"namespace,omitempty"`
	Name         string            `json:"name,omitempty"`
	Place        string            `json:"place,omitempty"`
	Links        []int             `json:"links,omitempty"`
	Environments []int             `json:"environments,omitempty"`
	Mark         htmlSpan          `json:"mark"`
	Label        string            `json:"label,omitempty"`
	Glance       string            `json:"glance,omitempty"`
	Under        string            `json:"under,omitempty"`
	Below        []htmlLine        `json:"below,omitempty"`
	Checklist    []htmlStep        `json:"checklist,omitempty"`
	Readiness    *engine.Readiness `json:"readiness,omitempty"`
	Status       json.RawMessage   `json:"status,omitempty"`
}

type htmlFinding struct {
	// Tab is empty for a finding that a change leaves as it was.
	Tab      string          `json:"tab"`
	Rule     string          `json:"rule"`
	Severity engine.Severity `json:"severity"`
	// Node is nil for a finding about a file, or about a resource that is gone.
	Node         *int     `json:"node,omitempty"`
	Place        string   `json:"place,omitempty"`
	Path         string   `json:"path,omitempty"`
	Message      string   `json:"message"`
	Fix          string   `json:"fix,omitempty"`
	Involved     []string `json:"involved,omitempty"`
	Environments []string `json:"environments,omitempty"`
	// Excerpt is the source line: before the field, the field, and after it.
	Excerpt []string `json:"excerpt,omitempty"`
}

type htmlStep struct {
	Mark     htmlSpan `json:"mark"`
	Title    string   `json:"title"`
	Note     string   `json:"note,omitempty"`
	IsFirst  bool     `json:"isFirst,omitempty"`
	Findings []int    `json:"findings,omitempty"`
}

const fixedTab = "Fixed"

// newHTMLContent takes a diff, or nil.
func newHTMLContent(e *Evaluation, d *diff.Diff) (*htmlContent, error) {
	c := &htmlContent{
		Time: e.Time.UTC().Format(time.RFC3339), Version: e.Version, Environments: e.Environments,
		evaluation: e, explainer: explain.NewExplainer(e.Report, e.Worlds, e.Packs), folding: newPage(io.Discard, e.Style), nodeOf: map[engine.Ref]int{},
	}
	resources := marked(e.Report)
	c.addResources(resources)
	c.addStatus(resources)
	c.addGraphs()
	var positions map[engine.Violation]int
	if d == nil {
		c.Title, c.Tabs, c.Verdict = "Statute report: "+e.Subject, []string{"Findings"}, spansOf(summary(e))
		positions = c.addFindings("Findings", e.Report.Violations)
	} else {
		c.Title, c.Tabs, c.Verdict = "Statute diff: "+e.Subject, []string{"Introduced", fixedTab}, spansOf(diffSummary(d))
		positions = c.addDiff(d)
	}
	if err := c.addChecklists(resources, positions); err != nil {
		return nil, err
	}
	return c, c.addRules()
}

func (c *htmlContent) addResources(resources []engine.Resource) {
	for i, r := range resources {
		node := newHTMLNode(r.ID, engine.Judged, r.Ref, r.Source)
		node.Readiness, node.Status = r.Readiness, r.Status
		if violations := c.explainer.Violations(&r); r.Glance != nil {
			node.Mark, node.Label, node.Glance, node.Under = spanOf(markOf(r.Glance)), r.Glance.Label, r.Glance.Text, r.Glance.Under
			for _, detail := range r.Glance.Details {
				node.Below = append(node.Below, lineOf(branch{spans: []span{{normal, detail}}}))
			}
		} else if len(violations) > 0 && violations[0].Severity != engine.Info {
			node.Mark = spanOf(map[engine.Severity]health{engine.Error: broken, engine.Warning: warned}[violations[0].Severity].mark())
		}
		c.Nodes, c.nodeOf[r.Ref] = append(c.Nodes, node), i
	}
}

// newHTMLNode has no tick, since no pack has given it one.
func newHTMLNode(id string, role engine.Role, ref engine.Ref, at engine.Source) htmlNode {
	return htmlNode{ID: id, Role: role, Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name, Place: place(at), Mark: spanOf(span{dim, "· "})}
}

// addFindings returns the position of each.
func (c *htmlContent) addFindings(tab string, violations []engine.Violation) map[engine.Violation]int {
	positions := map[engine.Violation]int{}
	for _, v := range violations {
		f := htmlFinding{
			Tab: tab, Rule: v.Rule, Severity: v.Severity, Place: whereabouts(v), Path: v.Path, Message: statement(v), Fix: v.Fix,
			Involved: explain.Involved([]engine.Violation{v}), Environments: v.Environments.Items(),
		}
		if node, isThere := c.nodeOf[*cmp.Or(v.Resource, &engine.Ref{})]; isThere {
			f.Node = &node
		}
		// The line of a finding that was fixed is no longer what it was.
		if before, field, after, ok := quote(c.evaluation.Excerpt, v.Source); ok && tab != fixedTab {
			f.Excerpt = []string{before, field, after}
		}
		positions[v], c.Findings = len(c.Findings), append(c.Findings, f)
	}
	return positions
}

func (c *htmlContent) addDiff(d *diff.Diff) map[engine.Violation]int {
	positions := c.addFindings(c.Tabs[0], d.Introduced)
	maps.Copy(positions, c.addFindings("", slices.DeleteFunc(slices.Clone(c.evaluation.Report.Violations), func(v engine.Violation) bool {
		_, isIntroduced := positions[v]
		return isIntroduced
	})))
	c.addFindings(fixedTab, d.Fixed)
	for _, change := range d.Changed {
		line := lineOf(c.folding.changeBranch(change))
		if node, isThere := c.nodeOf[change.Resource]; isThere {
			line.ID = c.Nodes[node].ID
		}
		c.Changes = append(c.Changes, line)
	}
	return positions
}

func (c *htmlContent) addChecklists(resources []engine.Resource, positions map[engine.Violation]int) error {
	shown := slices.DeleteFunc(slices.Clone(resources), func(r engine.Resource) bool { return r.Glance == nil })
	slices.SortStableFunc(shown, func(a, b engine.Resource) int { return int(healthOf(b.Glance) - healthOf(a.Glance)) })
	for _, r := range shown[:min(len(shown), maxChecklists)] {
		steps, err := c.explainer.Checklist(context.Background(), &r)
		if err != nil {
			return err
		}
		node := &c.Nodes[c.nodeOf[r.Ref]]
		for _, step := range steps {
			written := htmlStep{Mark: spanOf(stepMarks[step.State]), Title: step.Title, Note: step.Note, IsFirst: step.FirstFailure}
			for _, v := range step.Violations {
				written.Findings = append(written.Findings, positions[v])
			}
			node.Checklist = append(node.Checklist, written)
		}
	}
	return nil
}

func (c *htmlContent) addRules() error {
	rules, err := c.evaluation.Rules()
	c.Rules = map[string]engine.Rule{}
	for _, rule := range rules {
		if slices.ContainsFunc(c.Findings, func(f htmlFinding) bool { return f.Rule == rule.ID }) {
			c.Rules[rule.ID] = rule
		}
	}
	return err
}
