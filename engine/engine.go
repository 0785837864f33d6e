// Package engine evaluates packs of Rego over documents.
//
// A pack declares stages. The engine evaluates each stage once for each of its
// subjects, in parallel, and records what every evaluation read, so that after
// a change it evaluates again only what the change touches. It does no I/O,
// reads no clock and knows no kind of resource. docs/packs.md describes what a
// pack sees and may answer.
//
// The package statute, at the root of this module, is the short way from files to
// a [Report]. This one is for a program that holds its own documents, or follows
// changes to them. What it exports stays compatible; what a pack sees does not, so
// give [New] the policies.FS of the same release.
package engine

import (
	"cmp"
	"context"
	"io/fs"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown/cache"

	"github.com/statute/statute/internal/custom"
)

// Engine holds a rulebook, and compiles each pack when it is first needed. It is safe for concurrent use.
type Engine struct {
	book      *rulebook
	manifests *ast.Compiler
	packs     []*pack
	// stages are in order of round, and each knows its position here.
	stages    []*stage
	recognise query
	// builtinCache keeps compiled regular expressions and schemas between queries.
	builtinCache cache.InterQueryValueCache
	statuses     encodings
	// data is what a user's data files hold, or nil.
	data *ast.Term
	// kinds maps a GROUP/Kind to its *kindTraits.
	kinds sync.Map
	// kindBytes is the length of all the names that were offered to kinds.
	kindBytes atomic.Int64
	// forks counts the worlds that came of changes.
	forks atomic.Uint64
}

// New reads the packs in a rulebook, such as policies.FS.
func New(rulebook fs.FS) (*Engine, error) {
	book, err := readRulebook(rulebook)
	if err != nil {
		return nil, err
	}
	caching, err := cache.ParseCachingConfig([]byte(`{"inter_query_builtin_value_cache": {"max_num_entries": 2000}}`))
	if err != nil {
		return nil, err
	}
	e := &Engine{book: book, builtinCache: cache.NewInterQueryValueCache(context.Background(), caching)}
	if err := e.readManifests(); err != nil {
		return nil, err
	}
	if extended, ok := rulebook.(custom.Rulebook); ok && extended.Own != nil {
		if err := e.addCustom(extended.Own); err != nil {
			return nil, err
		}
	}
	for _, p := range e.packs {
		e.stages = append(e.stages, p.Stages...)
	}
	if err := e.deriveRounds(); err != nil {
		return nil, err
	}
	slices.SortStableFunc(e.stages, func(a, b *stage) int { return cmp.Compare(a.Round, b.Round) })
	for i, s := range e.stages {
		s.position = i
	}
	return e, nil
}

// Packs returns the names of the packs, sorted.
func (e *Engine) Packs() []string {
	names := make([]string, len(e.packs))
	for i, p := range e.packs {
		names[i] = p.name
	}
	return names
}

// Expect hints that a document will be evaluated, so that the packs it needs
// can compile while the caller is still reading the rest. It does not block.
func (e *Engine) Expect(document Document) {
	kind, isObject := kindOf(document.Value)
	if !isObject {
		return
	}
	traits := e.traitsOf(kind)
	traits.expected.Do(func() {
		for _, s := range traits.stages {
			if s.NamedIn == "" && (s.pack.Triggers == nil || s.pack.Triggers.match(kind)) {
				s.pack.compileInBackground()
			}
		}
	})
}
