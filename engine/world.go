package engine

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/tidwall/btree"

	"github.com/statute/statute/engine/internal/facts"
	"github.com/statute/statute/engine/internal/rulebook"
)

// World is a set of documents together with every verdict on them. It never
// changes, so it is safe for concurrent use.
type World struct {
	engine   *Engine
	settings Settings
	params   *ast.Term
	notices  []Notice
	// given are the caller's facts about the whole input.
	given []facts.Fact
	// read counts the documents so far, and skipped those that added nothing.
	read, skipped int

	// The trees are copied on write, so a changed world shares what it can with this one.
	objects *btree.Map[string, *object]
	facts   *btree.Map[string, *facts.List]
	// evaluations has a tree for each stage, by subject.
	evaluations []*btree.Map[string, *evaluation]
	// readers is nil until a change needs it; see dependents.
	readers *btree.BTreeG[reading]

	kindCounts map[string]int
	active     map[*rulebook.Pack]bool
	// serial tells the worlds of an engine apart.
	serial uint64

	// forking guards copying a tree, which marks the original too.
	forking sync.Mutex
	// scans keeps the branches of data that a policy read whole.
	scans sync.Map
}

// Evaluate checks an input. An error means bad settings, a policy that does not compile, or a context that ended.
func (e *Engine) Evaluate(ctx context.Context, input Input) (*World, error) {
	u, err := e.populate(ctx, input)
	if err != nil {
		return nil, err
	}
	if err := u.runRounds(ctx); err != nil {
		return nil, err
	}
	return u.world, nil
}

// populate returns the update that fills a new world, with nothing evaluated yet.
func (e *Engine) populate(ctx context.Context, input Input) (*update, error) {
	if err := e.Check(input.Settings); err != nil {
		return nil, err
	}
	w := &World{
		engine:     e,
		settings:   input.Settings,
		objects:    new(btree.Map[string, *object]),
		facts:      new(btree.Map[string, *facts.List]),
		kindCounts: map[string]int{},
		serial:     e.worlds.Add(1),
	}
	w.settings.UnknownKinds = slices.Clone(w.settings.UnknownKinds)
	for range e.book.Stages {
		w.evaluations = append(w.evaluations, new(btree.Map[string, *evaluation]))
	}
	var err error
	if w.params, err = e.params(input.Settings); err != nil {
		return nil, err
	}
	if w.notices, err = e.withSeverities(input.Notices); err != nil {
		return nil, err
	}

	u := newUpdate(w)
	w.given = given(input.Facts, "")
	u.given.Publish(w.given)
	for _, document := range input.Documents {
		objects, err := u.read(ctx, document)
		if err != nil {
			return nil, err
		}
		for _, o := range objects {
			if earlier, ok := w.objects.Get(o.id); ok {
				if o.document.Inventory && !earlier.document.Inventory {
					continue
				}
				o.succeed(earlier)
				if w.settings.Cluster && earlier.document.Inventory {
					o.keepAgeOf(earlier)
				}
			}
			u.put(o)
		}
	}
	return u, nil
}

// Object returns a Kubernetes object as policies see it, or nil. The kind is GROUP/Kind.
func (w *World) Object(kind, namespace, name string) ast.Value {
	if o, ok := w.objects.Get(objectID(kind, namespace, name)); ok {
		return o.value.Value
	}
	return nil
}

// withSeverities gives notices that have none their rule's.
func (e *Engine) withSeverities(notices []Notice) ([]Notice, error) {
	notices = slices.Clone(notices)
	for i, notice := range notices {
		rule, err := e.book.Rule(notice.Rule)
		if err != nil {
			return nil, err
		}
		notices[i].Severity = cmp.Or(notice.Severity, Severity(rule.Severity))
	}
	return notices, nil
}

// withPrefix visits the entries whose keys begin with prefix, in order.
func withPrefix[V any](tree *btree.Map[string, V], prefix string, visit func(key string, value V)) {
	tree.Ascend(prefix, func(key string, value V) bool {
		if len(key) < len(prefix) || key[:len(prefix)] != prefix {
			return false
		}
		visit(key, value)
		return true
	})
}

// Locate returns the place of a path in the object with an id, which is how a
// pack's answer points into a file. It is zero if there is no such object or file.
func (w *World) Locate(id string, path Path) Source {
	if o, ok := w.objects.Get(id); ok {
		return o.locate(path)
	}
	return Source{}
}
