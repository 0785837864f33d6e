package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/storage/inmem"
	"github.com/open-policy-agent/opa/v1/tester"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/custom"
	"github.com/statute/statute/internal/suggest"
)

// Outcome says how a test ended.
type Outcome string

// The outcomes.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
)

// Test is one Rego test that has been run.
type Test struct {
	Name    string        `json:"name"`
	Source  engine.Source `json:"source"`
	Outcome Outcome       `json:"outcome"`
	// Message says why a test failed, if more is known than that it did not hold.
	Message string `json:"message,omitempty"`
	// Output is what it printed.
	Output string `json:"output,omitempty"`
}

// Test runs the tests whose names match a regular expression, and returns them in order of file and line.
// The built-in packs run in pure Rego, as they do in conftest.
func (s *Set) Test(ctx context.Context, pattern string) ([]Test, error) {
	runner, store, err := s.runner()
	if err != nil {
		return nil, err
	}
	reading := storage.NewTransactionOrDie(ctx, store)
	defer store.Abort(ctx, reading)
	results, err := runner.SetStore(store).SetTimeout(s.timeout).Filter(pattern).RunTests(ctx, reading)
	if _, isRego := errors.AsType[ast.Errors](err); isRego {
		return nil, custom.Explained("", err)
	} else if err != nil {
		return nil, err
	}
	var tests []Test
	for result := range results {
		tests = append(tests, s.describe(result))
	}
	slices.SortFunc(tests, func(a, b Test) int {
		return cmp.Or(cmp.Compare(a.Source.File, b.Source.File), cmp.Compare(a.Source.Line, b.Source.Line))
	})
	return tests, ctx.Err()
}

func (s *Set) runner() (*tester.Runner, storage.Store, error) {
	// A policy must not pass its tests and then be refused by eval.
	eng, _, err := s.compile()
	if err != nil {
		return nil, nil, err
	}
	rulebook, own, err := s.parse(true)
	if err != nil {
		return nil, nil, err
	}
	if err := checkRuleIDs(eng, own.Modules); err != nil {
		return nil, nil, err
	}
	modules, err := modulesOf(rulebook)
	if err != nil {
		return nil, nil, err
	}
	compiler, modules, err := own.Link(modules)
	if err != nil {
		return nil, nil, err
	}
	data, err := ast.JSON(own.Data)
	if err != nil {
		return nil, nil, err
	}
	runner := tester.NewRunner().SetCompiler(compiler.WithEnablePrintStatements(true)).SetModules(modules)
	return runner, inmem.NewFromObject(data.(map[string]any)), nil
}

// modulesOf leaves out the rulebook's tests, and its entry point for conftest, whose package is the user's here.
func modulesOf(rulebook fs.FS) (map[string]*ast.Module, error) {
	modules := map[string]*ast.Module{}
	err := fs.WalkDir(rulebook, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !isRego(name) || isTest(name) {
			return err
		}
		text, err := fs.ReadFile(rulebook, name)
		if err != nil {
			return err
		}
		module, err := ast.ParseModuleWithOpts(name, string(text), ast.ParserOptions{ProcessAnnotation: true})
		if err == nil && custom.Path(module.Package.Path)[0] != custom.PlainPack {
			modules[name] = module
		}
		return err
	})
	return modules, err
}

// checkRuleIDs refuses a test of a rule that does not exist, since such a rule is always quiet.
func checkRuleIDs(eng *engine.Engine, modules []*ast.Module) error {
	ids, err := RuleIDs(eng)
	if err != nil {
		return err
	}
	var faults []error
	for _, module := range modules {
		ast.NewGenericVisitor(func(node any) bool {
			call, _ := node.(ast.Call)
			if expr, ok := node.(*ast.Expr); ok && expr.IsCall() {
				call = expr.Terms.([]*ast.Term)
			}
			if len(call) < 2 || !slices.Contains([]string{"harness.fires", "harness.quiet"}, strings.TrimPrefix(call[0].String(), "data.")) {
				return false
			}
			id, isConstant := call[1].Value.(ast.String)
			if err := suggest.Check("rule", string(id), ids); isConstant && err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", call[1].Location, err))
			} else if strings.HasPrefix(string(id), custom.PlainPack+"/") {
				faults = append(faults, fmt.Errorf("%s: the harness runs packs; test a plain policy as in conftest, using `with input as`", call[1].Location))
			}
			return false
		}).Walk(module)
	}
	return errors.Join(faults...)
}

func (s *Set) describe(result *tester.Result) Test {
	test := Test{
		Name:    result.Name,
		Source:  engine.Source{File: result.Location.File, Line: result.Location.Row},
		Outcome: Failed,
		Output:  string(result.Output),
	}
	switch {
	case result.Skip:
		test.Outcome = Skipped
	case result.Pass():
		test.Outcome = Passed
	case topdown.IsCancel(result.Error):
		test.Message = fmt.Sprintf("it ran for longer than %s, and was stopped", s.timeout)
	case result.Error != nil:
		test.Message = result.Error.Error()
	default:
		var cases []string
		for path, one := range result.SubResults.Iter {
			if one.Fail && len(one.SubResults) == 0 {
				cases = append(cases, strings.Join(path, "/"))
			}
		}
		if len(cases) > 0 {
			test.Message = "in " + strings.Join(cases, ", ")
		}
	}
	return test
}
