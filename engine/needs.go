package engine

import (
	"context"
	"slices"
)

// Reads returns what to fetch from a cluster: every GROUP/Kind that is read by a pack which
// would run on the input, if there were also objects of the kinds that the cluster serves.
// Unless live is set, it leaves out the kinds that only live rules need.
func (e *Engine) Reads(ctx context.Context, input Input, live bool, serves func(kind string) bool) ([]string, error) {
	u, err := e.populate(ctx, input)
	if err != nil {
		return nil, err
	}
	for _, p := range e.packs {
		for _, kind := range p.Reads {
			if p.Triggers.match(kind) && serves(kind) {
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

// Compile compiles the named packs now, so that no later evaluation waits for one or fails on one.
func (e *Engine) Compile(ctx context.Context, packs []string) error {
	return inParallel(ctx, len(e.packs), func(i int) (err error) {
		if slices.Contains(packs, e.packs[i].name) {
			_, err = e.packs[i].compile()
		}
		return err
	})
}
