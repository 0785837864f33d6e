package rulebooktest

import (
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/loader"
)

// indexSpy notes the whole trees of data that OPA's rule index asks for.
type indexSpy struct{ trees []string }

// Resolve knows only what may be the key of a lookup, so that the index rules out no definition.
func (s *indexSpy) Resolve(ref ast.Ref) (ast.Value, error) {
	switch path := ref.String(); {
	case path == "data.facts", path == "data.objects", path == "data.computed":
		s.trees = append(s.trees, path)
	case path == "input.key", strings.HasPrefix(path, "input.metadata.name"),
		strings.HasPrefix(path, "data.subject."), strings.HasPrefix(path, "args["):
		return ast.String("key"), nil
	}
	return nil, ast.UnknownValueErr{}
}

func TestTheRuleIndexTurnsNoLookupIntoAScan(t *testing.T) {
	compiler := must(must(loader.AllRegos([]string{policiesFolder}))(t).Compiler())(t)
	for _, module := range compiler.Modules {
		for _, rule := range module.Rules {
			var spy indexSpy
			if index := compiler.RuleIndex(rule.Ref().GroundPrefix()); index != nil {
				must(index.Lookup(&spy))(t)
			}
			if len(spy.trees) > 0 {
				t.Errorf("%s: %s reads all of %s; move the lookup into a rule of its own", rule.Location, rule.Ref(), spy.trees[0])
			}
		}
	}
}
