package admission

import (
	"context"
	"log/slog"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/source/parse"
)

const namespaceKind = "/Namespace"

// Cluster returns the source that watches a cluster, and holds its objects as they were written.
func Cluster(client *cluster.Client, secrets bool, log *slog.Logger) live.Source {
	var converter parse.Converter
	return live.Cluster(client, func(o map[string]any) ast.Value { return object(o).asWritten().document(&converter).Value }, secrets, log)
}

// Files returns the source whose world is these documents, held as if they had been applied.
func Files(documents []engine.Document) (live.Source, error) {
	var (
		held      []engine.Document
		converter parse.Converter
		applied   = time.Now().UTC().Format(time.RFC3339)
	)
	for _, document := range documents {
		decoded, err := ast.JSON(document.Value)
		if err != nil {
			return nil, err
		}
		if o, _ := decoded.(map[string]any); object(o).metadata() != nil && o["kind"] != nil {
			// Whatever a request creates is younger.
			if stored := object(o).asWritten(); stored.text("creationTimestamp") == "" {
				stored.metadata()["creationTimestamp"] = applied
			}
		}
		held = append(held, engine.Document{Value: converter.Value(decoded)})
	}
	return live.Fixed(held), nil
}

// Run builds the world, and keeps it and the policies up to date until the context ends.
// It fails only if there never was a world.
func (h *Webhook) Run(ctx context.Context) error {
	reloaded := make(chan *live.Rulebook)
	if h.options.Reload != nil {
		go h.watchPolicy(ctx, reloaded)
	}
	return live.Reconcile(ctx, h.source, h.first, live.Options{
		Log:       h.options.Log,
		Updated:   h.current.Store,
		Lost:      func(error) { h.metrics.errors.Inc() },
		Rulebooks: reloaded,
		Rejected:  h.noteReload,
	})
}

func (h *Webhook) watchPolicy(ctx context.Context, reloaded chan<- *live.Rulebook) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(h.options.ReloadEvery):
		}
		policy, err := h.options.Reload(ctx)
		if policy == nil && err == nil {
			continue
		}
		var book *live.Rulebook
		if err == nil {
			book, err = compile(ctx, *policy, h.options)
		}
		if h.noteReload(err); err != nil {
			continue
		}
		select {
		case <-ctx.Done():
		case reloaded <- book:
		}
	}
}

func (h *Webhook) noteReload(failure error) {
	if failure == nil {
		h.metrics.reloadFailing.Set(0)
		return
	}
	h.metrics.reloadFailing.Set(1)
	h.options.Log.Error("the new policies do not load; keeping the last good ones", "cause", failure)
}
