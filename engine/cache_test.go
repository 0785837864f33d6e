package engine_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/rego"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/custom"
	"github.com/statute/statute/policies"
)

// Each of these could go wrong if a value were shared between subjects that differ.
const matching = `package statute.net.stage.match

status := {
	"method": method, "port": port, "wide": wide, "service": _named("service"), "tags": tags, "overridden": overridden,
	"second": second, "neighbours": neighbours, "where": where,
}

default method := "none"
method := input.filter.method if is_string(input.filter.method)

port := _port(input.service) if true else := 0
_port(name) := data.objects["net.example/Service"].default[name].port
wide if { _port(input.service) > 1 } else := false
_named(key) := input[key]

tags contains tag if some tag in input.filter.tags
second := [input.filter.tags[1] | true]
overridden := found if found := method with input.filter.method as input.service
where := data.subject.namespace

neighbours := _with_port(port)
_with_port(wanted) := [name | some name; data.objects["net.example/Service"].default[name].port == wanted]
`

func matchingEngine(t *testing.T, stage string) *engine.Engine {
	t.Helper()
	e, err := engine.New(fstest.MapFS{
		"pack.rego": {Data: []byte(`package statute.net
stages := [{"name": "match", "kinds": ["net.example/Route"]}]`)},
		"match.rego": {Data: []byte(stage)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func routesOf(size int) []engine.Document {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	routes := make([]engine.Document, size)
	for i := range routes {
		filter := pick(`null`, `"secure"`, `{}`, `{"method": "GET"}`, `{"method": 1, "tags": ["a", "b"]}`, `{"tags": ["b", "a"]}`)
		routes[i] = document("routes", fmt.Sprintf(
			`{"apiVersion": "net.example/v1", "kind": "Route", "metadata": {"name": "s%03d", "namespace": %q}, "service": %q, "filter": %s}`,
			i, pick("shop", "blog"), pick("web", "api", "gone"), filter))
	}
	return routes
}

// pitfalls are stages that each lean on one corner of OPA's evaluation.
var pitfalls = map[string]string{
	"a read by the rule index, for a result": `
default status := "shut"
status := "open" if data.objects["net.example/Service"].default.web.port == 2`,

	"a read by the rule index, for a guard": `
status := "through" if port == "open"
default port := "shut"
port := "open" if data.objects["net.example/Service"].default.web.port == 2`,

	"a read by the rule index, through a local constant": `
default status := "shut"
status := "open" if { home := "default"; data.objects["net.example/Service"][home].web.port == 2 }`,

	"a rule below one with a variable key": `
status := {"request": headers.request}
headers[kind] contains input.service if some kind in ["request", "response"]
headers.request contains "host"`,

	"a lookup that is partly ground": `
status := [n | headers.request[[n, "set"]]]
headers[kind] contains [input.service, "set"] if some kind in ["request", "response"]
headers.request contains ["host", "set"]`,

	"a value of many reads, used twice": `
status := {"early": early, "late": late}
early := count(ports) if is_object(input.filter) else := 0
late := sum(ports)
ports := [data.objects["net.example/Service"].default[name].port | some name in names]
names := array.concat(["web"], [sprintf("service%d", [n]) | some n in numbers.range(1, 100)])`,

	"numbers that are equal, and written differently": `
status := [_text(_size), _text([_size]), _text({"a": {_size}})]
_size := json.unmarshal("1.10") if input.service == "web" else := json.unmarshal("1.1")
_text(x) := json.marshal(x)`,

	"references as arguments": `
status := [_text([input.service]), _text({data.subject.namespace}), $"{_text(input.service)}"]
_text(x) := json.marshal(x)`,
}

func TestSharedValuesAreThoseOfStockOPAAndFollowChanges(t *testing.T) {
	t.Run("common forms", func(t *testing.T) { compareWithStockOPA(t, matching) })
	for name, rules := range pitfalls {
		t.Run(name, func(t *testing.T) { compareWithStockOPA(t, "package statute.net.stage.match\n"+rules) })
	}
}

func compareWithStockOPA(t *testing.T, stage string) {
	t.Helper()
	routes := routesOf(150)
	world, err := matchingEngine(t, stage).Evaluate(t.Context(), engine.Input{Documents: routes})
	if err != nil {
		t.Fatal(err)
	}
	stock, err := rego.New(
		rego.Module("match.rego", stage),
		rego.Query(`json.marshal(data.statute.net.stage.match.status) with input as input.route
			with data.subject.namespace as input.route.metadata.namespace with data.objects as input.objects`),
	).PrepareForEval(t.Context())
	if err != nil {
		t.Fatal(err)
	}

	services := map[string]any{}
	for step, name := range []string{"web", "api", "web"} {
		port := 1 + step/2
		services[name] = map[string]any{"port": port}
		change := engine.Change{Put: []engine.Document{netObject("Service", name, fmt.Sprintf(`"port": %d`, port))}}
		if world, err = world.Apply(t.Context(), change); err != nil {
			t.Fatal(err)
		}
		got := map[string]string{}
		for _, resource := range world.Report().Resources {
			got[resource.Name] = string(resource.Status)
		}
		for i, route := range routes {
			input := map[string]any{"route": ast.MustJSON(route.Value), "objects": map[string]any{"net.example/Service": map[string]any{"default": services}}}
			results, err := stock.Eval(t.Context(), rego.EvalInput(input))
			if err != nil {
				t.Fatal(err)
			}
			want := ""
			if len(results) > 0 {
				want = results[0].Expressions[0].String()
			}
			if name := fmt.Sprintf("s%03d", i); got[name] != want {
				t.Fatalf("after change %d, %s has\n%s, want\n%s", step, route.Value, got[name], want)
			}
		}
	}
}

func TestEverySubjectHearsOfAConflictThatTheyShare(t *testing.T) {
	const twoMinds = `package statute.net.stage.match
status := {"service": service}
service := input.service
service := upper(input.service)`
	routes := routesOf(20)
	world, err := matchingEngine(t, twoMinds).Evaluate(t.Context(), engine.Input{Documents: routes})
	if err != nil {
		t.Fatal(err)
	}
	violations := world.Report().Violations
	if len(violations) != len(routes) || !strings.Contains(violations[0].Message, "eval_conflict_error") {
		t.Errorf("got %d violations, want a conflict for each of %d: %v", len(violations), len(routes), violations)
	}
}

func TestEverySubjectHearsOfAConflictThatAChangeBringsToAUsersRule(t *testing.T) {
	twoMinds, err := custom.Parse("ports.rego", `package statute.net.rules.ports
import data.statute.api.world
kinds := ["net.example/Route"]
deny contains "the port is too wide" if port > 5
port := service.port if some service in [{"port": 1}]
port := service.port if some service in world.objects("net.example/Service")`)
	if err != nil {
		t.Fatal(err)
	}
	own := &custom.Policies{Modules: []*ast.Module{twoMinds}, Data: ast.NewObject(), Limit: time.Minute}
	e, err := engine.New(custom.Rulebook{FS: policies.FS, Own: own})
	if err != nil {
		t.Fatal(err)
	}
	routes := routesOf(20)
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: routes})
	if err != nil {
		t.Fatal(err)
	}
	if world, err = world.Apply(t.Context(), engine.Change{Put: []engine.Document{netObject("Service", "web", `"port": 2`)}}); err != nil {
		t.Fatal(err)
	}
	if violations := world.Report().Violations; len(violations) != len(routes) {
		t.Errorf("got %d violations, want a conflict for each of %d: %v", len(violations), len(routes), violations)
	}
}

func TestAStatusKeepsItsOwnDigits(t *testing.T) {
	documents := []engine.Document{netObject("Route", "a", `"size": 1.10`), netObject("Route", "b", `"size": 1.1`)}
	world, err := matchingEngine(t, "package statute.net.stage.match\nstatus := [input.size]").Evaluate(t.Context(), engine.Input{Documents: documents})
	if err != nil {
		t.Fatal(err)
	}
	wantStatuses(t, world.Report(), "Route default/a [1.10]", "Route default/b [1.1]")
}
