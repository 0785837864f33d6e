package query

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/cache"
)

// guard is the first thing that a definition asks of another rule, as in `some problem in
// route.problems` or `verdict.state == "Failed"`. Most subjects fail it, and when that
// rule's value is at hand, seeing so is much quicker than starting a query.
type guard struct {
	rule  ast.Ref
	below ast.Ref
	// wanted is nil if any value will do.
	wanted *ast.Term
}

// guardsOf returns a guard for each definition of a document, or none.
func guardsOf(compiler *ast.Compiler, document ast.Ref) []guard {
	var guards []guard
	for _, rule := range compiler.GetRulesWithPrefix(document) {
		g, ok := firstGuard(compiler, rule.Body)
		if !ok || rule.Else != nil || !rule.Ref().Equal(document) {
			return nil
		}
		guards = append(guards, g)
	}
	return guards
}

func firstGuard(compiler *ast.Compiler, body ast.Body) (guard, bool) {
	for _, expr := range body {
		operands := expr.Operands()
		if term, isBare := expr.Terms.(*ast.Term); isBare {
			operands = []*ast.Term{term, term}
		} else if !expr.IsEquality() {
			break
		}
		if expr.Negated || len(expr.With) > 0 {
			break
		}
		for i, operand := range operands {
			if ref, isRef := operand.Value.(ast.Ref); isRef {
				return guardOn(compiler, ref, operands[1-i])
			}
		}
	}
	return guard{}, false
}

func guardOn(compiler *ast.Compiler, ref ast.Ref, other *ast.Term) (guard, bool) {
	for end := range len(ref.StringPrefix()) {
		if rule := ref[:end+1]; len(compiler.GetRulesExact(rule)) > 0 {
			g := guard{rule: rule, below: ref[end+1:]}
			if ast.IsScalar(other.Value) {
				g.wanted = other
			}
			return g, true
		}
	}
	return guard{}, false
}

// mayPass is true unless the cache shows that the guard fails.
func (g guard) mayPass(known *cache.Cache) bool {
	value, undefined := known.Peek(g.rule)
	if value == nil {
		return !undefined
	}
	for _, step := range g.below {
		if _, isKey := step.Value.(ast.String); !isKey {
			collection, ok := value.Value.(interface{ Len() int })
			return ok && collection.Len() > 0
		}
		if value = value.Get(step); value == nil {
			return false
		}
	}
	return g.wanted == nil || g.wanted.Equal(value)
}

func allFail(guards []guard, known *cache.Cache) bool {
	return len(guards) > 0 && !slices.ContainsFunc(guards, func(g guard) bool { return g.mayPass(known) })
}
