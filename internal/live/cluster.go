package live

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
)

// discoveryPause is the least time between a reason to discover again and doing so.
const discoveryPause = time.Second

// Scope says what to watch for some rulebooks, of all that a cluster serves.
type Scope func(ctx context.Context, catalog *cluster.Catalog, books []*Rulebook) ([]cluster.Watch, error)

// watched is the world of a cluster.
type watched struct {
	client *cluster.Client
	mirror *cluster.Mirror
	scope  Scope
	log    *slog.Logger

	catalog atomic.Pointer[cluster.Catalog]
	// failure is why the mirror may not be following the right kinds.
	failure atomic.Pointer[error]
	// due is set from the time that a discovery is asked for until it starts.
	due   atomic.Bool
	again chan struct{}
}

// Cluster returns the source that watches a cluster, and converts each object as it arrives.
func Cluster(client *cluster.Client, convert func(map[string]any) ast.Value, scope Scope, log *slog.Logger) Source {
	return &watched{client: client, mirror: client.Mirror(convert, log), scope: scope, log: log, again: make(chan struct{}, 1)}
}

func (w *watched) updateWatches(ctx context.Context, books []*Rulebook) {
	w.due.Store(false)
	err := w.discover(ctx, books)
	if err == nil {
		w.failure.Store(nil)
		return
	}
	if w.failure.Swap(&err) == nil && ctx.Err() == nil {
		w.log.Warn("cannot discover what the cluster serves", "cause", err)
	}
	w.discoverSoon()
}

func (w *watched) discover(ctx context.Context, books []*Rulebook) error {
	catalog, err := w.client.Discover(ctx)
	if err != nil {
		return err
	}
	watches, err := w.scope(ctx, catalog, books)
	if err != nil {
		return err
	}
	w.mirror.Follow(ctx, catalog, watches)
	w.catalog.Store(catalog)
	return nil
}

// Sighted takes a kind that was not served as news of a CRD.
func (w *watched) Sighted(kind string) {
	if catalog := w.catalog.Load(); catalog != nil && catalog.Lacks(kind) {
		w.discoverSoon()
	}
}

func (w *watched) discoverSoon() {
	if w.due.Swap(true) {
		return
	}
	time.AfterFunc(discoveryPause, func() {
		select {
		case w.again <- struct{}{}:
		default:
		}
	})
}

func (w *watched) changed() <-chan struct{}             { return w.mirror.Changed() }
func (w *watched) outdated() <-chan struct{}            { return w.again }
func (w *watched) pendingSince() time.Time              { return w.mirror.PendingSince() }
func (w *watched) broken() error                        { return w.mirror.Behind() }
func (w *watched) States() map[string]cluster.KindState { return w.mirror.States() }

func (w *watched) all(book *Rulebook) engine.Input {
	documents, states := w.mirror.All()
	settings := book.Settings
	settings.Cluster, settings.UnknownKinds = true, w.unknown(book, states)
	return engine.Input{Documents: slices.Concat(slices.Collect(maps.Values(documents))...), Settings: settings, Facts: book.Facts}
}

func (w *watched) take(book *Rulebook) engine.Change {
	change, states := w.mirror.TakeChanges()
	change.UnknownKinds = w.unknown(book, states)
	return change
}

// unknown returns the kinds that might have objects which the mirror does not hold. It is never nil.
func (w *watched) unknown(book *Rulebook, states map[string]cluster.KindState) []string {
	catalog := w.catalog.Load()
	return slices.DeleteFunc(append([]string{}, book.Readable...), func(kind string) bool {
		return states[kind].Listed && !states[kind].Partial || catalog.Lacks(kind)
	})
}

func (w *watched) Refresh(ctx context.Context, world *engine.World, objects []engine.Related) (engine.Change, error) {
	var change engine.Change
	states := w.States()
	for _, o := range objects {
		kind := o.Group + "/" + o.Kind
		if !states[kind].Listed {
			continue
		}
		now, err := w.mirror.Fetch(ctx, w.catalog.Load(), kind, o.Namespace, o.Name)
		if err != nil {
			return change, err
		}
		switch held := world.Object(kind, o.Namespace, o.Name); {
		case now == nil && held != nil:
			change.Remove = append(change.Remove, engine.Document{Value: held})
		case now != nil && (held == nil || held.Compare(now) != 0):
			change.Put = append(change.Put, engine.Document{Value: now})
		}
	}
	return change, nil
}

func (w *watched) Awaited() []string {
	if failure := w.failure.Load(); failure != nil {
		return []string{fmt.Sprint("waiting for discovery: ", *failure)}
	}
	if w.catalog.Load() == nil {
		return []string{"waiting for discovery"}
	}
	var lines []string
	for kind, state := range w.States() {
		switch {
		case state.Settled():
		case state.Failure != nil:
			lines = append(lines, fmt.Sprintf("waiting for a list of %s: %v", kind, state.Failure))
		default:
			lines = append(lines, "waiting for a list of "+kind)
		}
	}
	slices.Sort(lines)
	return lines
}
