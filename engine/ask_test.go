package engine_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/statute/statute/engine"
)

func rulebookOf(modules []string) fstest.MapFS {
	rulebook := fstest.MapFS{}
	for i, module := range modules {
		rulebook[strings.Repeat("m", i+1)+".rego"] = &fstest.MapFile{Data: []byte(module)}
	}
	return rulebook
}

// worldOf evaluates documents under a rulebook of the given modules.
func worldOf(t *testing.T, modules []string, documents ...engine.Document) *engine.World {
	t.Helper()
	e, err := engine.New(rulebookOf(modules))
	if err != nil {
		t.Fatal(err)
	}
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: documents})
	if err != nil {
		t.Fatal(err)
	}
	return world
}

var questionPack = []string{
	`package statute.p
	triggers := ["*/Sheep"]
	stages := [{"name": "last", "round": 9, "kinds": ["*/Sheep"]}]`,
	`package statute.p.stage.last
	status := {"fed": true}
	facts := [{"index": "p.pen", "key": input.pen, "value": data.subject.id}]`,
	`package statute.p.question.pen
	answer := {
		"gate": data.objects["farm.example/Pen"]["default"][input.name].gate,
		"sheep": [data.computed[id].status | some id in data.facts["p.pen"][input.name]],
	}`,
	`package statute.p.question.torn
	answer := n if some n in [1, 2]`,
}

func TestAsk(t *testing.T) {
	type named struct {
		Name string `json:"name"`
	}
	on, off := worldOf(t, questionPack, sheep("molly", "yard"), pen("yard")), worldOf(t, questionPack, pen("yard"))
	for name, c := range map[string]struct {
		world                     *engine.World
		pack, question, pen, want string
	}{
		"sees every round": {on, "p", "pen", "yard", `{"gate":1,"sheep":[{"fed":true}]}`},
		"undefined":        {on, "p", "pen", "moor", ""},
		"no such question": {on, "p", "barn", "yard", ""},
		"no such pack":     {on, "q", "pen", "yard", ""},
		"pack is off":      {off, "p", "pen", "yard", ""},
	} {
		got, err := c.world.Ask(t.Context(), c.pack, c.question, named{c.pen})
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %s and %v, want %s", name, got, err, c.want)
		}
	}
	if _, err := on.Ask(t.Context(), "p", "torn", nil); err == nil || !strings.Contains(err.Error(), "pack p could not answer torn") {
		t.Errorf("a question with two answers gave %v", err)
	}
}
