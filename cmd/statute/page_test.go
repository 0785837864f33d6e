package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/statute/statute/test/synth"
	"github.com/statute/statute/test/testbrowser"
	"github.com/statute/statute/test/testtool"
)

const pageTime = "--now=2026-03-02T09:00:00Z"

func openPage(t *testing.T, args ...string) testbrowser.Tab {
	t.Helper()
	file := filepath.Join(t.TempDir(), "report.html")
	testtool.Check(t, os.WriteFile(file, []byte(printedBy(t, repository, append(args, "-o", "html", pageTime))), 0o600))
	return testbrowser.Open(t, "file://"+file)
}

func resourceRow(id string) string { return fmt.Sprintf(`[data-key="resource %s"]`, id) }

func TestPageKeepsItsViewInTheAddress(t *testing.T) {
	b := openPage(t, "eval", "testdata/outage")
	b.Want("h1", "Statute report: testdata/outage")
	b.Await(`byId("made").textContent.includes("2026-03-02 09:00:00 UTC")`)
	b.Type("#search", "orders")
	b.Click("#list .row")
	view := func() string {
		return b.Eval(`[byId("search").value, byId("heading").textContent, byId("tabs").textContent, document.querySelectorAll(".row.chosen").length]`)
	}
	want := view()
	if !strings.HasPrefix(want, "orders,HTTPRoute shop/orders,Findings 1R") {
		t.Fatalf("the view is %s", want)
	}
	if b.Do(chromedp.Reload()); view() != want {
		t.Errorf("a reload shows %s, want %s", view(), want)
	}
	b.Eval("history.back()")
	b.Await(`byId("heading").textContent === "Overview" && byId("search").value === "orders"`)
	b.Eval("history.back()")
	b.Await(`byId("search").value === ""`)
	b.Eval("history.go(2)")
	b.Await(`byId("heading").textContent !== "Overview"`)
	if view() != want {
		t.Errorf("going forward shows %s, want %s", view(), want)
	}
}

func TestPageMarksTheCauseAndWorksByKeyboardInANarrowWindow(t *testing.T) {
	b := openPage(t, "eval", "testdata/outage")
	b.Do(chromedp.EmulateViewport(600, 800))
	b.Type(`button[value="Resources"]`, " ")
	b.Type(resourceRow("gateway.networking.k8s.io/HTTPRoute/shop/orders"), " ")
	b.Want("#heading", "HTTPRoute shop/orders")
	b.Await(`document.activeElement.dataset.key.endsWith("shop/orders")`)
	b.Await(`((top) => top >= 0 && top < 100)(byId("heading").getBoundingClientRect().top)`)
	b.Await(`[...document.querySelectorAll(".node text")].every((text) => !text.textContent || text.getBoundingClientRect().height >= 12)`)

	b.Want(".node.cause title", "EndpointSlice, cause orders-x7k2p", "Service, cause orders")
	explanation := printedBy(t, repository, []string{"explain", "httproute/shop/orders", "testdata/outage", pageTime})
	steps := b.Texts(".checklist li > p:first-child")
	for _, step := range steps {
		if !strings.Contains(explanation, strings.Replace(step, "the first step", "  <-- the first step", 1)) {
			t.Errorf("explain does not have the step %q", step)
		}
	}
	if len(steps) < 7 {
		t.Errorf("the checklist is %q", steps)
	}

	const arrow = "HTTPRoute shop/orders depends on Gateway edge/public"
	fromRoute := b.Texts(".edge title")
	b.Type(`[data-key="box gateway.networking.k8s.io/Gateway/edge/public"]`, " ")
	b.Await(`document.activeElement.classList.contains("chosen")`)
	if fromGateway := b.Texts(".edge title"); !slices.Contains(fromRoute, arrow) || !slices.Contains(fromGateway, arrow) {
		t.Errorf("the arrows are %q, and then %q", fromRoute, fromGateway)
	}
}

func TestPageShowsWhatTheTerminalDoes(t *testing.T) {
	for _, example := range []string{"mesh", "bmc", "fleet"} {
		t.Run(example, func(t *testing.T) {
			b := openPage(t, "eval", "testdata/"+example)
			squeezed := func(text string) string { return strings.Join(strings.Fields(text), "") }
			terminal, lines := printedBy(t, repository, []string{"eval", "testdata/" + example, pageTime}), b.Texts("#details :is(.tree p, tr[role])")
			for _, line := range lines {
				if !strings.Contains(squeezed(terminal), squeezed(line)) {
					t.Errorf("the terminal does not show %q", line)
				}
			}
			for _, mark := range []string{"✗ ", "✓ "} {
				if want := strings.Count(terminal, mark); strings.Count(strings.Join(lines, "\n"), mark) != want || len(b.Texts("table")) == 0 {
					t.Errorf("want a table, and %d times %s, in %q", want, mark, lines)
				}
			}
			b.Await(`nodes.every((node) => !node.kind?.includes(":"))`)
			if example == "fleet" {
				b.Type("#severity", "error")
				b.Want(`button[value="Resources"]`, "Resources 6")
			}
		})
	}
}

func TestPageLeadsALargeGitRepoWithItsFailures(t *testing.T) {
	dump := testtool.Must(os.Create(filepath.Join(t.TempDir(), "fleet.yaml")))
	testtool.Must(synth.Fleet.Write(dump, 600))
	testtool.Check(t, dump.Close())
	b := openPage(t, "eval", dump.Name())
	b.Eval(`go({kind: "GitRepo", tab: "Resources"})`)
	b.Click("#list .row")
	b.Await(`document.querySelector(".checklist li").textContent.includes("the first step that fails")`)
	b.Await(`!document.querySelector("details").open && document.querySelectorAll(".node").length < 30`)
}

func TestPageOfADiffAndOfAFindingAboutAFile(t *testing.T) {
	before, _ := gitopsCopy(t)
	after, save := gitopsCopy(t)
	save("apps/kustomization.yaml", "resources: [namespace.yaml, storefront.yaml]")
	b := openPage(t, "diff", before, after)
	b.Await(`/^Introduced 1Fixed 1Resources/.test(byId("tabs").textContent)`)
	b.Await(`byId("details").textContent.includes("HTTPRoute shop/cart (removed)")`)
	b.Click("#list .row")
	b.Await(`byId("heading").textContent.includes("apps/cart.yaml") && byId("details").textContent.includes("input/not-deployed")`)
	b.Click(`button[value="Fixed"]`)
	b.Want("#list .row strong", "Gateway edge/public has no listener named htps")
}
