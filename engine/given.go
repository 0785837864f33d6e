package engine

import (
	"cmp"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/facts"
)

// given returns a caller's facts, with a key for those that have none.
func given(known []Fact, key string) []facts.Fact {
	all := make([]facts.Fact, len(known))
	for i, f := range known {
		all[i] = facts.Fact{Address: facts.Address(f.Index, cmp.Or(f.Key, key)), Value: ast.NewTerm(f.Value)}
	}
	return all
}

func (o *object) givenFacts() []facts.Fact { return given(o.document.Facts, o.id) }
