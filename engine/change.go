package engine

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/reads"
	"github.com/statute/statute/engine/internal/terms"
)

// Change is a step from one world to the next.
type Change struct {
	// Remove takes away the Kubernetes objects that these documents name, whatever else they hold.
	Remove []Document
	// Put then adds documents, each object in place of any other of its name.
	Put []Document
	// Now, unless it is zero, replaces Settings.Now.
	Now time.Time
	// UnknownKinds, unless it is nil, replaces Settings.UnknownKinds.
	UnknownKinds []string
}

// Apply returns the world after a change, evaluating again only what the change touches.
func (w *World) Apply(ctx context.Context, change Change) (*World, error) {
	u := newUpdate(w.fork())
	if err := u.changeSettings(change); err != nil {
		return nil, err
	}
	for _, document := range change.Remove {
		if o := w.namedBy(document); o != nil {
			u.remove(o.id)
		}
	}
	for _, document := range change.Put {
		objects, err := u.read(ctx, document)
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			u.put(o)
		}
	}
	if err := u.runRounds(ctx); err != nil {
		return nil, err
	}
	return u.world, nil
}

// namedBy returns the Kubernetes object that a document would add, or nil if it is none.
func (w *World) namedBy(document Document) *object {
	if kind, isObject := kindOf(document.Value); isObject {
		return w.objectIn(document, kind, w.read)
	}
	return nil
}

func (u *update) changeSettings(change Change) (err error) {
	w, before := u.world, u.world.params
	if change.Now.IsZero() && (change.UnknownKinds == nil || slices.Equal(change.UnknownKinds, w.settings.UnknownKinds)) {
		return nil
	}
	if !change.Now.IsZero() {
		w.settings.Now = change.Now
	}
	if change.UnknownKinds != nil {
		w.settings.UnknownKinds = slices.Clone(change.UnknownKinds)
	}
	if w.params, err = w.engine.params(w.settings); err != nil {
		return err
	}
	u.packsMaySwitch = true
	for _, name := range reads.ChangingParams {
		if key := ast.StringTerm(name); !terms.Field(before, key).Equal(terms.Field(w.params, key)) {
			u.invalidate(reads.Params, name, "")
		}
	}
	return nil
}

func (w *World) fork() *World {
	w.forking.Lock()
	defer w.forking.Unlock()
	if w.readers == nil {
		w.indexReaders()
	}
	next := &World{
		engine:      w.engine,
		settings:    w.settings,
		params:      w.params,
		notices:     w.notices,
		given:       w.given,
		read:        w.read,
		skipped:     w.skipped,
		objects:     w.objects.Copy(),
		facts:       w.facts.Copy(),
		evaluations: slices.Clone(w.evaluations),
		readers:     w.readers.Copy(),
		kindCounts:  maps.Clone(w.kindCounts),
		active:      w.active,
		serial:      w.engine.worlds.Add(1),
	}
	for i, tree := range w.evaluations {
		next.evaluations[i] = tree.Copy()
	}
	return next
}
