package output

import (
	"io"
	"regexp"
	"slices"
	"testing"

	"github.com/statute/statute/engine"
)

func mixedEvaluation() *Evaluation {
	zone, cart := engine.Ref{Kind: "Service", Name: "zone"}, engine.Ref{Kind: "Service", Name: "cart"}
	open := engine.Violation{
		Rule: "shop/open", Severity: engine.Error, Resource: &zone, Path: "port",
		Source: engine.Source{File: "./a,b.yaml", Line: 4, Column: 7}, Message: "100% <open>", Fix: "shut it",
	}
	return &Evaluation{Report: &engine.Report{
		Resources: []engine.Resource{{Ref: cart}, {Ref: zone, Source: engine.Source{File: "./a,b.yaml", Line: 1}}},
		Violations: []engine.Violation{
			open, open,
			{Rule: "input/odd", Severity: engine.Info, Source: engine.Source{File: "-", Line: 9}, Message: "odd"},
		},
		Summary: engine.Summary{Resources: 2},
	}}
}

func TestGitHubCommands(t *testing.T) {
	const open = "::error title=shop/open,file=a%2Cb.yaml,line=4,col=7::100%25 <open>%0Aat ./a,b.yaml:4:7 in Service zone, port%0Afix: shut it\n"
	want := open + open + "::notice title=input/odd::odd%0Aat <stdin>:9\n2 errors, 1 info in 2 resources\n"
	if got := printed(t, func(w io.Writer) error { return writeGitHub(w, mixedEvaluation()) }); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestJUnit(t *testing.T) {
	const open = `error[shop/open]: 100% &lt;open&gt;&#xA;at ./a,b.yaml:4:7 in Service zone, port&#xA;fix: shut it`
	const want = `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="statute" tests="3" failures="1" errors="0">
  <testsuite name="cluster" tests="1" failures="0" errors="0" skipped="0">
    <testcase name="no violations" classname="Service cart"></testcase>
  </testsuite>
  <testsuite name="-" tests="1" failures="0" errors="0" skipped="1">
    <testcase name="no violations" classname="-">
      <skipped message="info: odd">info[input/odd]: odd&#xA;at &lt;stdin&gt;:9</skipped>
    </testcase>
  </testsuite>
  <testsuite name="./a,b.yaml" tests="1" failures="1" errors="0" skipped="0">
    <testcase name="no violations" classname="Service zone" file="a,b.yaml" line="4">
      <failure message="100% &lt;open&gt;" type="shop/open">` + open + `&#xA;&#xA;` + open + `</failure>
    </testcase>
  </testsuite>
</testsuites>
`
	if got := printed(t, func(w io.Writer) error { return writeJUnit(w, mixedEvaluation()) }); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAJUnitTestKeepsItsNameWhenItPasses(t *testing.T) {
	broken, mended := mixedEvaluation(), mixedEvaluation()
	mended.Report.Violations, mended.FileNames = nil, func() []string { return []string{"-"} }
	names := func(e *Evaluation) []string {
		return regexp.MustCompile(`<testsuite name="[^"]*"|<testcase name="[^"]*" classname="[^"]*"`).
			FindAllString(printed(t, func(w io.Writer) error { return writeJUnit(w, e) }), -1)
	}
	if before, after := names(broken), names(mended); len(before) != 6 || !slices.Equal(before, after) {
		t.Errorf("the tests were %q, and are %q", before, after)
	}
}
