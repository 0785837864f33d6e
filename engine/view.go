package engine

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
)

// view is the store that one evaluation reads data from. It shows only what
// earlier rounds produced, and records each read, misses included.
type view struct {
	// Store is nil: evaluation calls nothing but Read.
	storage.Store

	world   *World
	round   int
	subject *object
	reads   []address
	// computed keeps statuses that were turned back into terms.
	computed map[string]*ast.Term
	watch    stopwatch
}

var errNotFound = &storage.Error{Code: storage.NotFoundErr, Message: "document missing"}

// Read returns values as they are held, so nothing is converted or copied.
func (v *view) Read(_ context.Context, _ storage.Transaction, path storage.Path) (any, error) {
	if v.world == nil || len(path) == 0 {
		return nil, errNotFound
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
	case tree != root:
		found = v.readCustom(path)
	}
	if found == nil {
		return nil, errNotFound
	}
	return found.Value, nil
}

// record notes repeats too, since the memo tells by their places what each function read.
func (v *view) record(in space, key string) { v.reads = append(v.reads, address{in, key}) }

// isRecorded reports whether a reference may lead to something that a change can alter.
func isRecorded(ref ast.Ref) bool {
	if len(ref) < 2 || !ref.HasPrefix(ast.DefaultRootRef) {
		return ref.HasPrefix(ast.DefaultRootRef)
	}
	switch text(ref[1]) {
	case "", "objects", "facts", "computed":
		return true
	case "params":
		return len(ref.StringPrefix()) == 2 || slices.Contains(changingParams, text(ref[2]))
	}
	return false
}

func distinctReads(reads []address) []address {
	if len(reads) == 0 {
		return nil
	}
	var buffer [32]address
	sorted := append(buffer[:0], reads...)
	slices.SortFunc(sorted, address.compare)
	return append([]address(nil), slices.Compact(sorted)...)
}

func (v *view) isForked() bool { return v.world != nil && v.world.serial != 0 }

func (v *view) readParams(path []string) *ast.Term {
	if len(path) == 0 {
		v.record(inParams, "")
	} else if slices.Contains(changingParams, path[0]) {
		v.record(inParams, path[0])
	}
	return descend(v.world.params, path)
}

func (v *view) readSubject(path []string) *ast.Term {
	if len(path) > 0 {
		return descend(v.subject.subjectField(path[0]), path[1:])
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
			v.record(inObjects, id)
			return nil
		}
		v.record(inObjects, o.id)
		return descend(o.value, path[3:])
	}
	prefix := strings.Join(append(slices.Clone(path), ""), "/")
	return v.scan(address{inObjects, prefix}, 0, func(add func(*ast.Term, ...string)) {
		withPrefix(v.world.objects, prefix, func(_ string, o *object) {
			add(o.value, []string{o.kind, o.namespace, o.name}[len(path):]...)
		})
	})
}

func (v *view) readFacts(path []string) *ast.Term {
	if len(path) >= 2 {
		v.record(inFacts, factAddress(path[0], path[1]))
		if list := v.world.factsAt(path[0], path[1], v.round); list != nil {
			return descend(list.array(), path[2:])
		}
		return nil
	}
	prefix := strings.Join(append(slices.Clone(path), ""), factSeparator)
	return v.scan(address{inFacts, prefix}, v.round, func(add func(*ast.Term, ...string)) {
		withPrefix(v.world.facts, prefix, func(address string, list *factList) {
			if list = list.before(v.round); list != nil {
				index, key := splitFactAddress(address)
				add(list.array(), []string{index, key}[len(path):]...)
			}
		})
	})
}

func (v *view) readComputed(path []string) *ast.Term {
	if len(path) == 0 {
		return v.scan(address{inComputed, ""}, v.round, func(add func(*ast.Term, ...string)) {
			withPrefix(v.world.objects, "", func(id string, _ *object) {
				if computed := v.world.computedBefore(v.round, id); computed != nil {
					add(computed, id)
				}
			})
		})
	}
	id := path[0]
	v.record(inComputed, id)
	computed, known := v.computed[id]
	if !known {
		computed = v.world.computedBefore(v.round, id)
		if v.computed == nil {
			v.computed = map[string]*ast.Term{}
		}
		v.computed[id] = computed
	}
	return descend(computed, path[1:])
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
func (v *view) scan(at address, round int, fill func(add func(leaf *ast.Term, keys ...string))) *ast.Term {
	type scanKey struct {
		address
		round int
	}
	v.record(at.space, at.key)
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

// descend follows a storage path, in which an index is a string too.
func descend(term *ast.Term, path []string) *ast.Term {
	for _, step := range path {
		if term == nil {
			return nil
		}
		switch collection := term.Value.(type) {
		case ast.Object:
			term = collection.Get(ast.InternedTerm(step))
		case ast.Set:
			if term = ast.InternedTerm(step); !collection.Contains(term) {
				return nil
			}
		case *ast.Array:
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= collection.Len() {
				return nil
			}
			term = collection.Elem(index)
		default:
			return nil
		}
	}
	return term
}
