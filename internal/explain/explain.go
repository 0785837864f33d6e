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
}

// Explain finds a resource in a report that was made from the worlds, and asks the packs for their checklists.
func Explain(ctx context.Context, name Name, report *engine.Report, worlds []*engine.World, packs []string) (*Explanation, error) {
	resource, err := name.find(report.Resources)
	if err != nil {
		return nil, err
	}
	world := faresWorstIn(worlds, resource)
	s := newScene(report, world.Dependencies())
	e := &Explanation{
		APIVersion: report.APIVersion,
		Kind:       "Explanation",
		Resource:   *resource,
		Violations: append([]engine.Violation{}, s.violations[resource.Ref]...),
	}
	e.RestsOn, e.Surveyed = s.dependencies(slices.IndexFunc(s.graph.Nodes, func(n engine.Node) bool { return n.ID == resource.ID }))
	e.Checklist, err = s.checklist(ctx, world, packs, resource)
	return e, err
}

// faresWorstIn returns the world whose copy of a resource the report shows.
func faresWorstIn(worlds []*engine.World, resource *engine.Resource) *engine.World {
	chosen, chosenRank := worlds[0], -1
	if len(worlds) == 1 {
		return chosen
	}
	for _, world := range worlds {
		report := world.Report()
		if !slices.ContainsFunc(report.Resources, func(r engine.Resource) bool { return r.ID == resource.ID }) {
			continue
		}
		own := slices.DeleteFunc(report.Violations, func(v engine.Violation) bool { return v.Resource == nil || *v.Resource != resource.Ref })
		if rank := worstOf(own).Rank(); rank > chosenRank {
			chosen, chosenRank = world, rank
		}
	}
	return chosen
}

func worstOf(violations []engine.Violation) (worst engine.Severity) {
	for _, v := range violations {
		if v.Severity.Rank() > worst.Rank() {
			worst = v.Severity
		}
	}
	return worst
}

// scene is a report and one world's graph, indexed.
type scene struct {
	graph      *engine.Graph
	nodes      map[string]*engine.Node
	resources  map[string]*engine.Resource
	violations map[engine.Ref][]engine.Violation
}

func newScene(report *engine.Report, graph *engine.Graph) *scene {
	s := &scene{
		graph:      graph,
		nodes:      map[string]*engine.Node{},
		resources:  map[string]*engine.Resource{},
		violations: map[engine.Ref][]engine.Violation{},
	}
	for i, node := range graph.Nodes {
		s.nodes[node.ID] = &graph.Nodes[i]
	}
	for i, r := range report.Resources {
		s.resources[r.ID] = &report.Resources[i]
	}
	for _, v := range report.Violations {
		if v.Resource != nil {
			s.violations[*v.Resource] = append(s.violations[*v.Resource], v)
		}
	}
	return s
}

func (s *scene) dependencies(node int) ([]Dependency, map[string]int) {
	dependencies, surveyed := []Dependency{}, map[string]int{}
	links := s.graph.RestsOn(node)
	counted := map[int]bool{node: true}
	for _, link := range links {
		counted[link] = true
	}
	for _, link := range links {
		if n := &s.graph.Nodes[link]; n.Role != engine.Survey {
			dependencies = append(dependencies, s.dependency(n))
			continue
		}
		for _, member := range s.graph.RestsOn(link) {
			if n := s.graph.Nodes[member]; !counted[member] && n.Role != engine.Survey {
				counted[member] = true
				surveyed[n.Ref.Kind]++
			}
		}
	}
	slices.SortStableFunc(dependencies, func(a, b Dependency) int { return cmp.Compare(b.urgency(), a.urgency()) })
	return dependencies, surveyed
}

func (s *scene) dependency(node *engine.Node) Dependency {
	d := Dependency{Ref: node.Ref, Role: node.Role, Source: node.Source}
	if r := s.resources[node.ID]; r != nil && node.Role == engine.Judged {
		d.Readiness, d.Glance, d.Severity = r.Readiness, r.Glance, worstOf(s.violations[r.Ref])
	}
	return d
}

func (d Dependency) urgency() int {
	if d.Role == engine.Missing {
		return engine.Error.Rank() + 1
	}
	return d.Severity.Rank()
}
