package engine_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/statute/statute/engine"
)

// Each rule of graze depends on one sort of read, and on nothing that tells sheep apart.
var changingFarm = fstest.MapFS{
	"pack.rego": {Data: []byte(`package statute.farm
stages := [
	{"name": "survey", "round": 1, "kinds": ["farm.example/Pen"]},
	{"name": "graze", "round": 2, "kinds": ["farm.example/Sheep"]},
]`)},
	"survey.rego": {Data: []byte(`package statute.farm.stage.survey
status := {"gate": input.gate}
facts := [{"index": "farm.gates", "key": input.metadata.name, "value": input.gate}]`)},
	"graze.rego": {Data: []byte(`package statute.farm.stage.graze
status := [by_object, by_fact, by_status, all_objects, all_facts, clock, unknown, by_index, _by_index(input.pen), by_local]
by_object := [gate | gate := data.objects["farm.example/Pen"].default[input.pen].gate]
by_fact := [gate | gate := data.facts["farm.gates"][input.pen][0]]
by_status := [gate | gate := data.computed[concat("/", ["farm.example/Pen/default", input.pen])].status.gate]
all_objects := [count(pens) | pens := data.objects["farm.example/Pen"].default]
all_facts := [count(gates) | gates := data.facts["farm.gates"]]
by_index := "open" if { data.objects["farm.example/Pen"].default.pen0.gate == 2 } else := "shut"
_by_index(pen) := pen if { data.facts["farm.gates"].pen1[0] == 2 } else := "shut"
by_local := "open" if { home := "default"; data.objects["farm.example/Pen"][home].pen1.gate == 1 } else := "shut"
clock := data.params.now
unknown := data.params.unknown_kinds`)},
}

// farmState is a world, and what it would take to evaluate it afresh.
type farmState struct {
	world     *engine.World
	documents map[string]engine.Document
	settings  engine.Settings
}

func (s farmState) changed(t *testing.T, random *rand.Rand) farmState {
	t.Helper()
	s.documents = maps.Clone(s.documents)
	var change engine.Change
	pen, sheep := fmt.Sprint("pen", random.IntN(2)), fmt.Sprint("sheep", random.IntN(3))
	switch random.IntN(8) {
	case 0:
		s.settings.Now = s.settings.Now.Add(time.Hour)
		change.Now = s.settings.Now
	case 1:
		s.settings.UnknownKinds = []string{"/Secret"}[:random.IntN(2)]
		change.UnknownKinds = s.settings.UnknownKinds
	case 2, 3:
		delete(s.documents, pen)
		change.Remove = []engine.Document{farmObject("Pen", pen, `"gate": 0`)}
	case 4, 5:
		s.documents[pen] = farmObject("Pen", pen, fmt.Sprintf(`"gate": %d`, random.IntN(3)))
		change.Put = []engine.Document{s.documents[pen]}
	default:
		s.documents[sheep] = farmObject("Sheep", sheep, fmt.Sprintf(`"pen": %q`, pen))
		change.Put = []engine.Document{s.documents[sheep]}
	}
	var err error
	if s.world, err = s.world.Apply(t.Context(), change); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s farmState) afresh(t *testing.T) *engine.World {
	t.Helper()
	e, err := engine.New(changingFarm)
	if err != nil {
		t.Fatal(err)
	}
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: slices.Collect(maps.Values(s.documents)), Settings: s.settings})
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func TestAValueFromAnotherWorldIsUsedOnlyWhileItsReadsHold(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	first := farmState{documents: map[string]engine.Document{}, settings: engine.Settings{Now: time.Unix(0, 0)}}
	first.world = first.afresh(t)
	states := []farmState{first}
	for range 120 {
		// Going back a little makes siblings, as requests to a webhook do.
		states = append(states, states[max(0, len(states)-1-random.IntN(3))].changed(t, random))
	}
	// Only now, since the garbage of a fresh evaluation would have the caches collected between changes.
	for step, state := range states {
		got, _ := json.Marshal(state.world.Report().Resources)
		want, _ := json.Marshal(state.afresh(t).Report().Resources)
		if string(got) != string(want) {
			t.Fatalf("after change %d the resources are\n%s, want\n%s", step, got, want)
		}
	}
}
