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
	triggers := ["*/Route"]
	stages := [{"name": "last", "kinds": ["*/Route"]}]`,
	`package statute.p.stage.last
	status := {"served": true}
	facts := [{"index": "p.service", "key": input.service, "value": data.subject.id}]`,
	`package statute.p.question.service
	answer := {
		"port": data.objects["net.example/Service"]["default"][input.name].port,
		"route": [data.computed[id].status | some id in data.facts["p.service"][input.name]],
	}`,
	`package statute.p.question.torn
	answer := n if some n in [1, 2]`,
}

func TestAsk(t *testing.T) {
	type named struct {
		Name string `json:"name"`
	}
	on, off := worldOf(t, questionPack, route("docs", "web"), service("web")), worldOf(t, questionPack, service("web"))
	for name, c := range map[string]struct {
		world                         *engine.World
		pack, question, service, want string
	}{
		"sees every round": {on, "p", "service", "web", `{"port":1,"route":[{"served":true}]}`},
		"undefined":        {on, "p", "service", "gone", ""},
		"no such question": {on, "p", "api", "web", ""},
		"no such pack":     {on, "q", "service", "web", ""},
		"pack is off":      {off, "p", "service", "web", ""},
	} {
		got, err := c.world.Ask(t.Context(), c.pack, c.question, named{c.service})
		if err != nil || string(got) != c.want {
			t.Errorf("%s: got %s and %v, want %s", name, got, err, c.want)
		}
	}
	if _, err := on.Ask(t.Context(), "p", "torn", nil); err == nil || !strings.Contains(err.Error(), "pack p could not answer torn") {
		t.Errorf("a question with two answers gave %v", err)
	}
}
