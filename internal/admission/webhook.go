// Package admission is the validating webhook. It keeps an evaluated copy of the
// world, and answers each request with what that one change would make worse.
package admission

import (
	"context"
	"log/slog"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/source/parse"
)

// Options say how to check requests.
type Options struct {
	Policy Policy
	// Reload, if set, is called every ReloadEvery. It returns nil if nothing has changed.
	Reload      func(context.Context) (*Policy, error)
	ReloadEvery time.Duration
	// Enforce denies new errors, which are otherwise warnings.
	Enforce bool
	// Deny names rules that deny although a later apply could cure them.
	Deny             []string
	ExemptNamespaces []string
	// Workloads turns the workload pack on.
	Workloads bool
	// Build is the program's version.
	Build string
	Log   *slog.Logger
}

// Webhook checks requests once Run has given it a world.
type Webhook struct {
	options Options
	source  live.Source
	first   *live.Rulebook
	metrics *metrics
	// reconciler keeps current, and takes new policies from reloaded.
	reconciler *live.Reconciler
	reloaded   chan *live.Rulebook
	// bodies bounds the bytes of the requests that are held at once, since a decoded one is many times its size.
	bodies *semaphore.Weighted
	// slots bounds the evaluations that run at once.
	slots chan struct{}
	// current is what one request sees from its start to its end.
	current  atomic.Pointer[live.State]
	draining atomic.Bool
	// converter outlives a request, since the next has mostly the same keys and values.
	converter parse.Converter
}

// New compiles the policy.
func New(ctx context.Context, source live.Source, options Options) (*Webhook, error) {
	first, err := compile(ctx, options.Policy, options)
	if err != nil {
		return nil, err
	}
	// Twice the cores, so that a few changes which touch everything do not hold up the rest.
	h := &Webhook{options: options, source: source, first: first, slots: make(chan struct{}, 2*runtime.GOMAXPROCS(0))}
	h.metrics, h.reloaded, h.bodies = newMetrics(h), make(chan *live.Rulebook), semaphore.NewWeighted(maxBodyBytes+spareBodyBytes)
	h.reconciler = live.NewReconciler(source, first, live.Options{
		Log:       options.Log,
		Updated:   h.current.Store,
		Failed:    func(error) { h.metrics.errors.Inc() },
		Rulebooks: h.reloaded,
		Rejected:  h.noteReload,
	})
	return h, nil
}

// Awaited says why the webhook is not ready. It is empty if it is.
func (h *Webhook) Awaited() []string {
	switch {
	case h.draining.Load():
		return []string{"shutting down"}
	case h.current.Load() != nil:
		return nil
	}
	return append(h.source.Awaited(), "waiting for the first evaluation")
}
