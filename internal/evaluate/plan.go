package evaluate

import (
	"context"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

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
		ClusterScoped: func(kind string) bool { return isClusterScoped(ctx, eng, kind) },
		Builds:        opts.Caches.builds, Charts: opts.Caches.charts, Fetcher: opts.Fetcher, KubeVersion: opts.KubeVersion,
	})
}

// isClusterScoped asks the engine, by seeing whether it gives a sample of the kind a namespace.
func isClusterScoped(ctx context.Context, eng *engine.Engine, kind string) bool {
	group, name, _ := strings.Cut(kind, "/")
	sample := source.With(nil, ast.String("sample"), "metadata", "name")
	sample = source.With(source.With(sample, ast.String(group+"/v1"), "apiVersion"), ast.String(name), "kind")
	world, err := eng.Evaluate(ctx, engine.Input{
		Documents: []engine.Document{{Value: sample, Inventory: true}},
		Settings:  engine.Settings{Packs: []string{"input"}},
	})
	return err == nil && world.Object(kind, "", "sample") != nil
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
