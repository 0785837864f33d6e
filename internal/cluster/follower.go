package cluster

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

// rediscoverAfter is also how long the objects that Counterparts asked for are kept.
const rediscoverAfter = 30 * time.Second

// Follower is a Snapshot that stays current: it lists each kind once, and watches it from then on.
type Follower struct {
	*Snapshot
	// lifetime ends the watches.
	lifetime   context.Context
	mirror     *Mirror
	discovered time.Time
}

// Follower returns one that follows nothing yet, and that stops when the context ends.
func (c *Client) Follower(lifetime context.Context, log *slog.Logger) *Follower {
	f := &Follower{Snapshot: c.Snapshot(), lifetime: lifetime}
	f.mirror = c.Mirror(func(object map[string]any) ast.Value {
		Scrub(object)
		return f.converter.Value(object)
	}, log)
	return f
}

// Changed has a value when Read may give something new.
func (f *Follower) Changed() <-chan struct{} { return f.mirror.Changed() }

// Behind says why what Read gives may be out of date, or is nil.
func (f *Follower) Behind() error { return f.mirror.Behind() }

// Read is as for a Snapshot. It waits only for the kinds that it has not followed before.
func (f *Follower) Read(ctx context.Context, eng *engine.Engine, files engine.Input, _ func(string, int, int)) (engine.Input, error) {
	if time.Since(f.discovered) > rediscoverAfter {
		// While the server is away, what it last served stands.
		if catalog, err := f.client.Discover(ctx); err == nil {
			f.catalog, f.discovered, f.named = catalog, time.Now(), map[address]*listing{}
		} else if f.catalog == nil {
			return engine.Input{}, err
		}
	}
	kinds, err := f.kindsFor(ctx, eng, files)
	if err != nil {
		return engine.Input{}, err
	}
	f.mirror.Follow(f.lifetime, f.catalog, Everywhere(kinds))
	if err := f.awaitLists(ctx); err != nil {
		return engine.Input{}, err
	}
	f.mirror.TakeChanges()
	documents, states := f.mirror.All()
	clear(f.listings)
	for _, kind := range kinds {
		f.listings[kind] = &listing{documents: documents[kind]}
		if state := states[kind]; !state.Listed {
			f.listings[kind].refusal = cmp.Or(state.Failure, errGroupFailing)
		}
	}
	return f.input(kinds, files.Settings)
}

func (f *Follower) awaitLists(ctx context.Context) error {
	for {
		awaited := false
		for _, state := range f.mirror.States() {
			awaited = awaited || !state.Listed && state.Failure == nil
		}
		if !awaited {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-f.mirror.Changed():
		}
	}
}
