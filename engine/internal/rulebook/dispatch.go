package rulebook

import (
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

var selector = ast.VarTerm("__selector__")

// indexable turns `f("a", x) if BODY` into `f(selector, x) if { selector = "a"; BODY }`.
// OPA finds the second by its index, but tries every definition of the first sort in turn.
func indexable(rule *ast.Rule) *ast.Rule {
	if len(rule.Head.Args) == 0 || rule.Else != nil {
		return rule
	}
	first := rule.Head.Args[0]
	if _, isText := first.Value.(ast.String); !isText {
		return rule
	}
	indexed := rule.Copy()
	indexed.Head.Args[0] = selector
	indexed.Body = ast.NewBody(slices.Insert(indexed.Body, 0, ast.Equality.Expr(selector, first).SetLocation(first.Location))...)
	return indexed
}
