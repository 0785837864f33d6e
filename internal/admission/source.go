package admission

import (
	"context"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source/parse"
)

// Source is where the world comes from: Files or Cluster.
type Source interface {
	// follow starts reading what the rulebooks need, and stops reading the rest.
	follow(ctx context.Context, books []*rulebook)
	// changed has a value when take or awaited may have news, and outdated when follow should run again.
	changed() <-chan struct{}
	outdated() <-chan struct{}
	all(book *rulebook) engine.Input
	take(book *rulebook) engine.Change

	// Any goroutine may call the rest.

	awaited() []string
	states() map[string]cluster.KindState
	// sighted is told the GROUP/Kind of each request.
	sighted(kind string)
}

// files is a world that never changes.
type files struct{ documents []engine.Document }

// Files returns the source whose world is these documents, held as if they had been applied.
func Files(documents []engine.Document) (Source, error) {
	var (
		source    files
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
		source.documents = append(source.documents, engine.Document{Value: converter.Value(decoded)})
	}
	return source, nil
}

func (f files) all(book *rulebook) engine.Input {
	return engine.Input{Documents: f.documents, Settings: book.Settings, Facts: admitted}
}

func (files) follow(context.Context, []*rulebook)  {}
func (files) changed() <-chan struct{}             { return nil }
func (files) outdated() <-chan struct{}            { return nil }
func (files) take(*rulebook) engine.Change         { return engine.Change{} }
func (files) awaited() []string                    { return nil }
func (files) states() map[string]cluster.KindState { return nil }
func (files) sighted(string)                       {}
