package output

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/explain"
)

func explanationSaying(text string) *explain.Explanation {
	report := reportSaying(text)
	r := report.Resources[0]
	r.Readiness = report.Resources[1].Readiness
	return &explain.Explanation{
		Resource:   r,
		Violations: report.Violations,
		Checklist:  []explain.Step{{Title: text, State: explain.Failed, Note: text, Violations: report.Violations}},
		RestsOn:    []explain.Dependency{{Ref: r.Ref, Role: engine.Judged, Source: r.Source, Glance: r.Glance}},
		Surveyed:   map[string]int{text: 9},
	}
}

func TestExplanationFoldsEachKindOnItsOwn(t *testing.T) {
	e := &explain.Explanation{}
	for i := range 50 {
		e.RestsOn = append(e.RestsOn, explain.Dependency{Ref: engine.Ref{Kind: "Route", Name: fmt.Sprint("s", i)}})
	}
	e.RestsOn = append(e.RestsOn, explain.Dependency{Ref: engine.Ref{Kind: "Service", Name: "zone"}})
	folded := printed(t, func(w io.Writer) error { return ExplanationText(w, e, nil, Style{}) })
	if !strings.Contains(folded, "Route s9\n    ... and 40 more Route\n  ✓ Service zone\n") {
		t.Errorf("got:\n%s", folded)
	}
	if all := printed(t, func(w io.Writer) error { return ExplanationText(w, e, nil, Style{All: true}) }); !strings.Contains(all, "Route s49") {
		t.Errorf("--all gave:\n%s", all)
	}
}
