// Package reads records what an evaluation read, so that a change is followed only to what depends on it.
package reads

import (
	"cmp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/facts"
	"github.com/statute/statute/engine/internal/terms"
)

// Space is a tree of data that a change can alter.
type Space uint8

// The spaces.
const (
	Objects Space = iota
	Facts
	Computed
	// Params has the keys of ChangingParams, and "" for all of data.params.
	Params
)

// ChangingParams are the keys of data.params that a change can alter. Reads of the others are not recorded.
var ChangingParams = []string{"now", "now_ns", "unknown_kinds"}

// Address is something that an evaluation read, whether or not it was there.
type Address struct {
	Space Space
	// Key is an object's id or a fact's address, or a prefix of one for a scan.
	Key string
}

// At returns the address of a key.
func (s Space) At(key string) Address { return Address{s, key} }

// Compare orders addresses by space and key.
func (a Address) Compare(b Address) int {
	return cmp.Or(cmp.Compare(a.Space, b.Space), cmp.Compare(a.Key, b.Key))
}

// IsScan reports whether a whole branch was read.
func (a Address) IsScan() bool {
	if a.Space == Facts {
		_, key := facts.Split(a.Key)
		return key == ""
	}
	return a.Key == "" || strings.HasSuffix(a.Key, "/")
}

// IsWithin reports whether the address lies below that of a scan.
func (a Address) IsWithin(scan Address) bool {
	return a != scan && a.Space == scan.Space && strings.HasPrefix(a.Key, scan.Key)
}

// Log holds an evaluation's reads in order. It keeps repeats, since the cache tells by their places what each rule read.
type Log []Address

// Add records reads.
func (l *Log) Add(reads ...Address) { *l = append(*l, reads...) }

// Distinct returns a sorted copy with no repeats.
func (l Log) Distinct() []Address {
	if len(l) == 0 {
		return nil
	}
	var buffer [32]Address
	sorted := append(buffer[:0], l...)
	slices.SortFunc(sorted, Address.Compare)
	return append([]Address(nil), slices.Compact(sorted)...)
}

// MayChange reports whether a reference may lead to something that a change can alter.
func MayChange(ref ast.Ref) bool {
	if len(ref) < 2 || !ref.HasPrefix(ast.DefaultRootRef) {
		return ref.HasPrefix(ast.DefaultRootRef)
	}
	switch terms.Text(ref[1]) {
	case "", "objects", "facts", "computed":
		return true
	case "params":
		return len(ref.StringPrefix()) == 2 || slices.Contains(ChangingParams, terms.Text(ref[2]))
	}
	return false
}
