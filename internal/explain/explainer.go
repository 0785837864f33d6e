package explain

import (
	"context"
	"sync"

	"github.com/statute/statute/engine"
)

// Explainer answers for many resources of one report, and indexes it once.
type Explainer struct {
	packs      []string
	resources  map[string]*engine.Resource
	violations map[engine.Ref][]engine.Violation
	scenes     []*scene
}

// scene is one of the worlds that the report was made from. Its parts are worked out on first use.
type scene struct {
	*Explainer
	world *engine.World
	graph func() *engine.Graph
	nodes func() map[string]*engine.Node
	// ranks has that of the worst violation of each resource in this world, by its id.
	ranks func() map[string]int
}

// NewExplainer takes a report, the worlds that it was made from, and the packs to ask.
func NewExplainer(report *engine.Report, worlds []*engine.World, packs []string) *Explainer {
	e := &Explainer{packs: packs, resources: map[string]*engine.Resource{}, violations: byResource(report)}
	for i, r := range report.Resources {
		e.resources[r.ID] = &report.Resources[i]
	}
	for _, world := range worlds {
		s := &scene{Explainer: e, world: world, graph: sync.OnceValue(world.Dependencies)}
		s.nodes, s.ranks = sync.OnceValue(s.indexNodes), sync.OnceValue(s.rankResources)
		e.scenes = append(e.scenes, s)
	}
	return e
}

// Graph returns that of a world, by its position.
func (e *Explainer) Graph(world int) *engine.Graph { return e.scenes[world].graph() }

// Violations returns those of a resource.
func (e *Explainer) Violations(r *engine.Resource) []engine.Violation { return e.violations[r.Ref] }

// Checklist returns a resource's, which is nil if no pack has one.
func (e *Explainer) Checklist(ctx context.Context, r *engine.Resource) ([]Step, error) {
	if len(e.scenes) == 0 {
		return nil, nil
	}
	return e.sceneOf(r).checklist(ctx, r)
}

// sceneOf returns the one whose copy of a resource the report shows: where it fares worst.
func (e *Explainer) sceneOf(r *engine.Resource) *scene {
	chosen, chosenRank := e.scenes[0], -1
	if len(e.scenes) == 1 {
		return chosen
	}
	for _, s := range e.scenes {
		if rank, holds := s.ranks()[r.ID]; holds && rank > chosenRank {
			chosen, chosenRank = s, rank
		}
	}
	return chosen
}

func (s *scene) indexNodes() map[string]*engine.Node {
	nodes := map[string]*engine.Node{}
	for i, node := range s.graph().Nodes {
		nodes[node.ID] = &s.graph().Nodes[i]
	}
	return nodes
}

func (s *scene) rankResources() map[string]int {
	report := s.world.Report()
	ranks, violations := map[string]int{}, byResource(report)
	for _, r := range report.Resources {
		ranks[r.ID] = worstOf(violations[r.Ref]).Rank()
	}
	return ranks
}

func byResource(report *engine.Report) map[engine.Ref][]engine.Violation {
	violations := map[engine.Ref][]engine.Violation{}
	for _, v := range report.Violations {
		if v.Resource != nil {
			violations[*v.Resource] = append(violations[*v.Resource], v)
		}
	}
	return violations
}
