package cache

import (
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/reads"
)

// maxFields is how many fields of the subject a rule may depend on, and still be worth sharing.
const maxFields = 10

var subjectRoot = ast.MustParseRef("data.subject")

// identities tell subjects apart, so nothing that depends on one is worth sharing.
var identities = []ast.Ref{
	ast.MustParseRef("input.key"),
	ast.MustParseRef("input.metadata.name"),
	ast.MustParseRef("data.subject.id"),
	ast.MustParseRef("data.subject.name"),
}

// dependencies are all that a rule's value can depend on, besides its arguments.
type dependencies struct {
	// fields are below input or data.subject.
	fields []ast.Ref
	// world says that it reads what a change can alter.
	world bool
	// private says that its value is not to be shared.
	private bool
}

func (d *dependencies) addField(field ast.Ref) {
	if slices.ContainsFunc(d.fields, field.HasPrefix) {
		return
	}
	isBelow := func(other ast.Ref) bool { return other.HasPrefix(field) }
	d.fields = append(slices.DeleteFunc(d.fields, isBelow), field)
	d.private = d.private || len(d.fields) > maxFields || slices.ContainsFunc(identities, isBelow)
}

func (d *dependencies) addReference(ref ast.Ref) {
	switch {
	case ref.HasPrefix(ast.InputRootRef), ref.HasPrefix(subjectRoot):
		d.addField(ref.StringPrefix())
	case !ref.HasPrefix(ast.DefaultRootRef):
	case len(ref.StringPrefix()) == 1:
		// It may lead to the subject.
		d.private = true
	case reads.MayChange(ref):
		d.world = true
	}
}

// Analysis works out, from a program's text, when two subjects must get the same value from a rule.
type Analysis struct {
	compiler *ast.Compiler
	// known maps an *ast.Rule or an *ast.TreeNode to its *dependencies.
	known sync.Map
}

// Analyse returns the analysis of a program, which is made as it is needed.
func Analyse(compiler *ast.Compiler) *Analysis { return &Analysis{compiler: compiler} }

// dependenciesOf takes the path of a rule or a function. It returns nil for a value that is not to be shared.
func (a *Analysis) dependenciesOf(key ast.Ref) *dependencies {
	node := a.soleNode(key)
	if node == nil {
		return nil
	}
	found := a.remember(node, func(d *dependencies) { a.addRules(d, node.Values...) })
	if found.private {
		return nil
	}
	return found
}

// soleNode returns the node at a path if its rules alone define the document there,
// which those of p.a do not beside a rule p[x]. Otherwise it returns nil.
func (a *Analysis) soleNode(path ast.Ref) *ast.TreeNode {
	node := a.compiler.RuleTree
	for _, step := range path {
		if len(node.Values) > 0 {
			return nil
		}
		if node = node.Child(step.Value); node == nil {
			return nil
		}
	}
	if len(node.Values) == 0 || len(node.Children) > 0 {
		return nil
	}
	return node
}

func (a *Analysis) remember(of any, fill func(*dependencies)) *dependencies {
	known, ok := a.known.Load(of)
	if !ok {
		found := new(dependencies)
		fill(found)
		known, _ = a.known.LoadOrStore(of, found)
	}
	return known.(*dependencies)
}

func (a *Analysis) addRules(to *dependencies, rules ...*ast.Rule) {
	for _, rule := range rules {
		found := a.remember(rule, func(d *dependencies) { a.analyse(d, rule) })
		to.world, to.private = to.world || found.world, to.private || found.private
		for _, field := range found.fields {
			to.addField(field)
		}
	}
}

func (a *Analysis) analyse(d *dependencies, rule *ast.Rule) {
	d.private = a.soleNode(rule.Ref().GroundPrefix()) == nil
	// OPA keeps single members of a partial rule, and indexed comprehensions, where the cache cannot see what was read for them.
	hidesReads := rule.Head.RuleKind() == ast.MultiValue || !rule.Head.Ref().IsGround()
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case *ast.With:
			d.private = true
		case *ast.Term:
			hidesReads = hidesReads || a.compiler.ComprehensionIndex(node) != nil
		case ast.Ref:
			d.addReference(node)
		}
		return d.private
	}).Walk(rule)
	for branch := rule; branch != nil && !d.private; branch = branch.Else {
		for dependency := range a.compiler.Graph.Dependencies(branch) {
			a.addRules(d, dependency.(*ast.Rule))
		}
	}
	d.private = d.private || d.world && hidesReads
}
