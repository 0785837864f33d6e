package cluster

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"

	"github.com/statute/statute/engine"
)

// Mirror follows some kinds of a cluster, and gathers their changes for one consumer.
type Mirror struct {
	client  *Client
	convert func(object map[string]any) ast.Value
	log     *slog.Logger
	changed chan struct{}

	mutex sync.Mutex
	feeds map[Watch]*feed
	// pending holds only the last word on each object, so a slow consumer costs no memory.
	pending map[objectKey]edit
	// pendingSince is when the oldest of those arrived, or zero.
	pendingSince time.Time
}

type objectKey struct {
	kind string
	name types.NamespacedName
}

type edit struct {
	value   ast.Value
	removed bool
}

// KindState says how well a kind is known.
type KindState struct {
	Objects int
	// Listed is false until the first listing, and while the kind is forbidden.
	Listed bool
	// Partial is that of its watches.
	Partial bool
	// Interrupted says that it was followed, and is not now.
	Interrupted bool
	// Failure is why the kind is not being followed just now, or nil.
	Failure error
}

// Settled says that there is nothing to wait for: the kind was listed, or the server has said that it cannot be.
func (s KindState) Settled() bool { return s.Listed || isRefusal(s.Failure) }

// Mirror returns one that follows nothing yet. It holds each object as convert returns it.
func (c *Client) Mirror(convert func(object map[string]any) ast.Value, log *slog.Logger) *Mirror {
	return &Mirror{
		client: c, convert: convert, log: log,
		changed: make(chan struct{}, 1), feeds: map[Watch]*feed{}, pending: map[objectKey]edit{},
	}
}

// Everywhere returns the watches of all the objects of some kinds.
func Everywhere(kinds []string) []Watch {
	watches := make([]Watch, len(kinds))
	for i, kind := range kinds {
		watches[i].Kind = kind
	}
	return watches
}

// Follow keeps those of the watches whose kinds are served, until the context ends, and forgets all others.
// No two may overlap.
func (m *Mirror) Follow(ctx context.Context, catalog *Catalog, watches []Watch) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for w, f := range m.feeds {
		if !slices.Contains(watches, w) || catalog.Lacks(w.Kind) || catalog.Serves(w.Kind) && catalog.resources[w.Kind] != f.resource {
			f.stop()
			f.replace(nil)
			delete(m.feeds, w)
			m.signal()
		}
	}
	for _, w := range watches {
		if m.feeds[w] == nil && catalog.Serves(w.Kind) {
			ctx, stop := context.WithCancel(ctx)
			m.feeds[w] = &feed{Watch: w, mirror: m, resource: catalog.resources[w.Kind], stop: stop, objects: map[types.NamespacedName]ast.Value{}}
			go m.feeds[w].run(ctx)
			m.signal()
		}
	}
}

// Changed has a value when there may be something new to take.
func (m *Mirror) Changed() <-chan struct{} { return m.changed }

func (m *Mirror) signal() {
	select {
	case m.changed <- struct{}{}:
	default:
	}
}

func (m *Mirror) note(key objectKey, e edit) {
	if m.pending[key] = e; m.pendingSince.IsZero() {
		m.pendingSince = time.Now()
	}
}

// States describes each kind that is followed.
func (m *Mirror) States() map[string]KindState {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.states()
}

func (m *Mirror) states() map[string]KindState {
	states := make(map[string]KindState, len(m.feeds))
	for w, f := range m.feeds {
		others, several := states[w.Kind]
		states[w.Kind] = KindState{
			Objects: others.Objects + len(f.objects), Listed: f.listed && (others.Listed || !several),
			Partial: others.Partial || w.Partial, Interrupted: others.Interrupted || f.interrupted,
			Failure: cmp.Or(others.Failure, f.failure),
		}
	}
	return states
}

// Behind names a kind whose objects are held although its watch has broken, or is nil.
func (m *Mirror) Behind() error {
	for kind, state := range m.States() {
		if state.Listed && state.Interrupted {
			return fmt.Errorf("the watch of %s has broken", strings.TrimPrefix(kind, "/"))
		}
	}
	return nil
}

// PendingSince returns when the oldest change that has not been taken arrived. It is zero if there is none.
func (m *Mirror) PendingSince() time.Time {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.pendingSince
}

// TakeChanges returns what has happened since the last take, and the states that go with it.
func (m *Mirror) TakeChanges() (engine.Change, map[string]KindState) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	var change engine.Change
	for _, e := range m.pending {
		if e.removed {
			change.Remove = append(change.Remove, engine.Document{Value: e.value})
		} else {
			change.Put = append(change.Put, engine.Document{Value: e.value})
		}
	}
	m.pending, m.pendingSince = map[objectKey]edit{}, time.Time{}
	return change, m.states()
}

// All returns every object by its kind, and the states that go with them. Changes that are taken later may repeat some.
func (m *Mirror) All() (map[string][]engine.Document, map[string]KindState) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	documents := map[string][]engine.Document{}
	for w, f := range m.feeds {
		for _, value := range f.objects {
			documents[w.Kind] = append(documents[w.Kind], engine.Document{Value: value})
		}
	}
	return documents, m.states()
}

// Fetch asks the API server for an object as it is now, and converts it. It is nil if there is none.
// It lists by name, since an account that watches need not have the right to get.
func (m *Mirror) Fetch(ctx context.Context, catalog *Catalog, kind, namespace, name string) (ast.Value, error) {
	if !catalog.Namespaced(kind) {
		namespace = ""
	}
	named := Watch{Fields: fields.OneTermEqualSelector("metadata.name", name).String()}
	page, err := m.client.page(ctx, catalog.resources[kind], namespace, named.options())
	if err != nil || len(page.Items) == 0 {
		return nil, err
	}
	return m.convert(page.Items[0].Object), nil
}
