package output

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testbrowser"
)

// openReport serves the page. The tests of cmd/statute open it from a file.
func openReport(t *testing.T, e *Evaluation) testbrowser.Tab {
	t.Helper()
	page := printed(t, func(w io.Writer) error { return writeHTML(w, e) })
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) }))
	t.Cleanup(server.Close)
	return testbrowser.Open(t, server.URL+"/")
}

// stack has every route in one service, but for each hundredth, whose service is missing.
func stack(t *testing.T, size int) *Evaluation {
	t.Helper()
	eng, err := engine.New(fstest.MapFS{
		"pack.rego": {Data: []byte(`package statute.shop
			stages := [{"name": "route", "round": 1, "kinds": ["/Route"]}, {"name": "service", "round": 2, "kinds": ["/Service"]}]`)},
		"route.rego": {Data: []byte(`package statute.shop.stage.route
			facts := [{"index": "shop.services", "key": input.service, "value": 1}]`)},
		"service.rego": {Data: []byte(`package statute.shop.stage.service
			status := {"route": count(data.facts["shop.services"][input.metadata.name])}`)},
		"stray.rego": {Data: []byte("# METADATA\n# title: Stray\n# custom: {severity: error}\n" + `package statute.shop.rules.stray
			report.route contains {"rule": "shop/stray", "severity": "error", "message": sprintf("Service %s is missing", [input.service]), "related": [related]} if {
				related := {"kind": "Service", "namespace": "default", "name": input.service, "missing": true}
				not data.objects["/Service"]["default"][input.service]
			}`)},
	})
	if err != nil {
		t.Fatal(err)
	}
	var input engine.Input
	add := func(kind, name, service string) {
		value := ast.MustInterfaceToValue(map[string]any{"apiVersion": "v1", "kind": kind, "metadata": map[string]any{"name": name}, "service": service})
		input.Documents = append(input.Documents, engine.Document{Value: value})
	}
	add("Service", "zone", "")
	for i := range size {
		service := "zone"
		if i%100 == 0 {
			service = fmt.Sprint("moor-", i)
		}
		add("Route", fmt.Sprintf("s%04d", i), service)
	}
	world, err := eng.Evaluate(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	return &Evaluation{Report: world.Report(), Worlds: []*engine.World{world}, Rules: eng.Rules}
}

func TestBrowserFiltersAndWalksALargeReport(t *testing.T) {
	b := openReport(t, stack(t, 10_000))
	b.Want("#verdict .error", "100 errors")
	b.Want("nav button", "Findings 100", "Resources 10,001")
	if elements := len(b.Texts("main *")); elements > 3000 {
		t.Errorf("the page draws %d elements", elements)
	}

	b.Type("#search", "MOOR-4200")
	b.Want("#list .row strong", "Service moor-4200 is missing")
	b.Click("#list .row")
	b.Want(".node.error.chosen title", "Route s4200")
	if colour := b.Eval(`getComputedStyle(document.querySelector(".node.error rect")).stroke`); colour != "rgb(196, 38, 46)" {
		t.Errorf("a fault is drawn in %q", colour)
	}
	b.Click(".node.missing")
	b.Want("#heading", "Service default/moor-4200")
	b.Want(".edge title", "Route default/s4200 depends on Service default/moor-4200")

	b.Eval(`location.hash = "kind=Service&tab=Resources"`)
	b.Await(`byId("search").value === ""`)
	b.Want("nav button", "Findings 0", "Resources 1")
	b.Click("#list .row")
	b.Want("#details pre", "{\n  \"route\": 9900\n}")
	b.Click(".node.more")
	b.Want(".node.more title", "Route 9,876 more")
}

func TestBrowserShowsUsersTextAsText(t *testing.T) {
	const text = `</script><!--<script><img src=/x onerror=alert(1)>"'&amp;` + "\x1b\u202e\n"
	const shown = `</script><!--<script><img src=/x onerror=alert(1)>"'&amp;\u001b\u202e\n`
	e := evaluationOf()
	e.Report, e.Version = reportSaying(text), text
	e.Excerpt = func(engine.Source) (string, int, int, bool) { return "<img src=/y>", 0, 12, true }
	b := openReport(t, e)
	b.Want("#list .row strong", shown, shown)
	b.Click("#list .row")
	b.Want("#heading", shown+" "+shown+"/"+shown)
	b.Want("#details mark", "<img src=/y>")
	b.Want("img")
	if all := b.Texts("header, main"); strings.ContainsAny(strings.Join(all, ""), "\x1b\u202e") {
		t.Errorf("control characters are left in %q", all)
	}
}
