// Package explain gathers why one resource has the verdict that it has.
package explain

import (
	"cmp"
	"context"
	"slices"

	"github.com/statute/statute/engine"
)

// Explanation is the output of `statute explain -o json`.
type Explanation struct {
	APIVersion string             `json:"apiVersion"`
	Kind       string             `json:"kind"`
	Resource   engine.Resource    `json:"resource"`
	Violations []engine.Violation `json:"violations"`
	Checklist  []Step             `json:"checklist,omitempty"`
	// RestsOn has what is missing or at fault first.
	RestsOn []Dependency `json:"restsOn"`
	// Surveyed counts, by kind, what was only looked over among many.
	Surveyed map[string]int `json:"surveyed,omitempty"`
}

// Dependency is one thing that a verdict depends on.
type Dependency struct {
	engine.Ref
	Role   engine.Role   `json:"role"`
	Source engine.Source `json:"source,omitzero"`
	// Severity is that of its own worst violation.
	Severity  engine.Severity   `json:"severity,omitempty"`
	Readiness *engine.Readiness `json:"readiness,omitempty"`
	Glance    *engine.Glance    `json:"-"`
	// Involved says that an error or a warning on the resource is about it.
	Involved bool `json:"involved,omitempty"`
}

// Explain finds a resource in a report that was made from the worlds, and asks the packs for their checklists.
func Explain(ctx context.Context, name Name, report *engine.Report, worlds []*engine.World, packs []string) (*Explanation, error) {
	resource, err := name.find(report.Resources)
	if err != nil {
		return nil, err
	}
	s := NewExplainer(report, worlds, packs).sceneOf(resource)
	e := &Explanation{
		APIVersion: report.APIVersion,
		Kind:       "Explanation",
		Resource:   *resource,
		Violations: append([]engine.Violation{}, s.violations[resource.Ref]...),
	}
	e.RestsOn, e.Surveyed = s.dependencies(resource)
	e.Checklist, err = s.checklist(ctx, resource)
	return e, err
}

func worstOf(violations []engine.Violation) (worst engine.Severity) {
	for _, v := range violations {
		if v.Severity.Rank() > worst.Rank() {
			worst = v.Severity
		}
	}
	return worst
}

func (s *scene) dependencies(r *engine.Resource) ([]Dependency, map[string]int) {
	node, involved := slices.IndexFunc(s.graph().Nodes, func(n engine.Node) bool { return n.ID == r.ID }), Involved(s.violations[r.Ref])
	dependencies, surveyed := []Dependency{}, map[string]int{}
	links := s.graph().RestsOn(node)
	counted := map[int]bool{node: true}
	for _, link := range links {
		counted[link] = true
	}
	for _, link := range links {
		if n := &s.graph().Nodes[link]; n.Role != engine.Survey {
			dependencies = append(dependencies, s.dependency(n, slices.Contains(involved, n.ID)))
			continue
		}
		for _, member := range s.graph().RestsOn(link) {
			if n := s.graph().Nodes[member]; !counted[member] && n.Role != engine.Survey {
				counted[member] = true
				surveyed[n.Ref.Kind]++
			}
		}
	}
	slices.SortStableFunc(dependencies, func(a, b Dependency) int { return cmp.Compare(b.urgency(), a.urgency()) })
	return dependencies, surveyed
}

func (s *scene) dependency(node *engine.Node, isInvolved bool) Dependency {
	d := Dependency{Ref: node.Ref, Role: node.Role, Source: node.Source, Involved: isInvolved}
	if r := s.resources[node.ID]; r != nil && node.Role == engine.Judged {
		d.Readiness, d.Glance, d.Severity = r.Readiness, r.Glance, worstOf(s.violations[r.Ref])
	}
	return d
}

func (d Dependency) urgency() int {
	if d.Role == engine.Missing {
		return engine.Error.Rank() + 1
	}
	if d.Involved {
		return max(d.Severity.Rank(), engine.Warning.Rank())
	}
	return d.Severity.Rank()
}

// Involved returns the ids of the other objects that some errors and warnings are about.
func Involved(violations []engine.Violation) (ids []string) {
	for _, v := range violations {
		for _, other := range v.Related.Items() {
			if v.Severity != engine.Info {
				ids = append(ids, other.Group+"/"+other.Kind+"/"+other.Namespace+"/"+other.Name)
			}
		}
	}
	return ids
}
