package plan

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/statute/statute/internal/source"
)

// background holds objects that followers may look up, and that are not deployed with theirs.
// Most inputs have nothing to follow, so it is indexed on first use.
type background struct {
	once   sync.Once
	lists  [][]source.Document
	byID   map[source.ID][]*source.Document
	byKind map[string][]*source.Document
}

func newBackground(lists ...[]source.Document) *background { return &background{lists: lists} }

func (b *background) indexed() *background {
	b.once.Do(func() {
		b.byID, b.byKind = map[source.ID][]*source.Document{}, map[string][]*source.Document{}
		for _, documents := range b.lists {
			for i := range documents {
				id := documents[i].ID()
				b.byID[id], b.byKind[id.Kind] = append(b.byID[id], &documents[i]), append(b.byKind[id.Kind], &documents[i])
			}
		}
	})
	return b
}

// view answers followers' questions about a world. It does not change while they run.
type view struct {
	*planner
	world      *world
	background *background
	units      []*unit
}

// read is a question that a follower asked, and the answer.
type read struct {
	cluster string
	// id has only a Kind for a list.
	id     source.ID
	isList bool
	answer []source.Document
	// adopted is set instead for a URL that was not found to be this repository, and counts those that had been.
	adopted *int
}

func (v view) answer(r read) []source.Document {
	c := cmp.Or(v.world.byName[r.cluster], &cluster{})
	if r.isList {
		var found []source.Document
		for _, o := range c.byKind[r.id.Kind] {
			found = append(found, *o.Document)
		}
		for _, document := range v.background.indexed().byKind[r.id.Kind] {
			if c.byID[document.ID()] == nil {
				found = append(found, *document)
			}
		}
		return found
	}
	for _, namespace := range []string{cmp.Or(r.id.Namespace, v.settings.Namespace), ""} {
		id := source.ID{Kind: r.id.Kind, Namespace: namespace, Name: r.id.Name}
		if o := c.byID[id]; o != nil {
			return []source.Document{*o.Document}
		}
		if copies := v.background.indexed().byID[id]; len(copies) > 0 {
			return []source.Document{*v.nearest(copies)}
		}
	}
	return nil
}

// nearest picks the copy whose path is most like that of the units, as clusters/prod/vars.yaml is for clusters/prod/apps.yaml.
func (v view) nearest(copies []*source.Document) *source.Document {
	if len(v.units) == 0 {
		return copies[0]
	}
	own := strings.Split(v.units[0].file.Location.Path, "/")
	return slices.MaxFunc(copies, func(a, b *source.Document) int {
		return cmp.Compare(sharedHead(own, strings.Split(a.File.Path, "/")), sharedHead(own, strings.Split(b.File.Path, "/")))
	})
}

func (v view) hasChanged(r read) bool {
	if r.adopted != nil {
		return *r.adopted != v.origins.count()
	}
	return !slices.EqualFunc(r.answer, v.answer(r), func(a, b source.Document) bool { return same(a.Value, b.Value) })
}

// log holds the reads of one call of a follower, which may have goroutines of its own.
type log struct {
	mutex sync.Mutex
	reads []read
}

func (l *log) add(r read) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !slices.ContainsFunc(l.reads, func(o read) bool { return o.cluster == r.cluster && o.id == r.id && o.isList == r.isList }) {
		l.reads = append(l.reads, r)
	}
}

// scope is the source.Scope of one call of a follower.
type scope struct {
	view
	cluster string
	log     *log
}

func (s *scope) ask(r read) []source.Document {
	r.cluster = s.cluster
	r.answer = s.answer(r)
	s.log.add(r)
	return slices.Clone(r.answer)
}

func (s *scope) Get(id source.ID) (source.Document, bool) {
	if found := s.ask(read{id: id}); len(found) > 0 {
		return found[0], true
	}
	return source.Document{}, false
}

func (s *scope) List(kind string) []source.Document {
	return s.ask(read{id: source.ID{Kind: kind}, isList: true})
}

func (s *scope) In(cluster string) source.Scope {
	return &scope{s.view, cmp.Or(cluster, s.cluster), s.log}
}

func (s *scope) Settings() source.Settings { return s.settings }

func (s *scope) Kustomize(ctx context.Context, build source.Build) source.Output {
	return s.builder.Build(ctx, s, build)
}

func (s *scope) Locate(ctx context.Context, from source.Document, reference source.Reference) (source.Location, error) {
	adopted := s.origins.count()
	root, isHere := s.origins.rootOf(from, reference)
	if !isHere {
		s.log.add(read{adopted: &adopted})
		repository, err := s.options.Fetcher.Resolve(ctx, reference.URL, reference.Revision)
		if err != nil {
			return root, err
		}
		root = repository.At(".")
	}
	at := root.Below(reference.Path)
	if !at.IsFolder() && !at.IsFile() {
		return at, source.ErrNoPath
	}
	return at, nil
}
