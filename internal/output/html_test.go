package output

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

// browserPath skips the test on a machine that has no browser, unless that machine is CI.
func browserPath(t *testing.T) string {
	t.Helper()
	if chosen := os.Getenv("STATUTE_TEST_BROWSER"); chosen != "" {
		return chosen
	}
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	const advice = "no browser: install Chromium, or name one in STATUTE_TEST_BROWSER"
	if os.Getenv("CI") != "" {
		t.Fatal(advice)
	}
	t.Skip(advice)
	return ""
}

// tab is a report that is open in a headless browser.
type tab struct {
	*testing.T
	ctx context.Context
}

// openReport also fails the test if the page throws, or requests anything but itself.
func openReport(t *testing.T, e *Evaluation) tab {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browserPath(t)), chromedp.WindowSize(1400, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.WSURLReadTimeout(2*time.Minute))
	page := printed(t, func(w io.Writer) error { return writeHTML(w, e) })
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, page) }))
	t.Cleanup(server.Close)

	var lock sync.Mutex
	var faults []string
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx, chromedp.WithListener(func(event any) {
		lock.Lock()
		defer lock.Unlock()
		switch event := event.(type) {
		case *runtime.EventExceptionThrown:
			faults = append(faults, fmt.Sprintf("threw %+v", event.ExceptionDetails.Exception))
		case *network.EventRequestWillBeSent:
			faults = append(faults, "requested "+event.Request.URL)
		}
	}))
	t.Cleanup(func() {
		cancel()
		lock.Lock()
		defer lock.Unlock()
		faults = slices.DeleteFunc(faults, func(fault string) bool { return fault == "requested data:," })
		if want := []string{"requested " + server.URL + "/"}; !slices.Equal(slices.Compact(faults), want) {
			t.Errorf("the page %q", faults)
		}
	})
	b := tab{t, ctx}
	b.do(chromedp.Navigate(server.URL))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) click(selector string) {
	b.Helper()
	b.do(chromedp.Click(chromedp.CSS(selector)))
}

func (b tab) texts(selector string) []string {
	b.Helper()
	texts, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]string](fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent)", selector)))
	if err != nil {
		b.Fatal(err)
	}
	return texts
}

func (b tab) want(selector string, want ...string) {
	b.Helper()
	if got := b.texts(selector); !slices.Equal(got, want) {
		b.Errorf("%s:\n got %q\nwant %q", selector, got, want)
	}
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
	b.want("#verdict .pill", "100 errors")
	b.want("nav button", "Findings 100", "Resources 10,001")
	if elements := len(b.texts("main *")); elements > 3000 {
		t.Errorf("the page draws %d elements", elements)
	}
	if colour, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](`getComputedStyle(document.querySelector(".node.error rect")).stroke`)); colour != "rgb(196, 38, 46)" {
		t.Errorf("a fault is drawn in %q: %v", colour, err)
	}

	b.do(chromedp.SendKeys(chromedp.CSS("#search"), "MOOR-4200"))
	b.want("#list .row strong", "Service moor-4200 is missing")
	b.click("#list .row")
	b.want(".node.error.chosen title", "Route default/s4200")
	b.want(".node.missing title", "Service, missing default/moor-4200")
	b.click(".node.missing")
	b.want("#heading", "Service default/moor-4200")
	b.want(".node.error title", "Route default/s4200")

	b.do(chromedp.Reload(), chromedp.SendKeys(chromedp.CSS("#kind"), "Service"))
	b.want("nav button", "Findings 0", "Resources 1")
	b.click("#resources-tab")
	b.click("#list .row")
	b.want("#details pre", "{\n  \"route\": 9900\n}")
	b.click(".node.more")
	b.want(".node.more title", "Route 9,874 more")
}

func TestBrowserShowsUsersTextAsText(t *testing.T) {
	const text = `</script><!--<script><img src=/x onerror=alert(1)>"'&amp;` + "\x1b\u202e\n"
	const shown = `</script><!--<script><img src=/x onerror=alert(1)>"'&amp;\u001b\u202e\n`
	e := evaluationOf()
	e.Report, e.Version = reportSaying(text), text
	e.Excerpt = func(engine.Source) (string, int, int, bool) { return "<img src=/y>", 0, 12, true }
	b := openReport(t, e)
	b.want("#list .row strong", shown, shown)
	b.click("#list .row")
	b.want("#heading", shown+" "+shown+"/"+shown)
	b.want("#details mark", "<img src=/y>")
	b.want("img")
	if all := b.texts("header, main"); strings.ContainsAny(strings.Join(all, ""), "\x1b\u202e") {
		t.Errorf("control characters are left in %q", all)
	}
}
