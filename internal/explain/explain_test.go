package explain_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/explain"
)

var rulebook = fstest.MapFS{
	"pack.rego": {Data: []byte(`package statute.shop
		stages := [{"name": "all", "round": 1, "kinds": ["*/*"]}]`)},
	"rule.rego": {Data: []byte(`package statute.shop.rules.faults
		report.all contains {"rule": fault[0], "severity": fault[1], "message": "faulty"} if some fault in input.faults
		report.all contains {"rule": "shop/lost", "severity": "error", "message": "lost", "related": [related]} if {
			some service in input.services
			related := {"group": "shop", "kind": "Service", "namespace": "hill", "name": service, "missing": true}
			not data.objects["shop/Service"].hill[service]
		}`)},
	"checklist.rego": {Data: []byte(`package statute.shop.question.checklist
		answer := [
			{"title": "born", "checks": [{"on": input.id, "rules": ["shop/unborn"]}]},
			{"title": "weather", "checks": [], "unknown": true},
			{"title": "port", "checks": [{"on": "shop/Service/hill/zone", "rules": ["shop/open"]}, {"on": "shop/Service/hill/zone", "rules": ["shop/open"]}]},
			{"title": "fed", "checks": [{"on": input.id, "rules": ["shop/hungry", "shop/open"]}]},
			{"title": "shelter", "checks": [{"on": "shop/Service/hill/cart", "rules": ["shop/open"]}]},
		] if [input.kind, input.namespace, input.name] == ["shop/Route", "hill", "molly"]`)},
}

func object(group, kind, namespace, name, fields string) engine.Document {
	text := fmt.Sprintf(`{"apiVersion": "%s/v1", "kind": %q, "metadata": {"namespace": %q, "name": %q}, %s}`, group, kind, namespace, name, fields)
	return engine.Document{Value: ast.MustParseTerm(text).Value}
}

func explainer(t *testing.T) func(name, namespace string) (*explain.Explanation, error) {
	t.Helper()
	cart := object("shop", "Service", "hill", "cart", `"faults": [["shop/open", "error"]]`)
	cart.Inventory = true
	eng, err := engine.New(rulebook)
	if err != nil {
		t.Fatal(err)
	}
	world, err := eng.Evaluate(t.Context(), engine.Input{Documents: []engine.Document{
		object("shop", "Route", "hill", "molly", `"services": ["cart", "moor", "zone"], "faults": [["shop/unborn", "info"], ["shop/hungry", "error"]]`),
		object("shop", "Route", "dale", "molly", `"age": 1`),
		object("shop", "Service", "hill", "zone", `"faults": [["shop/open", "warning"]]`),
		object("office", "Service", "hill", "zone", `"age": 1`),
		object("shop", "Dairy", "hill", "north/one", `"age": 1`),
		cart,
	}})
	if err != nil {
		t.Fatal(err)
	}
	return func(text, namespace string) (*explain.Explanation, error) {
		name, err := explain.ParseName(text)
		if err != nil {
			return nil, err
		}
		name.Namespace = namespace
		return explain.Explain(t.Context(), name, world.Report(), []*engine.World{world}, eng.Packs())
	}
}

func TestChecklistAndDependencies(t *testing.T) {
	e, err := explainer(t)("Route/hill/molly", "")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, step := range e.Checklist {
		got = append(got, fmt.Sprintln(step.Title, step.State, step.FirstFailure, len(step.Violations)))
	}
	for _, d := range e.RestsOn {
		got = append(got, fmt.Sprintln(d.Name, d.Role, d.Severity))
	}
	want := []string{
		"born passed false 0\n", "weather unknown false 0\n", "port failed true 1\n", "fed failed false 1\n", "shelter unknown false 0\n",
		"moor missing \n", "zone judged warning\n", "cart inventory \n",
	}
	if !slices.Equal(got, want) || len(e.Violations) != 3 {
		t.Errorf("got %d violations and\n%q, want\n%q", len(e.Violations), got, want)
	}
}

func TestNames(t *testing.T) {
	ask := explainer(t)
	for _, c := range []struct{ name, namespace, want string }{
		{"route/dale/molly", "", "shop/Route/dale/molly"},
		{"Route/molly", "dale", "shop/Route/dale/molly"},
		{"services.office/zone", "", "office/Service/hill/zone"},
		{"dairies/north/one", "", "shop/Dairy/hill/north/one"},
		{"Dairy/one", "", "shop/Dairy/hill/north/one"},
		{"Route/molly", "", "ambiguous; name one of these:\n  Route/dale/molly\n  Route/hill/molly"},
		{"Service/hill/zone", "", "ambiguous; name one of these:\n  Service.office/hill/zone\n  Service.shop/hill/zone"},
		{"Route/hill/moly", "", "the nearest are:\n  Route/hill/molly\n"},
		{"Diary/one", "", "the nearest are:\n  Dairy/hill/north/one\n"},
		{"Service/hill/cart", "", "is not among the resources evaluated"},
		{"molly", "", "write KIND/[NAMESPACE/]NAME"},
	} {
		e, err := ask(c.name, c.namespace)
		if err == nil && e.Resource.ID != c.want || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %+v and %v, want %s", c.name, e, err, c.want)
		}
	}
}
