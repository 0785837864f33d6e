package admission

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/source/parse"
)

const (
	namespaceKind = "/Namespace"
	secretKind    = "/Secret"
)

// Cluster returns the source that watches a cluster, and holds its objects as they were written.
// Unless secrets is set, it leaves those alone.
func Cluster(client *cluster.Client, secrets bool, log *slog.Logger) live.Source {
	var converter parse.Converter
	convert := func(o map[string]any) ast.Value { return object(o).asWritten().document(&converter).Value }
	return live.Cluster(client, convert, func(ctx context.Context, catalog *cluster.Catalog, books []*live.Rulebook) ([]cluster.Watch, error) {
		kinds := []string{namespaceKind}
		for _, book := range books {
			reads, err := book.Engine.Reads(ctx, engine.Input{Settings: book.Settings}, false, catalog.Serves)
			if err != nil {
				return nil, err
			}
			kinds = append(kinds, reads...)
		}
		return cluster.Everywhere(slices.DeleteFunc(kinds, func(kind string) bool { return kind == secretKind && !secrets })), nil
	}, log)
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
	if h.options.Reload != nil {
		go h.watchPolicy(ctx)
	}
	return h.reconciler.Run(ctx)
}

func (h *Webhook) watchPolicy(ctx context.Context) {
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
		case h.reloaded <- book:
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
