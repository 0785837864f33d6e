package engine

import (
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
)

// maxFields is how many fields of the subject a rule may rest on, and still be worth sharing.
const maxFields = 10

var subjectRoot = dataRef("subject")

// identities tell subjects apart, so nothing that rests on one is worth sharing.
var identities = []ast.Ref{
	ast.MustParseRef("input.key"),
	ast.MustParseRef("input.metadata.name"),
	ast.MustParseRef("data.subject.id"),
	ast.MustParseRef("data.subject.name"),
}

// basis is all that a rule's value can rest on, besides its arguments.
type basis struct {
	// fields are below input or data.subject.
	fields []ast.Ref
	// world says that it reads the rest of data.
	world bool
	// private says that its value is not to be shared.
	private bool
	// indexed says that OPA's rule index may read the world for this very rule. That
	// happens before OPA asks the memo, so a shared value does not carry those reads.
	indexed bool
}

func (b *basis) addField(field ast.Ref) {
	if slices.ContainsFunc(b.fields, field.HasPrefix) {
		return
	}
	isBelow := func(other ast.Ref) bool { return other.HasPrefix(field) }
	b.fields = append(slices.DeleteFunc(b.fields, isBelow), field)
	b.private = b.private || len(b.fields) > maxFields || slices.ContainsFunc(identities, isBelow)
}

func (b *basis) addReference(ref ast.Ref) {
	switch {
	case ref.HasPrefix(ast.InputRootRef), ref.HasPrefix(subjectRoot):
		b.addField(ref.StringPrefix())
	case !ref.HasPrefix(ast.DefaultRootRef):
	case len(ref.StringPrefix()) == 1, text(ref[1]) == "conftest":
		// Either may lead to the subject or its file.
		b.private = true
	case text(ref[1]) != root:
		b.world = true
	}
}

// sharing works out, from a program's text, when two subjects must get the same value from a rule.
type sharing struct {
	compiler *ast.Compiler
	// mayConflict is set for a user's program, which no test has shown to be free of conflicts.
	mayConflict bool
	// bases maps an *ast.Rule or an *ast.TreeNode to its *basis.
	bases sync.Map
}

// basisOf takes a key of OPA's cache, which is the path of a rule or a function followed by
// its arguments. It returns nil for a value that is not to be shared.
func (s *sharing) basisOf(key ast.Ref) *basis {
	if function, isCall := key[0].Value.(ast.Ref); isCall {
		key = function
	}
	node := s.soleNode(key)
	if node == nil {
		return nil
	}
	found := s.remember(node, func(b *basis) {
		s.addRules(b, node.Values...)
		b.indexed = indexReadsWorld(node.Values)
	})
	if found.private {
		return nil
	}
	return found
}

// soleNode returns the node at a path if its rules alone define the document there,
// which those of p.a do not beside a rule p[x]. Otherwise it returns nil.
func (s *sharing) soleNode(path ast.Ref) *ast.TreeNode {
	node := s.compiler.RuleTree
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

func (s *sharing) remember(of any, fill func(*basis)) *basis {
	known, ok := s.bases.Load(of)
	if !ok {
		found := new(basis)
		fill(found)
		known, _ = s.bases.LoadOrStore(of, found)
	}
	return known.(*basis)
}

func (s *sharing) addRules(to *basis, rules ...*ast.Rule) {
	for _, rule := range rules {
		found := s.remember(rule, func(b *basis) { s.analyse(b, rule) })
		to.world, to.private = to.world || found.world, to.private || found.private
		for _, field := range found.fields {
			to.addField(field)
		}
	}
}

func (s *sharing) analyse(b *basis, rule *ast.Rule) {
	b.private = s.soleNode(rule.Ref().GroundPrefix()) == nil
	// OPA keeps single members of a partial rule, and indexed comprehensions, where the memo cannot see what was read for them.
	hidesReads := rule.Head.RuleKind() == ast.MultiValue || !rule.Head.Ref().IsGround()
	ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case *ast.With:
			b.private = true
		case *ast.Term:
			hidesReads = hidesReads || s.compiler.ComprehensionIndex(node) != nil
		case ast.Ref:
			b.addReference(node)
		}
		return b.private
	}).Walk(rule)
	for branch := rule; branch != nil && !b.private; branch = branch.Else {
		for dependency := range s.compiler.Graph.Dependencies(branch) {
			s.addRules(b, dependency.(*ast.Rule))
		}
	}
	b.private = b.private || b.world && hidesReads
}
