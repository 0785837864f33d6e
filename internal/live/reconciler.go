package live

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/statute/statute/engine"
)

const (
	// upkeepInterval is how often the clock moves on, and the source looks for new kinds.
	upkeepInterval = 30 * time.Second
	// retryPause is the time between tries to evaluate afresh, after a change could not be applied.
	retryPause = time.Second
	// maxLag is how long a change may wait before the world counts as behind.
	maxLag = 2 * time.Second
)

// State is a world, and the rulebook that it was evaluated by.
type State struct {
	Rulebook *Rulebook
	World    *engine.World
	// Unknown are the kinds of the rulebook's Readable that the world may lack objects of.
	Unknown []string
}

// Options connect a Reconciler to its caller. It calls each function on its own goroutine, and waits for it.
type Options struct {
	Log *slog.Logger
	// Updated is given each new state.
	Updated func(*State)
	// Failed, if set, hears of a change that could not be applied. The world is then evaluated afresh.
	Failed func(error)
	// Rulebooks, if set, brings those that are to replace the present one. Rejected hears why one could not.
	Rulebooks <-chan *Rulebook
	Rejected  func(error)
}

// Reconciler keeps a world up to date with its source.
type Reconciler struct {
	options Options
	source  Source
	// current is nil until there is a world.
	current *State
	// next is a rulebook that waits for its world, or nil.
	next *Rulebook
	// stale says that a change was taken and could not be applied, so the world has to be evaluated afresh.
	stale atomic.Bool
	// applyingSince is when the oldest of the changes that are being applied arrived, or nil.
	applyingSince atomic.Pointer[time.Time]
}

// NewReconciler returns one that has yet to Run.
func NewReconciler(source Source, first *Rulebook, options Options) *Reconciler {
	return &Reconciler{options: options, source: source, next: first}
}

// Behind says why the last state may not be the source's, or is nil. Any goroutine may call it.
func (r *Reconciler) Behind() error {
	oldest := r.source.pendingSince()
	if since := r.applyingSince.Load(); since != nil && !since.IsZero() {
		oldest = *since
	}
	switch {
	case r.stale.Load():
		return errors.New("a change could not be taken in")
	case !oldest.IsZero() && time.Since(oldest) > maxLag:
		return errors.New("changes are waiting to be taken in")
	}
	return r.source.broken()
}

// Run builds the world, and keeps it up to date until the context ends. It fails only if there never was a world.
func (r *Reconciler) Run(ctx context.Context) error {
	upkeep := time.NewTicker(upkeepInterval)
	defer upkeep.Stop()

	r.updateWatches(ctx)
	for tick := false; ctx.Err() == nil; {
		r.catchUp(ctx, tick)
		if err := r.adoptNext(ctx); err != nil && ctx.Err() == nil {
			return err
		}
		var retry <-chan time.Time
		if tick = false; r.stale.Load() {
			retry = time.After(retryPause)
		}
		select {
		case <-ctx.Done():
		case <-retry:
		case <-r.source.changed():
		case <-r.source.outdated():
			r.updateWatches(ctx)
		case r.next = <-r.options.Rulebooks:
			r.updateWatches(ctx)
		case <-upkeep.C:
			tick = true
			r.updateWatches(ctx)
		}
	}
	return nil
}

// updateWatches has the source follow what the present and the next rulebook read.
func (r *Reconciler) updateWatches(ctx context.Context) {
	var books []*Rulebook
	if r.current != nil {
		books = append(books, r.current.Rulebook)
	}
	if r.next != nil {
		books = append(books, r.next)
	}
	r.source.updateWatches(ctx, books)
}

func (r *Reconciler) catchUp(ctx context.Context, moveClock bool) {
	if r.current == nil {
		return
	}
	r.applyingSince.Store(new(r.source.pendingSince()))
	defer r.applyingSince.Store(nil)
	var err error
	if !r.stale.Load() {
		err = r.applyChanges(ctx, moveClock)
	}
	if err != nil && ctx.Err() == nil {
		r.stale.Store(true)
		if r.options.Failed != nil {
			r.options.Failed(err)
		}
		r.options.Log.Error("cannot take in a change; evaluating everything afresh", "cause", err)
	}
	if r.stale.Load() {
		// If this fails too, the world stays stale, and Run tries again.
		_ = r.evaluateAfresh(ctx, r.current.Rulebook)
	}
}

func (r *Reconciler) applyChanges(ctx context.Context, moveClock bool) error {
	book := r.current.Rulebook
	change := r.source.take(book)
	if moveClock && book.Settings.Now.IsZero() {
		change.Now = time.Now()
	}
	if len(change.Put)+len(change.Remove) == 0 && change.Now.IsZero() && slices.Equal(change.UnknownKinds, r.current.Unknown) {
		return nil
	}
	world, err := r.current.World.Apply(ctx, change)
	if err == nil {
		r.update(&State{book, world, change.UnknownKinds})
	}
	return err
}

// adoptNext puts the next rulebook in service, once everything that it reads has been listed.
func (r *Reconciler) adoptNext(ctx context.Context) error {
	if r.next == nil || len(r.source.Awaited()) > 0 {
		return nil
	}
	book := r.next
	r.next = nil
	err := r.evaluateAfresh(ctx, book)
	if err != nil && r.current != nil {
		r.options.Rejected(err)
		return nil
	}
	return err
}

func (r *Reconciler) evaluateAfresh(ctx context.Context, book *Rulebook) error {
	if r.current == nil || r.stale.Load() {
		// These are in what is read next, and no world is left to need them.
		r.source.take(book)
	}
	input := r.source.all(book)
	input.Settings.Now = cmp.Or(input.Settings.Now, time.Now())
	world, err := book.Engine.Evaluate(ctx, input)
	if err == nil {
		// A world's first change indexes what was read, which no request should wait for.
		world, err = world.Apply(ctx, engine.Change{})
	}
	if err != nil {
		return err
	}
	r.update(&State{book, world, input.Settings.UnknownKinds})
	r.stale.Store(false)
	r.options.Log.Info("policies in service", "version", book.Version, "objects", len(input.Documents), "unknown", input.Settings.UnknownKinds)
	return nil
}

func (r *Reconciler) update(state *State) {
	r.current = state
	r.options.Updated(state)
}
