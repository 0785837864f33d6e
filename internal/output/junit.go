package output

import (
	"cmp"
	"encoding/xml"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/safetext"
)

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []*junitSuite `xml:"testsuite"`
}

type junitTotals struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuite struct {
	junitTotals
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name      string        `xml:"name,attr"`
	ClassName string        `xml:"classname,attr"`
	File      string        `xml:"file,attr,omitempty"`
	Line      int           `xml:"line,attr,omitempty"`
	Failure   *junitOutcome `xml:"failure"`
	Skipped   *junitOutcome `xml:"skipped"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// testName is that of every test. GitLab lists a test as fixed only if it passes under the name that it failed under.
const testName = "no violations"

// writeJUnit prints a suite for each file, with a test for each resource in it and one for the file itself.
func writeJUnit(w io.Writer, e *Evaluation) error {
	ofResource, ofFile := map[engine.Ref][]engine.Violation{}, map[string][]engine.Violation{}
	if e.FileNames != nil {
		for _, name := range e.FileNames() {
			ofFile[name] = nil
		}
	}
	for _, v := range e.Report.Violations {
		if v.Resource != nil {
			ofResource[*v.Resource] = append(ofResource[*v.Resource], v)
		} else {
			ofFile[v.Source.File] = append(ofFile[v.Source.File], v)
		}
	}
	suites := junitSuites{byFile: map[string]*junitSuite{}, repeats: map[[2]string]int{}}
	for _, name := range slices.Sorted(maps.Keys(ofFile)) {
		suites.add(engine.Source{File: name}, cmp.Or(name, "cluster"), ofFile[name])
	}
	for _, r := range e.Report.Resources {
		suites.add(r.Source, r.String(), ofResource[r.Ref])
		delete(ofResource, r.Ref)
	}
	// A diff may find fault with a resource that the change has hidden.
	for _, v := range e.Report.Violations {
		if v.Resource != nil && ofResource[*v.Resource] != nil {
			suites.add(v.Source, v.Resource.String(), ofResource[*v.Resource])
			delete(ofResource, *v.Resource)
		}
	}

	report := junitReport{junitTotals: junitTotals{Name: "statute"}}
	for _, file := range slices.Sorted(maps.Keys(suites.byFile)) {
		suite := suites.byFile[file]
		report.Suites = append(report.Suites, suite)
		report.Tests += suite.Tests
		report.Failures += suite.Failures
	}
	encoded, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = w.Write(slices.Concat([]byte(xml.Header), encoded, []byte("\n")))
	}
	return err
}

type junitSuites struct {
	byFile  map[string]*junitSuite
	repeats map[[2]string]int
}

// add takes violations that are sorted worst first.
func (s junitSuites) add(at engine.Source, subject string, violations []engine.Violation) {
	suite := s.byFile[at.File]
	if suite == nil {
		suite = &junitSuite{junitTotals: junitTotals{Name: safetext.Line(cmp.Or(at.File, "cluster"))}}
		s.byFile[at.File] = suite
	}
	test, key := junitCase{Name: testName, ClassName: safetext.Line(subject)}, [2]string{at.File, subject}
	// GitLab shows only one of the tests that share a name.
	if s.repeats[key]++; s.repeats[key] > 1 {
		test.Name += " (" + strconv.Itoa(s.repeats[key]) + ")"
	}
	if len(violations) > 0 {
		at = violations[0].Source
		if outcome := outcomeOf(violations); violations[0].Severity == engine.Error {
			test.Failure, outcome.Type = outcome, safetext.Line(violations[0].Rule)
			suite.Failures++
		} else {
			// JUnit has no other state between passing and failing.
			test.Skipped, outcome.Message = outcome, string(violations[0].Severity)+": "+outcome.Message
			suite.Skipped++
		}
	}
	at = inRepository(at)
	test.File, test.Line = safetext.Line(at.File), at.Line
	suite.Cases = append(suite.Cases, test)
	suite.Tests++
}

func outcomeOf(violations []engine.Violation) *junitOutcome {
	texts := make([]string, len(violations))
	for i, v := range violations {
		texts[i] = safetext.Line(heading(v).text) + ": " + inFull(v)
	}
	return &junitOutcome{Message: safetext.Line(statement(violations[0])), Text: strings.Join(texts, "\n\n")}
}
