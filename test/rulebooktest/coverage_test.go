package rulebooktest

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/loader"
)

// `opa test` runs the cases; this only checks that they are there.
func TestEveryRuleHasACaseThatFiresAndOneThatDoesNot(t *testing.T) {
	rules := map[string]bool{}
	calls := map[string]bool{}
	for name, module := range must(loader.AllRegos([]string{policiesFolder}))(t).ParsedModules() {
		if strings.HasSuffix(name, "_test.rego") {
			noteCalls(module, calls)
		} else if id, ok := reportingRule(module); ok {
			rules[id] = true
		}
	}
	if len(rules) == 0 {
		t.Fatal("found no rule")
	}
	for _, id := range slices.Sorted(maps.Keys(rules)) {
		for _, function := range []string{"harness.fires", "harness.quiet"} {
			if !calls[function+" "+ast.String(id).String()] {
				t.Errorf("no test calls %s(%q, ...)", function, id)
			}
		}
	}
}

// reportingRule returns the id of a module in data.statute.PACK.rules.NAME that defines report.
func reportingRule(module *ast.Module) (string, bool) {
	path := module.Package.Path
	if len(path) != 5 || !path[3].Equal(ast.StringTerm("rules")) {
		return "", false
	}
	id := string(path[2].Value.(ast.String)) + "/" + string(path[4].Value.(ast.String))
	return id, slices.ContainsFunc(module.Rules, func(rule *ast.Rule) bool { return rule.Head.Ref()[0].Equal(ast.VarTerm("report")) })
}

// noteCalls records each call with its first argument, which may be a constant of the same file.
func noteCalls(module *ast.Module, calls map[string]bool) {
	constants := map[string]*ast.Term{}
	for _, rule := range module.Rules {
		constants[rule.Head.Ref().String()] = rule.Head.Value
	}
	note := func(call []*ast.Term) {
		if len(call) < 2 {
			return
		}
		argument := call[1]
		if constant := constants[argument.String()]; constant != nil {
			argument = constant
		}
		calls[call[0].String()+" "+argument.String()] = true
	}
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Call:
			note(node)
		case *ast.Expr:
			if terms, ok := node.Terms.([]*ast.Term); ok {
				note(terms)
			}
			// A negated call proves the opposite.
			return node.Negated
		}
		return false
	}).Walk(module)
}
