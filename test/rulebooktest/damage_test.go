package rulebooktest

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

var (
	seed    = flag.Uint64("seed", 1, "seed of the property tests")
	damages = flag.Int("damages", 50, "how many ways to damage each example; 0 for all of them")
)

// damage removes one field of one document, or puts another value there.
type damage struct {
	document int
	path     engine.Path
	// with is nil to remove the field.
	with *ast.Term
}

// replacements are null and a value of each type. The collections are not empty, so that a rule that walks one goes wrong.
var replacements = []*ast.Term{
	ast.NullTerm(), ast.BooleanTerm(false), ast.IntNumberTerm(7), ast.StringTerm("odd"),
	ast.MustParseTerm(`["odd", null]`), ast.MustParseTerm(`{"odd": 7}`),
}

// The bystanders have faults of their own, in the same packs, and nothing in an example refers to them.
func TestDamagedFieldIsEvaluatedAndHarmsNoBystander(t *testing.T) {
	bystanders := read(t, "testdata/bystanders.yaml")
	forEachExample(t, nil, func(t *testing.T, folder string) {
		documents, settings := read(t, folder), settingsFor(t, folder)
		settings.Packs = nil
		want := ofBystanders(evaluated(t, slices.Concat(documents, bystanders), settings))
		if !slices.ContainsFunc(want, func(line string) bool { return strings.HasPrefix(line, "error") }) {
			t.Fatal("the bystanders have no error to lose")
		}

		for _, d := range sample(everyDamage(documents)) {
			damaged := slices.Concat(documents, bystanders)
			damaged[d.document].Value = d.apply(ast.NewTerm(documents[d.document].Value), d.path).Value
			report := evaluated(t, damaged, settings)

			for _, violation := range report.Violations {
				if violation.Rule == "input/not-judged" {
					t.Errorf("%s: %v: %s", d.describe(documents), violation.Resource, violation.Message)
				}
			}
			if diff := difference(want, ofBystanders(report)); diff != "" {
				t.Errorf("%s: bystanders lost (-) or gained (+):\n%s", d.describe(documents), diff)
			}
		}
	})
}

func ofBystanders(report *engine.Report) []string {
	isOther := func(ref *engine.Ref) bool { return ref == nil || !strings.Contains(ref.String(), "bystander") }
	return verdicts(&engine.Report{
		Resources:  slices.DeleteFunc(report.Resources, func(r engine.Resource) bool { return isOther(&r.Ref) }),
		Violations: slices.DeleteFunc(report.Violations, func(v engine.Violation) bool { return isOther(v.Resource) }),
	})
}

func sample(all []damage) []damage {
	if *damages == 0 || *damages >= len(all) {
		return all
	}
	rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:*damages]
}

func everyDamage(documents []engine.Document) []damage {
	var all []damage
	for i, document := range documents {
		walk(document.Value, nil, func(path engine.Path, value ast.Value) {
			all = append(all, damage{document: i, path: path})
			for _, other := range replacements {
				if ast.ValueName(other.Value) != ast.ValueName(value) {
					all = append(all, damage{document: i, path: path, with: other})
				}
			}
		})
	}
	return all
}

// walk visits every field below a value, in a fixed order.
func walk(value ast.Value, path engine.Path, visit func(engine.Path, ast.Value)) {
	descend := func(step any, child *ast.Term) {
		below := append(slices.Clip(path), step)
		visit(below, child.Value)
		walk(child.Value, below, visit)
	}
	switch value := value.(type) {
	case *ast.Array:
		for i := range value.Len() {
			descend(i, value.Elem(i))
		}
	case ast.Object:
		fields := map[string]*ast.Term{}
		value.Foreach(func(key, child *ast.Term) { fields[string(key.Value.(ast.String))] = child })
		for _, key := range slices.Sorted(maps.Keys(fields)) {
			descend(key, fields[key])
		}
	}
}

// apply returns a damaged copy of a term, or nil if the term itself is removed.
func (d damage) apply(term *ast.Term, path engine.Path) *ast.Term {
	if len(path) == 0 {
		return d.with
	}
	if array, ok := term.Value.(*ast.Array); ok {
		var items []*ast.Term
		for i := range array.Len() {
			item := array.Elem(i)
			if path[0] == i {
				item = d.apply(item, path[1:])
			}
			if item != nil {
				items = append(items, item)
			}
		}
		return ast.ArrayTerm(items...)
	}
	object := ast.NewObject()
	term.Value.(ast.Object).Foreach(func(key, child *ast.Term) {
		if path[0] == string(key.Value.(ast.String)) {
			child = d.apply(child, path[1:])
		}
		if child != nil {
			object.Insert(key, child)
		}
	})
	return ast.NewTerm(object)
}

func (d damage) describe(documents []engine.Document) string {
	at := documents[d.document].Locator.Locate(d.path)
	if d.with == nil {
		return fmt.Sprintf("%s:%d: without %s", at.File, at.Line, d.path)
	}
	return fmt.Sprintf("%s:%d: with %s = %s", at.File, at.Line, d.path, d.with)
}
