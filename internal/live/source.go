// Package live turns a stream of changes into the current World.
package live

import (
	"context"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
)

// Rulebook is what to evaluate a world by.
type Rulebook struct {
	Engine *engine.Engine
	// Settings with a zero Now follow the real clock.
	Settings engine.Settings
	// Version tells one set of policies and settings from another.
	Version string
	// Facts hold in every world.
	Facts []engine.Fact
	// Rules are the engine's, by id.
	Rules map[string]engine.Rule
	// Readable is every GROUP/Kind that any pack might look up.
	Readable []string
}

// Source is where a world comes from: Fixed or Cluster.
type Source interface {
	// updateWatches starts reading what the rulebooks need, and stops reading the rest.
	updateWatches(ctx context.Context, books []*Rulebook)
	// changed has a value when take or Awaited may have news, and outdated when updateWatches should run again.
	changed() <-chan struct{}
	outdated() <-chan struct{}
	all(book *Rulebook) engine.Input
	take(book *Rulebook) engine.Change

	// Any goroutine may call the rest.

	// pendingSince is when the oldest change that take would give arrived, or zero.
	pendingSince() time.Time
	// broken says why changes may be going unseen, or is nil.
	broken() error
	// Awaited says what has yet to be read before there can be a world.
	Awaited() []string
	// States are by the GROUP/Kind that is watched.
	States() map[string]cluster.KindState
	// Sighted is told of a GROUP/Kind that was seen in use.
	Sighted(kind string)
	// Refresh returns the change that brings a world's copies of some objects up to date, without waiting for a watch.
	Refresh(ctx context.Context, world *engine.World, objects []engine.Related) (engine.Change, error)
}

// Fixed returns the source of a world that never changes.
func Fixed(documents []engine.Document) Source { return fixed(documents) }

type fixed []engine.Document

func (f fixed) all(book *Rulebook) engine.Input {
	return engine.Input{Documents: f, Settings: book.Settings, Facts: book.Facts}
}

func (fixed) updateWatches(context.Context, []*Rulebook) {}
func (fixed) changed() <-chan struct{}                   { return nil }
func (fixed) outdated() <-chan struct{}                  { return nil }
func (fixed) take(*Rulebook) engine.Change               { return engine.Change{} }
func (fixed) Awaited() []string                          { return nil }
func (fixed) States() map[string]cluster.KindState       { return nil }
func (fixed) Sighted(string)                             {}
func (fixed) pendingSince() time.Time                    { return time.Time{} }
func (fixed) broken() error                              { return nil }

func (fixed) Refresh(context.Context, *engine.World, []engine.Related) (engine.Change, error) {
	return engine.Change{}, nil
}
