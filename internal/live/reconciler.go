package live

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/statute/statute/engine"
)

// upkeepInterval is how often the clock moves on, and the source looks for new kinds.
const upkeepInterval = 30 * time.Second

// State is a world, and the rulebook that it was evaluated by.
type State struct {
	Rulebook *Rulebook
	World    *engine.World
}

// Options connect Reconcile to its caller. It calls each function on its own goroutine, and waits for it.
type Options struct {
	Log *slog.Logger
	// Updated is given each new state.
	Updated func(*State)
	// Lost, if set, hears of a change that could not be applied. The world is then evaluated afresh at the next upkeep.
	Lost func(error)
	// Rulebooks, if set, brings those that are to replace the present one. Rejected hears why one could not.
	Rulebooks <-chan *Rulebook
	Rejected  func(error)
}

type reconciler struct {
	Options
	source Source
	// current is nil until there is a world.
	current *State
	// next is a rulebook that waits for its world, or nil.
	next    *Rulebook
	unknown []string
	// behind says that a change was lost, so the world has to be evaluated afresh.
	behind bool
}

// Reconcile builds the world, and keeps it up to date until the context ends. It fails only if there never was a world.
func Reconcile(ctx context.Context, source Source, first *Rulebook, options Options) error {
	r := &reconciler{Options: options, source: source, next: first}
	upkeep := time.NewTicker(upkeepInterval)
	defer upkeep.Stop()

	r.updateWatches(ctx)
	for tick := false; ctx.Err() == nil; {
		r.catchUp(ctx, tick)
		if err := r.adoptNext(ctx); err != nil && ctx.Err() == nil {
			return err
		}
		tick = false
		select {
		case <-ctx.Done():
		case <-r.source.changed():
		case <-r.source.outdated():
			r.updateWatches(ctx)
		case r.next = <-r.Rulebooks:
			r.updateWatches(ctx)
		case <-upkeep.C:
			if tick = true; r.behind {
				r.next = cmp.Or(r.next, r.current.Rulebook)
			}
			r.updateWatches(ctx)
		}
	}
	return nil
}

// updateWatches has the source follow what the present and the next rulebook read.
func (r *reconciler) updateWatches(ctx context.Context) {
	var books []*Rulebook
	if r.current != nil {
		books = append(books, r.current.Rulebook)
	}
	if r.next != nil {
		books = append(books, r.next)
	}
	r.source.updateWatches(ctx, books)
}

func (r *reconciler) catchUp(ctx context.Context, moveClock bool) {
	current := r.current
	if current == nil {
		return
	}
	change := r.source.take(current.Rulebook)
	if moveClock && current.Rulebook.Settings.Now.IsZero() {
		change.Now = time.Now()
	}
	if len(change.Put)+len(change.Remove) == 0 && change.Now.IsZero() && slices.Equal(change.UnknownKinds, r.unknown) {
		return
	}
	world, err := current.World.Apply(ctx, change)
	switch {
	case err == nil:
		r.unknown = change.UnknownKinds
		r.update(current.Rulebook, world)
	case ctx.Err() == nil:
		r.behind = true
		if r.Lost != nil {
			r.Lost(err)
		}
		r.Log.Error("cannot take in a change; serving the world as it was", "cause", err)
	}
}

// adoptNext puts the next rulebook in service, once everything that it reads has been listed.
func (r *reconciler) adoptNext(ctx context.Context) error {
	if r.next == nil || len(r.source.Awaited()) > 0 {
		return nil
	}
	book, isFirst := r.next, r.current == nil
	if r.next = nil; isFirst {
		// These are in what is read next.
		r.source.take(book)
	}
	input := r.source.all(book)
	input.Settings.Now = cmp.Or(input.Settings.Now, time.Now())
	world, err := book.Engine.Evaluate(ctx, input)
	if err == nil {
		// A world's first change indexes what was read, which no request should wait for.
		world, err = world.Apply(ctx, engine.Change{})
	}
	switch {
	case err == nil:
		r.unknown, r.behind = input.Settings.UnknownKinds, false
		r.update(book, world)
		r.Log.Info("policies in service", "version", book.Version, "objects", len(input.Documents), "unknown", r.unknown)
	case isFirst:
		return err
	default:
		r.Rejected(err)
	}
	return nil
}

func (r *reconciler) update(book *Rulebook, world *engine.World) {
	r.current = &State{book, world}
	r.Updated(r.current)
}
