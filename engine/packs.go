package engine

import (
	"context"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/rulebook"
)

// Reads returns what to fetch from a cluster: every GROUP/Kind that is read by a pack which
// would run on the input, if there were also objects of the kinds that the cluster serves.
// Unless live is set, it leaves out the kinds that only live rules need.
func (e *Engine) Reads(ctx context.Context, input Input, live bool, serves func(kind string) bool) ([]string, error) {
	u, err := e.populate(ctx, input)
	if err != nil {
		return nil, err
	}
	for _, p := range e.book.Packs {
		for _, kind := range p.Reads {
			if p.Triggers.Match(kind) && serves(kind) {
				u.world.kindCounts[kind]++
			}
		}
	}
	active, err := u.world.activePacks(ctx)
	if err != nil {
		return nil, err
	}
	var kinds []string
	for p := range active {
		for _, kind := range p.Reads {
			if live || !slices.Contains(p.LiveReads, kind) {
				kinds = append(kinds, kind)
			}
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds), nil
}

// activePacks returns those that are on for their own sake, and all that they need.
func (w *World) activePacks(ctx context.Context) (map[*rulebook.Pack]bool, error) {
	active := map[*rulebook.Pack]bool{}
	for _, p := range w.engine.book.Packs {
		on, err := w.isOn(ctx, p)
		if err != nil {
			return nil, err
		}
		if !on {
			continue
		}
		for _, needed := range p.WithNeeded() {
			active[needed] = true
		}
	}
	return active, nil
}

func (w *World) isOn(ctx context.Context, p *rulebook.Pack) (bool, error) {
	if len(w.settings.Packs) > 0 && !slices.Contains(w.settings.Packs, p.Name) && !p.RepairsObjects() && !p.IsUsers {
		return false, nil
	}
	enabled, err := p.Enabled.Run(ctx, &view{world: w}, nil)
	if err != nil {
		return false, err
	}
	if enabled[0] != nil {
		return enabled[0].Value == ast.Boolean(true), nil
	}
	for kind := range w.kindCounts {
		if p.Triggers.Match(kind) {
			return true, nil
		}
	}
	return p.Triggers == nil, nil
}
