package output

import (
	"cmp"
	"encoding/xml"
	"io"
	"maps"
	"slices"
	"strconv"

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

// writeJUnit prints a suite for each file, with a test for each violation and for each resource that has none.
func writeJUnit(w io.Writer, e *Evaluation) error {
	suites := junitSuites{byFile: map[string]*junitSuite{}, repeats: map[[3]string]int{}}
	faulty := map[engine.Ref]bool{}
	for _, v := range e.Report.Violations {
		test := junitCase{Name: v.Rule + prefixed(" at ", v.Path), ClassName: v.Source.File}
		if v.Resource != nil {
			test.ClassName, faulty[*v.Resource] = v.Resource.String(), true
		}
		if v.Severity == engine.Error {
			test.Failure = &junitOutcome{Message: safetext.Line(statement(v)), Type: safetext.Line(v.Rule), Text: inFull(v)}
		} else {
			// JUnit has no other state between passing and failing.
			test.Skipped = &junitOutcome{Message: safetext.Line(string(v.Severity) + ": " + statement(v)), Text: inFull(v)}
		}
		suites.add(v.Source, test)
	}
	for _, r := range e.Report.Resources {
		if !faulty[r.Ref] {
			suites.add(r.Source, junitCase{Name: "no violations", ClassName: r.String()})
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
	repeats map[[3]string]int
}

func (s junitSuites) add(at engine.Source, test junitCase) {
	suite := s.byFile[at.File]
	if suite == nil {
		suite = &junitSuite{junitTotals: junitTotals{Name: safetext.Line(cmp.Or(at.File, "cluster"))}}
		s.byFile[at.File] = suite
	}
	// GitLab shows only one of the tests that share a name.
	key := [3]string{at.File, test.ClassName, test.Name}
	if s.repeats[key]++; s.repeats[key] > 1 {
		test.Name += " (" + strconv.Itoa(s.repeats[key]) + ")"
	}
	at = inRepository(at)
	test.Name, test.ClassName = safetext.Line(test.Name), safetext.Line(test.ClassName)
	test.File, test.Line = safetext.Line(at.File), at.Line

	suite.Cases = append(suite.Cases, test)
	suite.Tests++
	if test.Failure != nil {
		suite.Failures++
	}
	if test.Skipped != nil {
		suite.Skipped++
	}
}
