package admission

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source/parse"
)

const (
	namespaceKind = "/Namespace"
	secretKind    = "/Secret"
	// discoveryPause is the least time between a reason to discover again and doing so.
	discoveryPause = time.Second
)

// live is the world of a cluster.
type live struct {
	client  *cluster.Client
	mirror  *cluster.Mirror
	secrets bool
	log     *slog.Logger

	catalog atomic.Pointer[cluster.Catalog]
	// failure is why the mirror may not be following the right kinds.
	failure atomic.Pointer[error]
	// due is set from the time that a discovery is asked for until it starts.
	due   atomic.Bool
	again chan struct{}
}

// Cluster returns the source that watches a cluster. Unless secrets is set, it leaves those alone.
func Cluster(client *cluster.Client, secrets bool, log *slog.Logger) Source {
	var converter parse.Converter
	convert := func(o map[string]any) ast.Value { return object(o).asWritten().document(&converter).Value }
	return &live{client: client, mirror: client.Mirror(convert, log), secrets: secrets, log: log, again: make(chan struct{}, 1)}
}

func (l *live) follow(ctx context.Context, books []*rulebook) {
	l.due.Store(false)
	err := l.discover(ctx, books)
	if err == nil {
		l.failure.Store(nil)
		return
	}
	if l.failure.Swap(&err) == nil && ctx.Err() == nil {
		l.log.Warn("cannot discover what the cluster serves", "cause", err)
	}
	l.discoverSoon()
}

func (l *live) discover(ctx context.Context, books []*rulebook) error {
	catalog, err := l.client.Discover(ctx)
	if err != nil {
		return err
	}
	kinds := []string{namespaceKind}
	for _, book := range books {
		reads, err := book.Engine.Reads(ctx, engine.Input{Settings: book.Settings}, false, catalog.Serves)
		if err != nil {
			return err
		}
		kinds = append(kinds, reads...)
	}
	l.mirror.Follow(ctx, catalog, slices.DeleteFunc(kinds, func(kind string) bool { return kind == secretKind && !l.secrets }))
	l.catalog.Store(catalog)
	return nil
}

// sighted takes a request for a kind that was not served as news of a CRD.
func (l *live) sighted(kind string) {
	if catalog := l.catalog.Load(); catalog != nil && catalog.Lacks(kind) {
		l.discoverSoon()
	}
}

func (l *live) discoverSoon() {
	if l.due.Swap(true) {
		return
	}
	time.AfterFunc(discoveryPause, func() {
		select {
		case l.again <- struct{}{}:
		default:
		}
	})
}

func (l *live) changed() <-chan struct{}             { return l.mirror.Changed() }
func (l *live) outdated() <-chan struct{}            { return l.again }
func (l *live) states() map[string]cluster.KindState { return l.mirror.States() }

func (l *live) all(book *rulebook) engine.Input {
	documents, states := l.mirror.All()
	settings := book.Settings
	settings.Cluster, settings.UnknownKinds = true, l.unknown(book, states)
	return engine.Input{Documents: documents, Settings: settings, Facts: admitted}
}

func (l *live) take(book *rulebook) engine.Change {
	change, states := l.mirror.TakeChanges()
	change.UnknownKinds = l.unknown(book, states)
	return change
}

// unknown returns the kinds that might have objects which the mirror does not hold. It is never nil.
func (l *live) unknown(book *rulebook, states map[string]cluster.KindState) []string {
	catalog := l.catalog.Load()
	return slices.DeleteFunc(append([]string{}, book.readable...), func(kind string) bool {
		return states[kind].Listed || catalog.Lacks(kind)
	})
}

func (l *live) awaited() []string {
	if failure := l.failure.Load(); failure != nil {
		return []string{fmt.Sprint("waiting for discovery: ", *failure)}
	}
	if l.catalog.Load() == nil {
		return []string{"waiting for discovery"}
	}
	var lines []string
	for kind, state := range l.states() {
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
