// Package facts holds the values that stages publish for later rounds to look up.
package facts

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Fact is one published value.
type Fact struct {
	Address string
	Value   *ast.Term
}

// List is every value published at one address up to a round, sorted, so that who published when plays no part.
type List struct {
	values []*ast.Term
	term   atomic.Pointer[ast.Term]
	// round is the last that published here, own is what it published, and earlier is the list before it, or nil.
	round   int
	own     []*ast.Term
	earlier *List
}

// followedBy adds what a later round published. A nil list is an empty one.
func (l *List) followedBy(round int, own []*ast.Term) *List {
	switch {
	case len(own) == 0:
		return l
	case l == nil:
		return &List{values: own, round: round, own: own}
	}
	return &List{values: merge(l.values, own), round: round, own: own, earlier: l}
}

// Before returns the list as a round sees it, or nil.
func (l *List) Before(round int) *List {
	for l != nil && l.round >= round {
		l = l.earlier
	}
	return l
}

// Len counts the values.
func (l *List) Len() int { return len(l.values) }

// Array is made on first use, since that hashes every value.
func (l *List) Array() *ast.Term {
	if l.term.Load() == nil {
		l.term.CompareAndSwap(nil, ast.ArrayTerm(l.values...))
	}
	return l.term.Load()
}

const separator = "\x00"

// Address joins an index and a key. With an empty key it is a prefix of every address in the index.
func Address(index, key string) string { return index + separator + key }

// Split undoes Address.
func Split(address string) (index, key string) {
	index, key, _ = strings.Cut(address, separator)
	return index, key
}

// Change is what a round withdrew and published at one address.
type Change struct{ withdrawn, published []*ast.Term }

// Changes are by address.
type Changes map[string]*Change

func (changes Changes) at(address string) *Change {
	if changes[address] == nil {
		changes[address] = &Change{}
	}
	return changes[address]
}

// Publish notes facts that are new.
func (changes Changes) Publish(facts []Fact) {
	for _, f := range facts {
		change := changes.at(f.Address)
		change.published = append(change.published, f.Value)
	}
}

// Withdraw notes facts that no longer hold.
func (changes Changes) Withdraw(facts []Fact) {
	for _, f := range facts {
		change := changes.at(f.Address)
		change.withdrawn = append(change.withdrawn, f.Value)
	}
}

// CancelOut drops what was withdrawn only to be published again, and reports whether anything is left.
func (c *Change) CancelOut() bool {
	slices.SortFunc(c.withdrawn, ast.TermValueCompare)
	slices.SortFunc(c.published, ast.TermValueCompare)
	c.withdrawn, c.published = subtract(c.withdrawn, c.published), subtract(c.published, c.withdrawn)
	return len(c.withdrawn)+len(c.published) > 0
}

// ApplyTo returns the list after a round's change, which has been cancelled out.
func (c *Change) ApplyTo(list *List, round int) *List {
	switch {
	case list == nil || list.round < round:
		return list.followedBy(round, c.published)
	case list.round > round:
		return c.ApplyTo(list.earlier, round).followedBy(list.round, list.own)
	}
	return list.earlier.followedBy(round, merge(subtract(list.own, c.withdrawn), c.published))
}

// subtract and merge search a long sorted list for the members of a short one, and modify neither.
func subtract(from, unwanted []*ast.Term) []*ast.Term {
	if len(unwanted) == 0 {
		return from
	}
	kept := make([]*ast.Term, 0, len(from))
	for _, value := range unwanted {
		at, found := slices.BinarySearchFunc(from, value, ast.TermValueCompare)
		kept, from = append(kept, from[:at]...), from[at:]
		if found {
			from = from[1:]
		}
	}
	return append(kept, from...)
}

func merge(into, added []*ast.Term) []*ast.Term {
	if len(added) == 0 {
		return into
	}
	merged := make([]*ast.Term, 0, len(into)+len(added))
	for _, value := range added {
		at, _ := slices.BinarySearchFunc(into, value, ast.TermValueCompare)
		merged, into = append(append(merged, into[:at]...), value), into[at:]
	}
	return append(merged, into...)
}
