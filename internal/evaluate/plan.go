package evaluate

import (
	"context"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/plan"
)

// Plan reads and renders, and evaluates nothing. An error about the input lists every broken file, one a line.
func Plan(ctx context.Context, eng *engine.Engine, opts Options) (*plan.Plan, error) {
	reading := source.Options{
		Stdin: opts.Stdin, Repository: opts.Repository, URLs: opts.URLs, Ignore: opts.Ignore, Seen: eng.Expect,
		Touched: opts.Touched, Parsed: opts.Caches.parsed,
		Progress: func(done, total int) {
			if opts.progress("reading", done, total); done == total {
				opts.progress("rendering", 0, 1)
			}
		},
	}
	return plan.Make(ctx, plan.Options{
		Paths: opts.Paths, Inventory: opts.Inventory, Declared: opts.Environments, Only: opts.Environment,
		Reading: reading, SkipBroken: opts.SkipBroken, Namespace: opts.Settings.Namespace,
		ClusterScoped: eng.IsClusterScoped,
		Builds:        opts.Caches.builds, Charts: opts.Caches.charts, Fetcher: opts.Fetcher, KubeVersion: opts.KubeVersion,
	})
}

// Inventory returns the documents of opts.Inventory, rendered.
func Inventory(ctx context.Context, eng *engine.Engine, opts Options) ([]engine.Document, error) {
	planned, err := Plan(ctx, eng, opts)
	if err != nil {
		return nil, err
	}
	var documents []engine.Document
	for _, document := range planned.Environments[0].Documents {
		document.Inventory = false
		documents = append(documents, document.Document.Document)
	}
	return documents, nil
}
