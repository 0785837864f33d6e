package output

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/statute/statute/engine"
)

func text(t *testing.T, e *Evaluation) string {
	t.Helper()
	e.Report.Recount()
	return printed(t, func(w io.Writer) error { return writeText(w, e) })
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if want = strings.TrimPrefix(want, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestDiagnostics(t *testing.T) {
	service := &engine.Ref{Kind: "Service", Namespace: "hill", Name: "north"}
	report := &engine.Report{Violations: []engine.Violation{
		{Rule: "shop/mud", Severity: engine.Info, Resource: service, Path: "spec.floor", Message: "it is muddy"},
		{Rule: "shop/lost", Severity: engine.Error, Resource: service, Path: "spec.web", Message: "dolly is lost", Fix: "look for her", Source: engine.Source{File: "service.yaml", Line: 120, Column: 9}},
	}}
	report.Summary = engine.Summary{Skipped: 2, Suppressed: 1}
	excerpt := func(at engine.Source) (string, int, int, bool) { return "\t羊: dolly # \x1b", 6, 11, at.Line > 0 }
	expect(t, text(t, &Evaluation{Report: report, Excerpt: excerpt, Files: 1200}), `
error[shop/lost]: dolly is lost
   --> service.yaml:120:9 in Service hill/north
    |
120 |     羊: dolly # \x1b
    |         ^^^^^ spec.web
    = fix: look for her

info[shop/mud]: it is muddy
  --> Service hill/north
   = field: spec.floor

1 error, 1 info in 0 resources (1,200 files read, 2 other documents skipped, 1 suppressed)
`)
}

func shown(name, health, under string) engine.Resource {
	return engine.Resource{Ref: engine.Ref{Kind: "Service", Name: name}, ID: name, Glance: &engine.Glance{Text: health, Health: health, Under: under}}
}

func TestTreeOpensOnlyWhatIsUnwell(t *testing.T) {
	resources := []engine.Resource{
		shown("calm", "ok", ""), shown("hidden", "ok", "calm"),
		shown("hill", "ok", "nowhere"), shown("north", "warn", "hill"), shown("web", "bad", "north"),
		shown("hen", "warn", "egg"), shown("egg", "warn", "hen"),
	}
	resources[4].Glance.Label, resources[4].Glance.Details = "Dolly", []string{"last seen at the port"}
	for i := range 9 {
		resources = append(resources, shown(fmt.Sprint(i), "ok", "hill"))
	}
	expect(t, text(t, &Evaluation{Report: &engine.Report{Resources: resources}}), `
Status
  ✓ Service hill: ok
  ├─ ! Service north: warn
  │  └─ ✗ Dolly: bad
  │     └─ last seen at the port
  └─ ✓ 9 healthy (Service)
  ! Service egg: warn
  └─ ! Service hen: warn
  ✓ Service calm: ok

Repeats and healthy things are folded; --all shows everything.
No violations in 16 resources
`)
}

func TestOfManyBrokenRootsOnlyTheFirstAreOpened(t *testing.T) {
	report := &engine.Report{}
	for i := range 20 {
		root, health := fmt.Sprint("root", i), "bad"
		if i == 5 {
			health = "ok"
		}
		report.Resources = append(report.Resources, shown(root, health, ""), shown(fmt.Sprint("leaf", i), "bad", root))
	}
	got := text(t, &Evaluation{Report: report})
	for name, want := range map[string]bool{"leaf2:": true, "leaf3:": false, "root3:": true, "leaf5:": true} {
		if strings.Contains(got, name) != want {
			t.Errorf("%s should be shown: %t, in\n%s", name, want, got)
		}
	}
}

func TestTableIsAlignedAndOrdered(t *testing.T) {
	table := &engine.Table{Title: "Services", Columns: []string{"service", "due"}}
	row := func(name, order, health string) engine.Resource {
		return engine.Resource{Ref: engine.Ref{Name: name}, Glance: &engine.Glance{Table: table, Order: order, Health: health, Cells: []string{name, order}}}
	}
	expect(t, text(t, &Evaluation{Report: &engine.Report{Resources: []engine.Resource{row("north", "2", "bad"), row("羊", "1", "ok"), row("east", "2", "ok")}}}), `
Services
    SERVICE  DUE
  ✓ 羊       1
  ✓ east     2
  ✗ north    2

No violations in 3 resources
`)
}

func TestALargeReportIsFoldedUnlessAllIsAsked(t *testing.T) {
	const size = 3000
	report, table := &engine.Report{}, &engine.Table{Title: "Services", Columns: []string{"service"}}
	for i := range size {
		row := shown(fmt.Sprint("row", i), "ok", "")
		row.Glance.Table, row.Glance.Cells = table, []string{row.Name}
		report.Resources = append(report.Resources, row, shown(fmt.Sprint("node", i), []string{"ok", "bad"}[i%2], ""))
		report.Violations = append(report.Violations, engine.Violation{Rule: "shop/lost", Severity: engine.Error, Message: fmt.Sprint("web", i)})
	}
	report.Resources[2*size-2].Glance.Health = "bad"
	report.Violations[size-1].Rule = "shop/rare"

	folded := text(t, &Evaluation{Report: report})
	for _, want := range []string{"shop/rare", "✗ row2999", "2,990 more, all healthy", "... and 2,993 more", "  2,999 error[shop/lost]\n      1 error[shop/rare]", "1,490 more that need attention", "1,500 healthy", "--all", "3,000 errors"} {
		if !strings.Contains(folded, want) {
			t.Errorf("the folded report lacks %q", want)
		}
	}
	if lines := strings.Count(folded, "\n"); lines > 80 {
		t.Errorf("the folded report has %d lines", lines)
	}
	all := text(t, &Evaluation{Report: report, Style: Style{All: true}})
	for _, word := range []string{"web", "row", "node"} {
		if n := strings.Count(all, word); n != size {
			t.Errorf("--all shows %q %d times", word, n)
		}
	}
}

func TestColourNeedsATerminal(t *testing.T) {
	if StyleFor(&bytes.Buffer{}).Color {
		t.Error("a buffer gets colour")
	}
	expect(t, text(t, &Evaluation{Report: &engine.Report{}, Style: Style{Color: true}}), "\x1b[1;32mNo violations\x1b[0m in 0 resources\n")
}

func TestProgressWaitsAndClearsItsLine(t *testing.T) {
	for lasting, want := range map[time.Duration]string{
		progressDelay / 2:                  "",
		progressDelay + progressInterval/2: clearLine + "reading 1,000 of 2,000 (1.0s)" + clearLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var out bytes.Buffer
			update, finish := startProgress(&out)
			update("reading", 1000, 2000)
			time.Sleep(lasting)
			finish()
			expect(t, out.String(), want)
		})
	}
}
