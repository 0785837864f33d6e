package flux

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
)

var (
	writtenTexts = []string{
		"web", "80", "on", "a: b", `"`, "'", "}", "]", "", "one\ntwo\n", strings.Repeat("long ", 30),
		"${A}", "${B}", "${A}-${B}", "x ${A}", "${C:=1}", "$${A}", "${A", "${A:=", "k: ${A}\nl: ${B}\n", strings.Repeat("a ${B} ", 20),
	}
	givenValues = []string{"", "web", "80", "true", "null", "a: b", "# c", `"`, `"x"`, "'", "[", "]", "[1]", "{", "}", "{a: 1}", "|", "- a", "&a 1", "*a", "${A}"}
)

func randomValue(random *rand.Rand, depth int) *ast.Term {
	switch shape := random.IntN(4); {
	case depth < 3 && (depth == 0 || shape == 0):
		object := ast.NewObject()
		for range 1 + random.IntN(4) {
			keys := []string{"a", "b", "c", "d", "e", "f", "g", "${A}"}
			object.Insert(ast.StringTerm(keys[random.IntN(len(keys))]), randomValue(random, depth+1))
		}
		return ast.NewTerm(object)
	case depth < 3 && shape == 1:
		return ast.ArrayTerm(randomValue(random, depth+1), randomValue(random, depth+1))
	}
	return ast.StringTerm(writtenTexts[random.IntN(len(writtenTexts))])
}

func TestExpandingSomeFieldsEqualsExpandingTheWholeObject(t *testing.T) {
	random, expanded := rand.New(rand.NewPCG(1, 2)), 0
	for range 5000 {
		var e expander
		object := randomValue(random, 0).Value
		given := map[string]string{"A": givenValues[random.IntN(len(givenValues))], "B": givenValues[random.IntN(len(givenValues))]}
		values := func(name string) (string, bool) { return given[name], true }
		if len(e.usesIn(object)) == 0 {
			continue
		}
		got, err := e.expand(t.Context(), object, values)
		want, wantErr := e.expandWhole(t.Context(), object, values)
		if (err == nil) != (wantErr == nil) || err == nil && got.Compare(want) != 0 {
			t.Fatalf("%s with %q gives\n%v, %v; want\n%v, %v", object, given, got, err, want, wantErr)
		}
		if err == nil {
			expanded++
		}
	}
	if expanded < 1000 {
		t.Errorf("only %d objects could be expanded", expanded)
	}
}
