package engine

import "github.com/open-policy-agent/opa/v1/ast"

// indexReadsWorld reports whether OPA's index of these rules may read what a change
// can alter. It looks up a reference whose steps, but for the last, are constants.
func indexReadsWorld(rules []*ast.Rule) (reads bool) {
	for _, rule := range rules {
		constants := possibleConstants(rule)
		ast.WalkRefs(rule, func(read ast.Ref) bool {
			if isRecorded(read) {
				steps := ast.NewArray(read[1:max(1, len(read)-1)]...)
				reads = reads || len(ast.NewTerm(steps).Vars().Diff(constants)) == 0
			}
			return reads
		})
	}
	return reads
}

// possibleConstants are the locals of each unification that refers to no document.
func possibleConstants(rule *ast.Rule) ast.VarSet {
	constants := ast.NewVarSet()
	ast.WalkExprs(rule, func(expr *ast.Expr) bool {
		if expr.IsEquality() && !ast.ContainsRefs(ast.Args(expr.Operands())) {
			constants.Update(expr.Vars(ast.VarVisitorParams{SkipRefCallHead: true}))
		}
		return false
	})
	return constants
}
