package wait

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/source/parse"
)

// follower keeps the world of one scope. A nil one covers nothing.
type follower struct {
	scope  *scope
	source live.Source
	events *events
	packs  []string
	cancel context.CancelFunc

	state   atomic.Pointer[live.State]
	catalog atomic.Pointer[cluster.Catalog]
	updated chan struct{}
	failed  chan error
	// last is kept until the state or the targets change.
	last *assessment
}

func follow(ctx context.Context, options Options, targets []Target) (*follower, error) {
	s, err := newScope(ctx, options.Engine, options.Settings, targets)
	if err != nil {
		return nil, err
	}
	book := &live.Rulebook{Engine: options.Engine, Settings: options.Settings}
	book.Settings.Packs, book.Settings.Glances, book.Settings.Now = s.packs, true, time.Time{}
	if book.Readable, err = options.Engine.Reads(ctx, engine.Input{Settings: book.Settings}, true, func(string) bool { return true }); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithCancel(ctx)
	f := &follower{scope: s, packs: options.Engine.Packs(), cancel: cancel, updated: make(chan struct{}, 1), failed: make(chan error, 1)}
	f.events = followEvents(ctx, options.Client, options.Catalog, s.namespaces)
	var converter parse.Converter
	f.source = live.Cluster(options.Client, func(object map[string]any) ast.Value {
		cluster.Scrub(object)
		return converter.Value(object)
	}, func(ctx context.Context, catalog *cluster.Catalog, _ []*live.Rulebook) ([]cluster.Watch, error) {
		f.catalog.Store(catalog)
		return s.watches(ctx, options.Client, catalog), nil
	}, quiet)
	go func() {
		f.failed <- live.NewReconciler(f.source, book, live.Options{Log: quiet, Updated: f.update}).Run(ctx)
	}()
	// A stage that was compiled only when it first had a subject would delay the verdict. An error comes again there.
	go func() { _ = options.Engine.Compile(ctx, s.packs) }()
	return f, nil
}

func (f *follower) update(state *live.State) {
	f.state.Store(state)
	select {
	case f.updated <- struct{}{}:
	default:
	}
}

func (f *follower) covers(targets []Target) bool {
	return f != nil && !slices.ContainsFunc(targets, func(t Target) bool { return !f.scope.covers(t) })
}

func (f *follower) stop() {
	if f != nil {
		f.cancel()
	}
}

func (f *follower) changed() <-chan struct{} {
	if f == nil {
		return nil
	}
	return f.updated
}

// obstacle says why the world may not be the cluster's. It fails if the targets can never be seen.
func (f *follower) obstacle(targets []Target) (string, error) {
	select {
	case err := <-f.failed:
		return "", cmp.Or(err, context.Canceled)
	default:
	}
	states := f.source.States()
	for _, state := range states {
		if state.Interrupted {
			return "the API server does not answer; trying again", nil
		}
	}
	for _, target := range targets {
		f.source.Sighted(target.Kind)
		if state := states[target.Kind]; apierrors.IsForbidden(state.Failure) {
			return "", fmt.Errorf("cannot watch %s: %w", kindName(target.Kind), state.Failure)
		} else if state.Failure != nil {
			return fmt.Sprintf("cannot list %s: %v", kindName(target.Kind), state.Failure), nil //nolint:nilerr // It may heal, so the wait goes on.
		}
	}
	if f.state.Load() == nil {
		return "reading the cluster", nil
	}
	return "", nil
}

// assess returns nothing until there is a world.
func (f *follower) assess(ctx context.Context, targets []Target) ([]Node, *engine.Report, error) {
	state := f.state.Load()
	if state == nil {
		return nil, nil, nil
	}
	if f.last == nil || f.last.world != state.World || !slices.Equal(f.last.targets, targets) {
		a := newAssessment(state.World, f.catalog.Load(), f.packs, targets)
		if err := a.run(ctx); err != nil {
			return nil, nil, err
		}
		f.last = a
	}
	return f.events.addTo(f.last.nodes), f.last.report, nil
}
