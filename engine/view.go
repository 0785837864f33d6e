package engine

import (
	"bytes"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"

	"github.com/statute/statute/engine/internal/cache"
	"github.com/statute/statute/engine/internal/facts"
	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/engine/internal/reads"
	"github.com/statute/statute/engine/internal/terms"
)

// view is the store that one evaluation reads data from. It shows only what
// earlier rounds produced, and records each read, misses included.
type view struct {
	// Store is nil: evaluation calls nothing but Read.
	storage.Store

	world   *World
	round   int
	subject *object
	reads   reads.Log
	// computed keeps statuses that were turned back into terms.
	computed map[string]*ast.Term
}

func (v *view) Scope() cache.Scope {
	return cache.Scope{Params: v.world.params, Round: v.round, World: v.world.serial}
}

func (v *view) Reads() *reads.Log { return &v.reads }

func (v *view) Subject(key string) *ast.Term { return v.subject.subjectField(key) }

// Read returns values as they are held, so nothing is converted or copied.
func (v *view) Read(_ context.Context, _ storage.Transaction, path storage.Path) (any, error) {
	if len(path) == 0 {
		return query.Found(nil)
	}
	var found *ast.Term
	switch tree, below := path[0], path[1:]; {
	case tree == "params":
		found = v.readParams(below)
	case tree == "subject" && v.subject != nil:
		found = v.readSubject(below)
	case v.round == 0:
		// Objects are still being repaired.
	case tree == "objects":
		found = v.readObjects(below)
	case tree == "facts":
		found = v.readFacts(below)
	case tree == "computed":
		found = v.readComputed(below)
	case tree == "conftest" && v.subject != nil:
		found = v.readConftest(below)
	default:
		found = terms.Descend(v.world.engine.book.Data, path)
	}
	return query.Found(found)
}

// readConftest reads what conftest tells a plain policy.
func (v *view) readConftest(path []string) *ast.Term {
	file := v.subject.locate(nil).File
	about := map[string]any{"file": map[string]any{"name": filepath.Base(file), "dir": filepath.Dir(file)}}
	return terms.Descend(ast.NewTerm(ast.MustInterfaceToValue(about)), path)
}

func (v *view) readParams(path []string) *ast.Term {
	if len(path) == 0 {
		v.reads.Add(reads.Params.At(""))
	} else if slices.Contains(reads.ChangingParams, path[0]) {
		v.reads.Add(reads.Params.At(path[0]))
	}
	return terms.Descend(v.world.params, path)
}

func (v *view) readSubject(path []string) *ast.Term {
	if len(path) > 0 {
		return terms.Descend(v.subject.subjectField(path[0]), path[1:])
	}
	whole := ast.NewObject()
	for _, key := range subjectKeys {
		if value := v.subject.subjectField(key); value != nil {
			whole.Insert(ast.StringTerm(key), value)
		}
	}
	return ast.NewTerm(whole)
}

func (v *view) readObjects(path []string) *ast.Term {
	if len(path) >= 3 {
		id := objectID(path[0], path[1], path[2])
		o, ok := v.world.objects.Get(id)
		if !ok {
			v.reads.Add(reads.Objects.At(id))
			return nil
		}
		v.reads.Add(reads.Objects.At(o.id))
		return terms.Descend(o.value, path[3:])
	}
	prefix := strings.Join(append(slices.Clone(path), ""), "/")
	return v.scan(reads.Objects.At(prefix), 0, func(add func(*ast.Term, ...string)) {
		withPrefix(v.world.objects, prefix, func(_ string, o *object) {
			add(o.value, []string{o.kind, o.namespace, o.name}[len(path):]...)
		})
	})
}

func (v *view) readFacts(path []string) *ast.Term {
	if len(path) >= 2 {
		v.reads.Add(reads.Facts.At(facts.Address(path[0], path[1])))
		if list := v.world.factsAt(path[0], path[1], v.round); list != nil {
			return terms.Descend(list.Array(), path[2:])
		}
		return nil
	}
	prefix := ""
	if len(path) == 1 {
		prefix = facts.Address(path[0], "")
	}
	return v.scan(reads.Facts.At(prefix), v.round, func(add func(*ast.Term, ...string)) {
		withPrefix(v.world.facts, prefix, func(address string, list *facts.List) {
			if list = list.Before(v.round); list != nil {
				index, key := facts.Split(address)
				add(list.Array(), []string{index, key}[len(path):]...)
			}
		})
	})
}

func (v *view) readComputed(path []string) *ast.Term {
	if len(path) == 0 {
		return v.scan(reads.Computed.At(""), v.round, func(add func(*ast.Term, ...string)) {
			withPrefix(v.world.objects, "", func(id string, _ *object) {
				if computed := v.world.computedBefore(v.round, id); computed != nil {
					add(computed, id)
				}
			})
		})
	}
	id := path[0]
	v.reads.Add(reads.Computed.At(id))
	computed, known := v.computed[id]
	if !known {
		computed = v.world.computedBefore(v.round, id)
		if v.computed == nil {
			v.computed = map[string]*ast.Term{}
		}
		v.computed[id] = computed
	}
	return terms.Descend(computed, path[1:])
}

// computedBefore returns data.computed[id] as a round sees it, or nil.
func (w *World) computedBefore(round int, id string) *ast.Term {
	o, ok := w.objects.Get(id)
	if !ok {
		return nil
	}
	var resource Resource
	for _, e := range w.evaluationsOf(o) {
		if e.stage.Round < round {
			resource.take(e)
		}
	}
	computed := ast.NewObject()
	if status, err := ast.ValueFromReader(bytes.NewReader(resource.Status)); err == nil {
		computed.Insert(ast.StringTerm("status"), ast.NewTerm(status))
	}
	if resource.Readiness != nil {
		computed.Insert(ast.StringTerm("readiness"), ast.NewTerm(ast.MustInterfaceToValue(resource.Readiness)))
	}
	if computed.Len() == 0 {
		return nil
	}
	return ast.NewTerm(computed)
}

// scan returns a whole branch of data, which is built once for each world and,
// if what is visible grows with them, each round. An empty branch is absent.
func (v *view) scan(at reads.Address, round int, fill func(add func(leaf *ast.Term, keys ...string))) *ast.Term {
	type scanKey struct {
		reads.Address
		round int
	}
	v.reads.Add(at)
	built, ok := v.world.scans.Load(scanKey{at, round})
	if !ok {
		var whole branch
		fill(whole.add)
		built, _ = v.world.scans.LoadOrStore(scanKey{at, round}, whole.term())
	}
	return built.(*ast.Term)
}

// branch gathers nested objects, since an ast.Object must be whole before it goes into another.
type branch struct {
	leaf     *ast.Term
	children map[string]*branch
}

func (b *branch) add(leaf *ast.Term, keys ...string) {
	for _, key := range keys {
		if b.children == nil {
			b.children = map[string]*branch{}
		}
		if b.children[key] == nil {
			b.children[key] = &branch{}
		}
		b = b.children[key]
	}
	b.leaf = leaf
}

func (b *branch) term() *ast.Term {
	if b.children == nil {
		return b.leaf
	}
	items := make([][2]*ast.Term, 0, len(b.children))
	for key, child := range b.children {
		items = append(items, ast.Item(ast.StringTerm(key), child.term()))
	}
	return ast.ObjectTerm(items...)
}
