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

// Each rule of match depends on one sort of read, and on nothing that tells routes apart.
var changingNet = fstest.MapFS{
	"pack.rego": {Data: []byte(`package statute.net
stages := [
	{"name": "survey", "kinds": ["net.example/Service"]},
	{"name": "match", "needs": ["survey"], "kinds": ["net.example/Route"]},
]`)},
	"survey.rego": {Data: []byte(`package statute.net.stage.survey
status := {"port": input.port}
facts := [{"index": "net.ports", "key": input.metadata.name, "value": input.port}]`)},
	"match.rego": {Data: []byte(`package statute.net.stage.match
status := [by_object, by_fact, by_status, all_objects, all_facts, clock, unknown, by_index, _by_index(input.service), by_local]
by_object := [port | port := data.objects["net.example/Service"].default[input.service].port]
by_fact := [port | port := data.facts["net.ports"][input.service][0]]
by_status := [port | port := data.computed[concat("/", ["net.example/Service/default", input.service])].status.port]
all_objects := [count(services) | services := data.objects["net.example/Service"].default]
all_facts := [count(ports) | ports := data.facts["net.ports"]]
by_index := "open" if { data.objects["net.example/Service"].default.service0.port == 2 } else := "shut"
_by_index(service) := service if { data.facts["net.ports"].service1[0] == 2 } else := "shut"
by_local := "open" if { home := "default"; data.objects["net.example/Service"][home].service1.port == 1 } else := "shut"
clock := data.params.now
unknown := data.params.unknown_kinds`)},
}

// netState is a world, and what it would take to evaluate it afresh.
type netState struct {
	world     *engine.World
	documents map[string]engine.Document
	settings  engine.Settings
}

func (s netState) changed(t *testing.T, random *rand.Rand) netState {
	t.Helper()
	s.documents = maps.Clone(s.documents)
	var change engine.Change
	service, route := fmt.Sprint("service", random.IntN(2)), fmt.Sprint("route", random.IntN(3))
	switch random.IntN(8) {
	case 0:
		s.settings.Now = s.settings.Now.Add(time.Hour)
		change.Now = s.settings.Now
	case 1:
		s.settings.UnknownKinds = []string{"/Secret"}[:random.IntN(2)]
		change.UnknownKinds = s.settings.UnknownKinds
	case 2, 3:
		delete(s.documents, service)
		change.Remove = []engine.Document{netObject("Service", service, `"port": 0`)}
	case 4, 5:
		s.documents[service] = netObject("Service", service, fmt.Sprintf(`"port": %d`, random.IntN(3)))
		change.Put = []engine.Document{s.documents[service]}
	default:
		s.documents[route] = netObject("Route", route, fmt.Sprintf(`"service": %q`, service))
		change.Put = []engine.Document{s.documents[route]}
	}
	var err error
	if s.world, err = s.world.Apply(t.Context(), change); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s netState) afresh(t *testing.T) *engine.World {
	t.Helper()
	e, err := engine.New(changingNet)
	if err != nil {
		t.Fatal(err)
	}
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: slices.Collect(maps.Values(s.documents)), Settings: s.settings})
	if err != nil {
		t.Fatal(err)
	}
	return world
}

func TestAStageDoesNotSeeWhatItIgnores(t *testing.T) {
	e, err := engine.New(fstest.MapFS{
		"pack.rego": {Data: []byte(`package statute.net
stages := [{"name": "survey", "kinds": ["net.example/Service"], "ignores": ["spec", "values"]}]`)},
		"survey.rego": {Data: []byte(`package statute.net.stage.survey
status := [input.spec, data.subject.inventory]`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	service := func(spec string) []engine.Document {
		return []engine.Document{netObject("Service", "web", `"spec": `+spec)}
	}
	inventory, profile := service(`{"port": 1, "values": 1}`), new(engine.Profile)
	inventory[0].Inventory = true
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: inventory, Settings: engine.Settings{Profile: profile}})
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []struct {
		spec, status string
		evaluations  int
	}{
		{`{"port": 1, "values": 1}`, `[{"port":1},false]`, 2},
		{`{"port": 1, "values": 2}`, `[{"port":1},false]`, 2},
		{`{"port": 1}`, `[{"port":1},false]`, 2},
		{`{"port": 2, "values": 2}`, `[{"port":2},false]`, 3},
	} {
		if world, err = world.Apply(t.Context(), engine.Change{Put: service(step.spec)}); err != nil {
			t.Fatal(err)
		}
		status, evaluations := string(world.Report().Resources[0].Status), profile.Stages()[0].Subjects
		if status != step.status || evaluations != step.evaluations {
			t.Errorf("with spec %s the status is %s after %d evaluations, want %s after %d", step.spec, status, evaluations, step.status, step.evaluations)
		}
	}
}

func TestAValueFromAnotherWorldIsUsedOnlyWhileItsReadsHold(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	first := netState{documents: map[string]engine.Document{}, settings: engine.Settings{Now: time.Unix(0, 0)}}
	first.world = first.afresh(t)
	states := []netState{first}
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
