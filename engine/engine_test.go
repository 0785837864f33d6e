package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

// place locates everything in a file named after the document, at a line that counts the path's steps.
type place string

func (p place) Locate(path engine.Path) engine.Source {
	return engine.Source{File: string(p), Line: len(path) + 1}
}

func document(name, text string) engine.Document {
	return engine.Document{Value: ast.MustParseTerm(text).Value, Locator: place(name)}
}

func farmObject(kind, name, fields string) engine.Document {
	return document(name, fmt.Sprintf(`{"apiVersion": "farm.example/v1", "kind": %q, "metadata": {"name": %q}, %s}`, kind, name, fields))
}

func sheep(name, pen string) engine.Document {
	return farmObject("Sheep", name, fmt.Sprintf(`"pen": %q`, pen))
}

func pen(name string) engine.Document { return farmObject("Pen", name, `"gate": 1`) }

func farm(t *testing.T) *engine.Engine {
	t.Helper()
	e, err := engine.New(os.DirFS("testdata/rulebook"))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func judge(t *testing.T, settings engine.Settings, documents ...engine.Document) *engine.Report {
	t.Helper()
	world, err := farm(t).Evaluate(t.Context(), engine.Input{Documents: documents, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return world.Report()
}

func wantStatuses(t *testing.T, report *engine.Report, want ...string) {
	t.Helper()
	var got []string
	for _, resource := range report.Resources {
		got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s", resource.Ref, resource.Status)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("statuses:\n got %q\nwant %q", got, want)
	}
}

func TestLaterRoundsSeeRepairsFactsAndStatuses(t *testing.T) {
	report := judge(t, engine.Settings{Namespace: "hill"},
		sheep("molly", "yard"), farmObject("Sheep", "dolly", `"pen": null, "shorn": true`), sheep("stray", "moor"),
		pen("yard"), farmObject("Farm", "home", `"acres": 3`))
	wantStatuses(t, report,
		`Farm home`,
		`Pen hill/yard {"sheep":["dolly","molly"]}`,
		`Sheep hill/dolly {"penned":true,"shorn":true}`,
		`Sheep hill/molly {"penned":true}`,
		`Sheep hill/stray {"penned":false,"pens":["yard"]}`)
}

func TestPackWaitsForItsTriggers(t *testing.T) {
	wantStatuses(t, judge(t, engine.Settings{}, pen("yard")), "Pen default/yard")
}

func TestParametersOverrideDefaults(t *testing.T) {
	documents := []engine.Document{sheep("molly", "yard"), sheep("dolly", "yard"), pen("yard")}
	if found := judge(t, engine.Settings{}, documents...).Violations; len(found) != 0 {
		t.Errorf("two sheep fit by default, but got %v", found)
	}
	report := judge(t, engine.Settings{Parameters: map[string]any{"farm.capacity": 1}}, documents...)
	got, _ := json.Marshal(report.Violations)
	want := `[{"rule":"farm/crowded","severity":"warning",` +
		`"resource":{"apiVersion":"farm.example/v1","kind":"Pen","namespace":"default","name":"yard"},` +
		`"path":"[\"a.b\"][0]","source":{"file":"yard","line":3},"message":"crowded"}]`
	if string(got) != want || report.Summary.Warnings != 1 {
		t.Errorf("got %s and %+v", got, report.Summary)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, settings := range map[string]engine.Settings{
		"did you mean farm.capacity?": {Parameters: map[string]any{"farm.capacty": 1}},
		"Expected: integer":           {Parameters: map[string]any{"farm.capacity": "many"}},
		"did you mean farm?":          {Packs: []string{"form"}},
	} {
		if err := farm(t).Check(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestResourcesDeriveFromSeveralDocuments(t *testing.T) {
	report := judge(t, engine.Settings{},
		document("spring", `{"tallies": [{"note": 1}, {"flock": "north", "head": 4}]}`),
		document("autumn", `{"tallies": [{"flock": "north", "head": 3}]}`),
		document("recipe", `{"serves": 4}`))
	wantStatuses(t, report, `Flock north {"head":7}`)
	if source := report.Resources[0].Source; source != (engine.Source{File: "spring", Line: 3}) || report.Summary.Skipped != 1 {
		t.Errorf("got %+v and %+v", source, report.Summary)
	}
}

func TestInventoryIsReferredToButNeverReportedOrPreferred(t *testing.T) {
	yard, oldMolly := pen("yard"), sheep("molly", "moor")
	yard.Inventory, oldMolly.Inventory = true, true
	wantStatuses(t, judge(t, engine.Settings{}, sheep("molly", "yard"), oldMolly, yard), `Sheep default/molly {"penned":true}`)
}

func TestAStageThatFailsOrGoesQuietIsReported(t *testing.T) {
	report := judge(t, engine.Settings{},
		farmObject("Sheep", "quiet", `"pen": 7`), farmObject("Sheep", "wolf", `"pen": "yard", "wolf": true`),
		sheep("molly", "yard"), pen("yard"))
	var blamed []string
	for _, violation := range report.Violations {
		blamed = append(blamed, violation.Rule+" "+violation.Resource.Name)
	}
	if want := []string{"input/not-judged quiet", "input/not-judged wolf"}; !slices.Equal(blamed, want) {
		t.Errorf("got %q, want %q", blamed, want)
	}
}

func TestEvaluationEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := farm(t).Evaluate(ctx, engine.Input{Documents: []engine.Document{sheep("molly", "yard")}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMistakesInAPackAreRefused(t *testing.T) {
	const stages = `stages := [{"name": "a", "kinds": ["*/*"]}]`
	for want, modules := range map[string][]string{
		"report.c would never run": {"package statute.p\n" + stages, "package statute.p.rules.r\nreport.c contains 1"},
		"undefined function http":  {"package statute.p\n" + stages, "package statute.p.stage.a\nstatus := http.send({})"},
	} {
		rulebook := fstest.MapFS{}
		for i, module := range modules {
			rulebook[fmt.Sprint(i, ".rego")] = &fstest.MapFile{Data: []byte(module)}
		}
		e, err := engine.New(rulebook)
		if err == nil {
			_, err = e.Evaluate(t.Context(), engine.Input{Documents: []engine.Document{pen("yard")}})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAChangeSwitchesPacksOnAndOff(t *testing.T) {
	e, err := engine.New(fstest.MapFS{
		"pack.rego": {Data: []byte(`package statute.farm
triggers := ["farm.example/Sheep"]
enabled := false if "farm.example/Gate" in data.params.unknown_kinds
stages := [{"name": "pen", "round": 1, "kinds": ["farm.example/Pen"]}]`)},
		"pen.rego": {Data: []byte("package statute.farm.stage.pen\nstatus := 1")},
	})
	if err != nil {
		t.Fatal(err)
	}
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: []engine.Document{pen("yard")}})
	if err != nil {
		t.Fatal(err)
	}
	molly := []engine.Document{sheep("molly", "yard")}
	for _, step := range []struct {
		change engine.Change
		want   []string
	}{
		{engine.Change{Put: molly}, []string{"Pen default/yard 1", "Sheep default/molly"}},
		{engine.Change{UnknownKinds: []string{"farm.example/Gate"}}, []string{"Pen default/yard", "Sheep default/molly"}},
		{engine.Change{UnknownKinds: []string{}}, []string{"Pen default/yard 1", "Sheep default/molly"}},
		{engine.Change{Remove: molly}, []string{"Pen default/yard"}},
	} {
		if world, err = world.Apply(t.Context(), step.change); err != nil {
			t.Fatal(err)
		}
		wantStatuses(t, world.Report(), step.want...)
	}
}
