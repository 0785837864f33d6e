// Package engine evaluates packs of Rego over documents.
//
// A pack declares stages. The engine evaluates each stage once for each of its
// subjects, in parallel, and records what every evaluation read, so that after
// a change it evaluates again only what the change touches. It does no I/O,
// reads no clock and knows no kind of resource. docs/contributing/packs.md describes what a
// pack sees and may answer.
//
// The package statute, at the root of this module, is the short way from files to
// a [Report]. This one is for a program that holds its own documents, or follows
// changes to them. What it exports stays compatible; what a pack sees does not, so
// give [New] the policies.FS of the same release.
package engine

import (
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/rulebook"
	"github.com/statute/statute/engine/internal/terms"
)

// Engine holds a rulebook, and compiles each stage when it is first needed. It is safe for concurrent use.
type Engine struct {
	book     *rulebook.Book
	statuses terms.Encodings
	// kinds maps a GROUP/Kind to its *kindTraits.
	kinds sync.Map
	// kindBytes is the length of all the names that were offered to kinds.
	kindBytes atomic.Int64
	// worlds counts those that have been made.
	worlds atomic.Uint64
	// lastParams is given out again while it holds, since values are shared only under the very same term.
	lastParams atomic.Pointer[ast.Term]
}

// New reads the packs in a rulebook, such as policies.FS.
func New(files fs.FS) (*Engine, error) {
	book, err := rulebook.Open(files)
	if err != nil {
		return nil, err
	}
	return &Engine{book: book}, nil
}

// Packs returns the names of the packs, sorted.
func (e *Engine) Packs() []string { return e.book.Names() }
