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
const grazing = `package statute.farm.stage.graze

status := {
	"colour": colour, "gate": gate, "wide": wide, "pen": _named("pen"), "tags": tags, "dyed": dyed,
	"second": second, "neighbours": neighbours, "where": where,
}

default colour := "none"
colour := input.wool.colour if is_string(input.wool.colour)

gate := _gate(input.pen) if true else := 0
_gate(name) := data.objects["farm.example/Pen"].default[name].gate
wide if { _gate(input.pen) > 1 } else := false
_named(key) := input[key]

tags contains tag if some tag in input.wool.tags
second := [input.wool.tags[1] | true]
dyed := found if found := colour with input.wool.colour as input.pen
where := data.subject.namespace

neighbours := _with_gate(gate)
_with_gate(wanted) := [name | some name; data.objects["farm.example/Pen"].default[name].gate == wanted]
`

func grazingEngine(t *testing.T, stage string) *engine.Engine {
	t.Helper()
	e, err := engine.New(fstest.MapFS{
		"pack.rego": {Data: []byte(`package statute.farm
stages := [{"name": "graze", "round": 1, "kinds": ["farm.example/Sheep"]}]`)},
		"graze.rego": {Data: []byte(stage)},
	})
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func flockOf(size int) []engine.Document {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	flock := make([]engine.Document, size)
	for i := range flock {
		wool := pick(`null`, `"shorn"`, `{}`, `{"colour": "black"}`, `{"colour": 1, "tags": ["a", "b"]}`, `{"tags": ["b", "a"]}`)
		flock[i] = document("flock", fmt.Sprintf(
			`{"apiVersion": "farm.example/v1", "kind": "Sheep", "metadata": {"name": "s%03d", "namespace": %q}, "pen": %q, "wool": %s}`,
			i, pick("hill", "dale"), pick("yard", "barn", "moor"), wool))
	}
	return flock
}

// pitfalls are stages that each lean on one corner of OPA's evaluation.
var pitfalls = map[string]string{
	"a read by the rule index, for a result": `
default status := "shut"
status := "open" if data.objects["farm.example/Pen"].default.yard.gate == 2`,

	"a read by the rule index, for a guard": `
status := "through" if gate == "open"
default gate := "shut"
gate := "open" if data.objects["farm.example/Pen"].default.yard.gate == 2`,

	"a read by the rule index, through a local constant": `
default status := "shut"
status := "open" if { home := "default"; data.objects["farm.example/Pen"][home].yard.gate == 2 }`,

	"a rule below one with a variable key": `
status := {"hay": feed.hay}
feed[kind] contains input.pen if some kind in ["hay", "oats"]
feed.hay contains "trough"`,

	"a lookup that is partly ground": `
status := [n | feed.hay[[n, "bale"]]]
feed[kind] contains [input.pen, "bale"] if some kind in ["hay", "oats"]
feed.hay contains ["trough", "bale"]`,

	"a value of many reads, used twice": `
status := {"early": early, "late": late}
early := count(gates) if is_object(input.wool) else := 0
late := sum(gates)
gates := [data.objects["farm.example/Pen"].default[name].gate | some name in names]
names := array.concat(["yard"], [sprintf("pen%d", [n]) | some n in numbers.range(1, 100)])`,

	"numbers that are equal, and written differently": `
status := [_text(_size), _text([_size]), _text({"a": {_size}})]
_size := json.unmarshal("1.10") if input.pen == "yard" else := json.unmarshal("1.1")
_text(x) := json.marshal(x)`,

	"references as arguments": `
status := [_text([input.pen]), _text({data.subject.namespace}), $"{_text(input.pen)}"]
_text(x) := json.marshal(x)`,
}

func TestSharedValuesAreThoseOfStockOPAAndFollowChanges(t *testing.T) {
	t.Run("common forms", func(t *testing.T) { compareWithStockOPA(t, grazing) })
	for name, rules := range pitfalls {
		t.Run(name, func(t *testing.T) { compareWithStockOPA(t, "package statute.farm.stage.graze\n"+rules) })
	}
}

func compareWithStockOPA(t *testing.T, stage string) {
	t.Helper()
	flock := flockOf(150)
	world, err := grazingEngine(t, stage).Evaluate(t.Context(), engine.Input{Documents: flock})
	if err != nil {
		t.Fatal(err)
	}
	stock, err := rego.New(
		rego.Module("graze.rego", stage),
		rego.Query(`json.marshal(data.statute.farm.stage.graze.status) with input as input.sheep
			with data.subject.namespace as input.sheep.metadata.namespace with data.objects as input.objects`),
	).PrepareForEval(t.Context())
	if err != nil {
		t.Fatal(err)
	}

	pens := map[string]any{}
	for step, name := range []string{"yard", "barn", "yard"} {
		gate := 1 + step/2
		pens[name] = map[string]any{"gate": gate}
		change := engine.Change{Put: []engine.Document{farmObject("Pen", name, fmt.Sprintf(`"gate": %d`, gate))}}
		if world, err = world.Apply(t.Context(), change); err != nil {
			t.Fatal(err)
		}
		got := map[string]string{}
		for _, resource := range world.Report().Resources {
			got[resource.Name] = string(resource.Status)
		}
		for i, sheep := range flock {
			input := map[string]any{"sheep": ast.MustJSON(sheep.Value), "objects": map[string]any{"farm.example/Pen": map[string]any{"default": pens}}}
			results, err := stock.Eval(t.Context(), rego.EvalInput(input))
			if err != nil {
				t.Fatal(err)
			}
			want := ""
			if len(results) > 0 {
				want = results[0].Expressions[0].String()
			}
			if name := fmt.Sprintf("s%03d", i); got[name] != want {
				t.Fatalf("after change %d, %s has\n%s, want\n%s", step, sheep.Value, got[name], want)
			}
		}
	}
}

func TestEverySubjectHearsOfAConflictThatTheyShare(t *testing.T) {
	const twoMinds = `package statute.farm.stage.graze
status := {"pen": pen}
pen := input.pen
pen := upper(input.pen)`
	flock := flockOf(20)
	world, err := grazingEngine(t, twoMinds).Evaluate(t.Context(), engine.Input{Documents: flock})
	if err != nil {
		t.Fatal(err)
	}
	violations := world.Report().Violations
	if len(violations) != len(flock) || !strings.Contains(violations[0].Message, "eval_conflict_error") {
		t.Errorf("got %d violations, want a conflict for each of %d: %v", len(violations), len(flock), violations)
	}
}

func TestEverySubjectHearsOfAConflictThatAChangeBringsToAUsersRule(t *testing.T) {
	twoMinds, err := custom.Parse("gates.rego", `package statute.farm.rules.gates
import data.statute.api.world
kinds := ["farm.example/Sheep"]
deny contains "the gate is too wide" if gate > 5
gate := pen.gate if some pen in [{"gate": 1}]
gate := pen.gate if some pen in world.objects("farm.example/Pen")`)
	if err != nil {
		t.Fatal(err)
	}
	own := &custom.Policies{Modules: []*ast.Module{twoMinds}, Data: ast.NewObject(), Limit: time.Minute}
	e, err := engine.New(custom.Rulebook{FS: policies.FS, Own: own})
	if err != nil {
		t.Fatal(err)
	}
	flock := flockOf(20)
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: flock})
	if err != nil {
		t.Fatal(err)
	}
	if world, err = world.Apply(t.Context(), engine.Change{Put: []engine.Document{farmObject("Pen", "yard", `"gate": 2`)}}); err != nil {
		t.Fatal(err)
	}
	if violations := world.Report().Violations; len(violations) != len(flock) {
		t.Errorf("got %d violations, want a conflict for each of %d: %v", len(violations), len(flock), violations)
	}
}

func TestAStatusKeepsItsOwnDigits(t *testing.T) {
	documents := []engine.Document{farmObject("Sheep", "a", `"size": 1.10`), farmObject("Sheep", "b", `"size": 1.1`)}
	world, err := grazingEngine(t, "package statute.farm.stage.graze\nstatus := [input.size]").Evaluate(t.Context(), engine.Input{Documents: documents})
	if err != nil {
		t.Fatal(err)
	}
	wantStatuses(t, world.Report(), "Sheep default/a [1.10]", "Sheep default/b [1.1]")
}
