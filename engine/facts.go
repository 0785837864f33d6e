package engine

import (
	"cmp"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
)

// fact is one published value.
type fact struct {
	// address is that of factAddress.
	address string
	value   *ast.Term
}

// factList is every value published at one address up to a round, sorted, so that who published when plays no part.
type factList struct {
	values []*ast.Term
	term   atomic.Pointer[ast.Term]
	// round is the last that published here, own is what it published, and earlier is the list before it, or nil.
	round   int
	own     []*ast.Term
	earlier *factList
}

// followedBy adds what a later round published. A nil list is an empty one.
func (l *factList) followedBy(round int, own []*ast.Term) *factList {
	switch {
	case len(own) == 0:
		return l
	case l == nil:
		return &factList{values: own, round: round, own: own}
	}
	return &factList{values: merge(l.values, own), round: round, own: own, earlier: l}
}

// before returns the list as a round sees it, or nil.
func (l *factList) before(round int) *factList {
	for l != nil && l.round >= round {
		l = l.earlier
	}
	return l
}

// array is made on first use, since that hashes every value.
func (l *factList) array() *ast.Term {
	if l.term.Load() == nil {
		l.term.CompareAndSwap(nil, ast.ArrayTerm(l.values...))
	}
	return l.term.Load()
}

const factSeparator = "\x00"

func factAddress(index, key string) string { return index + factSeparator + key }

func splitFactAddress(address string) (index, key string) {
	index, key, _ = strings.Cut(address, factSeparator)
	return index, key
}

// factChange is what a round withdrew and published at one address.
type factChange struct{ withdrawn, published []*ast.Term }

// factChanges are by address.
type factChanges map[string]*factChange

func (changes factChanges) at(address string) *factChange {
	if changes[address] == nil {
		changes[address] = &factChange{}
	}
	return changes[address]
}

func (changes factChanges) publish(facts []fact) {
	for _, f := range facts {
		change := changes.at(f.address)
		change.published = append(change.published, f.value)
	}
}

func (changes factChanges) withdraw(facts []fact) {
	for _, f := range facts {
		change := changes.at(f.address)
		change.withdrawn = append(change.withdrawn, f.value)
	}
}

// given returns a caller's facts, with a key for those that have none.
func given(facts []Fact, key string) []fact {
	all := make([]fact, len(facts))
	for i, f := range facts {
		all[i] = fact{factAddress(f.Index, cmp.Or(f.Key, key)), ast.NewTerm(f.Value)}
	}
	return all
}

func (o *object) givenFacts() []fact { return given(o.document.Facts, o.id) }

// cancelOut drops what was withdrawn only to be published again, and reports whether anything is left.
func (c *factChange) cancelOut() bool {
	slices.SortFunc(c.withdrawn, ast.TermValueCompare)
	slices.SortFunc(c.published, ast.TermValueCompare)
	c.withdrawn, c.published = subtract(c.withdrawn, c.published), subtract(c.published, c.withdrawn)
	return len(c.withdrawn)+len(c.published) > 0
}

// applyTo returns the list after a round's change, which has been cancelled out.
func (c *factChange) applyTo(list *factList, round int) *factList {
	switch {
	case list == nil || list.round < round:
		return list.followedBy(round, c.published)
	case list.round > round:
		return c.applyTo(list.earlier, round).followedBy(list.round, list.own)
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
