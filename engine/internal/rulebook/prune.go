package rulebook

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/terms"
)

// anyStep stands for a step of a path that is computed.
const anyStep = ""

// pruned returns copies of modules with only the rules that some documents depend on.
func pruned(modules map[string]*ast.Module, documents []ast.Ref) map[string]*ast.Module {
	var paths [][]string
	for _, document := range documents {
		paths = append(paths, stepsOf(document))
	}
	all, kept, followed := definitionsIn(modules), map[*ast.Rule]bool{}, map[string]bool{}
	for ; len(paths) > 0; paths = paths[1:] {
		if key := strings.Join(paths[0], "\x00"); !followed[key] {
			followed[key] = true
			all.visit(paths[0], func(rule *ast.Rule) {
				if !kept[rule] {
					kept[rule], paths = true, append(paths, referencesOf(rule)...)
				}
			})
		}
	}
	copies := map[string]*ast.Module{}
	for name, module := range modules {
		less := *module
		less.Rules = slices.DeleteFunc(slices.Clone(module.Rules), func(rule *ast.Rule) bool { return !kept[rule] })
		for i, rule := range less.Rules {
			less.Rules[i] = indexable(rule)
		}
		less.Annotations = slices.DeleteFunc(slices.Clone(module.Annotations), func(a *ast.Annotations) bool { return a.Scope != "package" })
		if less.Comments = nil; len(less.Rules) > 0 {
			copies[name] = &less
		}
	}
	return copies
}

// definitions is a tree of rules by their paths.
type definitions struct {
	rules []*ast.Rule
	below map[string]*definitions
}

func definitionsIn(modules map[string]*ast.Module) *definitions {
	top := &definitions{}
	for _, module := range modules {
		for _, rule := range module.Rules {
			at := top
			for _, step := range append(stepsOf(module.Package.Path), stepsOf(rule.Head.Ref().StringPrefix())...) {
				if at.below == nil {
					at.below = map[string]*definitions{}
				}
				if at.below[step] == nil {
					at.below[step] = &definitions{}
				}
				at = at.below[step]
			}
			at.rules = append(at.rules, rule)
		}
	}
	return top
}

// visit takes the rules on the way to a path, and all below it.
func (d *definitions) visit(path []string, take func(*ast.Rule)) {
	if d == nil {
		return
	}
	for _, rule := range d.rules {
		take(rule)
	}
	if len(path) > 0 && path[0] != anyStep {
		d.below[path[0]].visit(path[1:], take)
		return
	}
	for _, below := range d.below {
		below.visit(path[min(1, len(path)):], take)
	}
}

// referencesOf takes each variable for a rule of the package too, which at worst keeps one too many.
func referencesOf(rule *ast.Rule) (paths [][]string) {
	imports, pkg := rule.Module.Imports, stepsOf(rule.Module.Package.Path)
	add := func(steps []string) {
		switch i := slices.IndexFunc(imports, func(imported *ast.Import) bool { return string(imported.Name()) == steps[0] }); {
		case steps[0] == "data":
			paths = append(paths, steps)
		case i >= 0:
			paths = append(paths, slices.Concat(stepsOf(imports[i].Path.Value.(ast.Ref)), steps[1:]))
		default:
			paths = append(paths, slices.Concat(pkg, steps))
		}
	}
	var visitor *ast.GenericVisitor
	visitor = ast.NewGenericVisitor(func(node any) bool {
		switch node := node.(type) {
		case ast.Var:
			add([]string{string(node)})
		case ast.Ref:
			if _, isNamed := node[0].Value.(ast.Var); isNamed {
				add(stepsOf(node))
				visitor.Walk(ast.Args(node[1:]))
				return true
			}
		}
		return false
	})
	visitor.Walk(rule)
	return paths
}

// stepsOf takes a reference that begins with a variable.
func stepsOf(ref ast.Ref) []string {
	steps := []string{string(ref[0].Value.(ast.Var))}
	for _, term := range ref[1:] {
		steps = append(steps, terms.Text(term))
	}
	return steps
}
