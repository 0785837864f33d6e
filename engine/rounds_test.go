package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/statute/statute/engine"
)

// sharedPacks has a pack that only runs for another, and an index that two rounds publish into.
var sharedPacks = []string{
	`package statute.shared
	triggers := []
	reads := ["/Service"]
	stages := [{"name": "late", "needs": ["early"], "kinds": ["*/*"]}, {"name": "early", "kinds": ["*/*"]}]`,
	`package statute.shared.stage.early
	facts := [{"index": "seen", "key": "all", "value": ["early", input.metadata.name]}]`,
	`package statute.shared.stage.late
	facts := [{"index": "seen", "key": "all", "value": ["late", count(data.facts.seen.all)]}]
	readiness := {"state": "Current", "message": "shared ran"}`,
	`package statute.routes
	needs := ["shared"]
	triggers := ["*/Route"]
	stages := [{"name": "route", "kinds": ["*/Route"]}]`,
	`package statute.routes.stage.route
	status := data.facts.seen.all`,
	`package statute.other
	stages := [{"name": "idle", "kinds": ["*/*"]}]`,
}

func named(kind, name string) engine.Document {
	return document(name, fmt.Sprintf(`{"apiVersion": "net.example/v1", "kind": %q, "metadata": {"name": %q}}`, kind, name))
}

func TestANeededPackRunsFirstAndOnlyForAnother(t *testing.T) {
	e, err := engine.New(rulebookOf(sharedPacks))
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		kind  string
		packs []string
		runs  bool
	}{
		"needed":                     {"Route", nil, true},
		"needed but not chosen":      {"Route", []string{"routes"}, true},
		"the other is not triggered": {"Service", nil, false},
		"the other is not chosen":    {"Route", []string{"other"}, false},
	} {
		input := engine.Input{Documents: []engine.Document{named(c.kind, "web")}, Settings: engine.Settings{Packs: c.packs}}
		world, err := e.Evaluate(t.Context(), input)
		if err != nil {
			t.Fatal(err)
		}
		if ran := world.Report().Resources[0].Readiness != nil; ran != c.runs {
			t.Errorf("%s: the shared pack ran: %t", name, ran)
		}
		reads, err := e.Reads(t.Context(), input, true, func(string) bool { return false })
		if err != nil || slices.Contains(reads, "/Service") != c.runs {
			t.Errorf("%s: reads %q, %v", name, reads, err)
		}
	}
}

func TestAStageSeesWhatEarlierRoundsPublishedInAnIndex(t *testing.T) {
	world := worldOf(t, sharedPacks, named("Route", "a"))
	wantStatuses(t, world.Report(), `Route default/a [["early","a"],["late",1]]`)

	world, err := world.Apply(t.Context(), engine.Change{Put: []engine.Document{named("Service", "b")}})
	if err != nil {
		t.Fatal(err)
	}
	wantStatuses(t, world.Report(), `Route default/a [["early","a"],["early","b"],["late",2],["late",2]]`, "Service default/b")
}

func TestNeedsThatCannotBeMetAreRefused(t *testing.T) {
	for want, manifest := range map[string]string{
		"p.a needs p.b needs p.a": `stages := [{"name": "a", "needs": ["b"], "kinds": ["*/*"]}, {"name": "b", "needs": ["a"], "kinds": ["*/*"]}]`,
		`needs "b", which is no`:  `stages := [{"name": "a", "needs": ["b"], "kinds": ["*/*"]}]`,
		`unknown pack "q"`:        `needs := ["q"]` + "\n" + `stages := [{"name": "a", "kinds": ["*/*"]}]`,
		"can need nothing":        `stages := [{"name": "a", "kinds": ["*/*"]}, {"name": "b", "repairs": true, "needs": ["a"], "kinds": ["*/*"]}]`,
		"more than 20 stages":     `stages := [{"name": sprintf("s%d", [n]), "round": n, "kinds": ["*/*"]} | some n in numbers.range(1, 21)]`,
	} {
		if _, err := engine.New(rulebookOf([]string{"package statute.p\n" + manifest})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAStageMayWaitForOneOfAnotherPackWithoutSwitchingItOn(t *testing.T) {
	modules := append(slices.Clone(sharedPacks), `package statute.after
	stages := [
		{"name": "count", "needs": ["shared/early", "absent/stage"], "kinds": ["*/Service"]},
		{"name": "rare", "needs": ["shared/early"], "keys_of": "nothing"},
	]`, `package statute.after.stage.count
	status := count([fact | some fact in data.facts.seen.all])`)
	wantStatuses(t, worldOf(t, modules, named("Service", "b")).Report(), "Service default/b 0")
	wantStatuses(t, worldOf(t, modules, named("Route", "a"), named("Service", "b")).Report(),
		`Route default/a [["early","a"],["early","b"],["late",2],["late",2]]`, "Service default/b 2")
}

func TestOnlyTheStagesThatHaveSubjectsAreCompiled(t *testing.T) {
	world := worldOf(t, []string{
		`package statute.p
		stages := [{"name": "route", "kinds": ["*/Route"]}, {"name": "service", "kinds": ["*/Service"]}]`,
		`package statute.p.stage.route
		status := 1`,
		`package statute.p.rules.broken
		report.service contains undefined_function(1)`,
	}, named("Route", "a"))
	wantStatuses(t, world.Report(), "Route default/a 1")
	_, err := world.Apply(t.Context(), engine.Change{Put: []engine.Document{named("Service", "b")}})
	if err == nil || !strings.Contains(err.Error(), "undefined_function") {
		t.Errorf("a stage that gained a subject gave %v", err)
	}
}
