package admission

import (
	"context"
	"fmt"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/live"
)

// confirm lets a denial stand only on what the cluster holds now. The watches lag, so it asks the
// API server for the other objects that the denial is about, and tries again if any has changed.
func (h *Webhook) confirm(ctx context.Context, current *live.State, proposal engine.Proposal, v verdict) verdict {
	var asked []engine.Related
	for world := current.World; len(v.denials) > 0; {
		if cause := h.reconciler.Behind(); cause != nil {
			return v.withoutDenials(fmt.Errorf("this replica is behind the cluster: %w", cause))
		}
		others := slices.DeleteFunc(v.related(), func(other engine.Related) bool { return slices.Contains(asked, other) })
		asked = append(asked, others...)
		change, err := h.source.Refresh(ctx, world, others)
		if err == nil && len(change.Put)+len(change.Remove) == 0 {
			break
		}
		if err == nil {
			world, err = world.Apply(ctx, change)
		}
		if err != nil {
			return v.withoutDenials(fmt.Errorf("the API server could not confirm it: %w", err))
		}
		v = h.try(ctx, current.Rulebook, world, proposal)
	}
	return v
}

// related returns the other objects that the denials are about, each once.
func (v verdict) related() (others []engine.Related) {
	for _, denial := range v.denials {
		for _, other := range denial.Related.Items() {
			if other.Missing = false; !slices.Contains(others, other) {
				others = append(others, other)
			}
		}
	}
	return others
}

func (v verdict) withoutDenials(why error) verdict {
	v.denials, v.cautions, v.unconfirmed = nil, slices.Concat(v.denials, v.cautions), why
	return v
}
