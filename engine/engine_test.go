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

func netObject(kind, name, fields string) engine.Document {
	return document(name, fmt.Sprintf(`{"apiVersion": "net.example/v1", "kind": %q, "metadata": {"name": %q}, %s}`, kind, name, fields))
}

func route(name, service string) engine.Document {
	return netObject("Route", name, fmt.Sprintf(`"service": %q`, service))
}

func service(name string) engine.Document { return netObject("Service", name, `"port": 1`) }

func netEngine(t *testing.T) *engine.Engine {
	t.Helper()
	e, err := engine.New(os.DirFS("testdata/rulebook"))
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func evaluate(t *testing.T, settings engine.Settings, documents ...engine.Document) *engine.Report {
	t.Helper()
	world, err := netEngine(t).Evaluate(t.Context(), engine.Input{Documents: documents, Settings: settings})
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
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("statuses:\n got %q\nwant %q", got, want)
	}
}

func TestLaterRoundsSeeRepairsFactsAndStatuses(t *testing.T) {
	report := evaluate(t, engine.Settings{Namespace: "shop"},
		route("docs", "web"), netObject("Route", "cart", `"service": null, "secure": true`), route("stray", "gone"),
		service("web"), netObject("GatewayClass", "home", `"rank": 3`))
	wantStatuses(t, report,
		`GatewayClass home`,
		`Service shop/web {"route":["cart","docs"]}`,
		`Route shop/cart {"resolved":true,"secure":true}`,
		`Route shop/docs {"resolved":true}`,
		`Route shop/stray {"resolved":false,"services":["web"]}`)
}

func TestPackWaitsForItsTriggers(t *testing.T) {
	wantStatuses(t, evaluate(t, engine.Settings{}, service("web")), "Service default/web")
}

func TestParametersOverrideDefaults(t *testing.T) {
	documents := []engine.Document{route("docs", "web"), route("cart", "web"), service("web")}
	if found := evaluate(t, engine.Settings{}, documents...).Violations; len(found) != 0 {
		t.Errorf("two routes fit by default, but got %v", found)
	}
	report := evaluate(t, engine.Settings{Parameters: map[string]any{"net.capacity": 1}}, documents...)
	got, _ := json.Marshal(report.Violations)
	want := `[{"rule":"net/crowded","severity":"warning",` +
		`"resource":{"apiVersion":"net.example/v1","kind":"Service","namespace":"default","name":"web"},` +
		`"path":"[\"a.b\"][0]","source":{"file":"web","line":3},"message":"crowded"}]`
	if string(got) != want || report.Summary.Warnings != 1 {
		t.Errorf("got %s and %+v", got, report.Summary)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, settings := range map[string]engine.Settings{
		"did you mean net.capacity?": {Parameters: map[string]any{"net.capacty": 1}},
		"Expected: integer":          {Parameters: map[string]any{"net.capacity": "many"}},
		"did you mean net?":          {Packs: []string{"nat"}},
	} {
		if err := netEngine(t).Check(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestResourcesDeriveFromSeveralDocuments(t *testing.T) {
	report := evaluate(t, engine.Settings{},
		document("monday", `{"samples": [{"note": 1}, {"site": "north", "requests": 4}]}`),
		document("friday", `{"samples": [{"site": "north", "requests": 3}]}`),
		document("recipe", `{"serves": 4}`))
	wantStatuses(t, report, `Site north {"requests":7}`)
	if source := report.Resources[0].Source; source != (engine.Source{File: "monday", Line: 3}) || report.Summary.Skipped != 1 {
		t.Errorf("got %+v and %+v", source, report.Summary)
	}
}

func TestInventoryIsReferredToButNeverReportedOrPreferred(t *testing.T) {
	web, oldDocs := service("web"), route("docs", "gone")
	web.Inventory, oldDocs.Inventory = true, true
	wantStatuses(t, evaluate(t, engine.Settings{}, route("docs", "web"), oldDocs, web), `Route default/docs {"resolved":true}`)
}

func TestAStageThatFailsOrGoesQuietIsReported(t *testing.T) {
	report := evaluate(t, engine.Settings{},
		netObject("Route", "quiet", `"service": 7`), netObject("Route", "torn", `"service": "web", "torn": true`),
		route("docs", "web"), service("web"))
	var blamed []string
	for _, violation := range report.Violations {
		blamed = append(blamed, violation.Rule+" "+violation.Resource.Name)
	}
	if want := []string{"input/not-judged quiet", "input/not-judged torn"}; !slices.Equal(blamed, want) {
		t.Errorf("got %q, want %q", blamed, want)
	}
}

func TestEvaluationEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := netEngine(t).Evaluate(ctx, engine.Input{Documents: []engine.Document{route("docs", "web")}})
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
			_, err = e.Evaluate(t.Context(), engine.Input{Documents: []engine.Document{service("web")}})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAChangeSwitchesPacksOnAndOff(t *testing.T) {
	e, err := engine.New(fstest.MapFS{
		"pack.rego": {Data: []byte(`package statute.net
triggers := ["net.example/Route"]
enabled := false if "net.example/Gateway" in data.params.unknown_kinds
stages := [{"name": "service", "kinds": ["net.example/Service"]}]`)},
		"service.rego": {Data: []byte("package statute.net.stage.service\nstatus := 1")},
	})
	if err != nil {
		t.Fatal(err)
	}
	world, err := e.Evaluate(t.Context(), engine.Input{Documents: []engine.Document{service("web")}})
	if err != nil {
		t.Fatal(err)
	}
	docs := []engine.Document{route("docs", "web")}
	for _, step := range []struct {
		change engine.Change
		want   []string
	}{
		{engine.Change{Put: docs}, []string{"Service default/web 1", "Route default/docs"}},
		{engine.Change{UnknownKinds: []string{"net.example/Gateway"}}, []string{"Service default/web", "Route default/docs"}},
		{engine.Change{UnknownKinds: []string{}}, []string{"Service default/web 1", "Route default/docs"}},
		{engine.Change{Remove: docs}, []string{"Service default/web"}},
	} {
		if world, err = world.Apply(t.Context(), step.change); err != nil {
			t.Fatal(err)
		}
		wantStatuses(t, world.Report(), step.want...)
	}
}
