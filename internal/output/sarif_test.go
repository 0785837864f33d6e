package output

import (
	"bytes"
	"compress/gzip"
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/policies"
)

// officialSchema takes OASIS's schema out of go-sarif's source. That library
// validates only its own structs, which would paper over what we really wrote.
func officialSchema(t *testing.T) *gojsonschema.Schema {
	t.Helper()
	folder, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", "github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif").Output()
	if err != nil {
		t.Fatal(err)
	}
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, filepath.Join(strings.TrimSpace(string(folder)), "schema.go"), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	pkg, err := new(types.Config).Check("sarif", files, []*ast.File{file}, nil)
	if err != nil {
		t.Fatal(err)
	}
	text := constant.StringVal(pkg.Scope().Lookup("schema").(*types.Const).Val())
	schema, err := gojsonschema.NewSchema(gojsonschema.NewStringLoader(text))
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

func evaluationOf(violations ...engine.Violation) *Evaluation {
	rules := []engine.Rule{{ID: "a/first", Severity: engine.Info, Title: "First"}, {ID: "a/b", Severity: engine.Error, Title: "B", Description: strings.Repeat("é", 600)}}
	return &Evaluation{Report: &engine.Report{Violations: violations}, Rules: func() ([]engine.Rule, error) { return rules, nil }}
}

func sarifOf(t *testing.T, e *Evaluation) (string, *sarif.Run) {
	t.Helper()
	text := printed(t, func(w io.Writer) error { return writeSARIF(w, e) })
	log, err := sarif.FromBytes([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return text, log.Runs[0]
}

func violationAt(at engine.Source) engine.Violation {
	return engine.Violation{Rule: "a/b", Severity: engine.Error, Resource: &engine.Ref{Kind: "Service", Name: "zone"}, Source: at, Message: "open"}
}

func TestSARIFIsValid(t *testing.T) {
	eng, err := engine.New(policies.FS)
	if err != nil {
		t.Fatal(err)
	}
	schema := officialSchema(t)
	for name, e := range map[string]*Evaluation{
		"clean":       evaluationOf(),
		"odd places":  evaluationOf(violationAt(engine.Source{}), violationAt(engine.Source{File: "-", Line: 2}), violationAt(engine.Source{File: "/a b/c"})),
		"hostile":     {Report: reportSaying(hostileText), Rules: eng.Rules, Version: "v1.0.0"},
		"over budget": evaluationOf(engine.Violation{Rule: "a/b", Severity: engine.Info, Message: strings.Repeat("x", sarifMaxText)}),
	} {
		text, _ := sarifOf(t, e)
		if result, err := schema.Validate(gojsonschema.NewStringLoader(text)); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if !result.Valid() {
			t.Errorf("%s: %v", name, result.Errors())
		}
		if result, err := schema.Validate(gojsonschema.NewStringLoader(strings.Replace(text, "columnKind", "columnSort", 1))); err != nil || result.Valid() {
			t.Errorf("%s: the schema let an unknown key through: %v", name, err)
		}
	}
}

func TestSARIFPlaces(t *testing.T) {
	for want, at := range map[string]engine.Source{
		"apps/a%20b%23.yaml:12":    {File: "./apps/a b#.yaml", Line: 12},
		"./c:d.yaml:1":             {File: "c:d.yaml"},
		"file:///srv/a.yaml:3":     {File: "/srv/a.yaml", Line: 3},
		"stdin:1":                  {File: "-", Line: 40},
		"chart/templates/a.yaml:1": {File: "-", Line: 40, Template: "chart/templates/a.yaml"},
		"cluster:1":                {},
	} {
		_, run := sarifOf(t, evaluationOf(violationAt(at)))
		place := run.Results[0].Locations[0].PhysicalLocation
		if got := fmt.Sprint(*place.ArtifactLocation.URI, ":", *place.Region.StartLine); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestSARIFMessagesHoldNoLinkOrPlaceholder(t *testing.T) {
	v := violationAt(engine.Source{})
	v.Message, v.Fix = "[here](1) is {0}", "shut it"
	_, run := sarifOf(t, evaluationOf(v))
	result := run.Results[0]
	if want := "Service zone: \\[here\\](1) is {{0}}\nFix: shut it"; *result.Message.Text != want {
		t.Errorf("got %q, want %q", *result.Message.Text, want)
	}
	if rule := run.Tool.Driver.Rules[result.RuleIndex]; *rule.ID != "a/b" || len(*rule.FullDescription.Text) > 1024 {
		t.Errorf("the result points at rule %s, described in %d bytes", *rule.ID, len(*rule.FullDescription.Text))
	}
}

func TestSARIFFingerprintsSurviveMovesAndTellRepeatsApart(t *testing.T) {
	fingerprints := func(violations ...engine.Violation) (all []string) {
		_, run := sarifOf(t, evaluationOf(violations...))
		for _, result := range run.Results {
			all = append(all, result.PartialFingerprints["statuteFinding/v1"])
		}
		return all
	}
	before, moved, other := violationAt(engine.Source{File: "a.yaml", Line: 3}), violationAt(engine.Source{File: "b.yaml", Line: 9}), violationAt(engine.Source{})
	before.Path, moved.Path, moved.Severity, other.Path = "ports[0]", "ports[4]", engine.Warning, "hosts"
	if a, b := fingerprints(before), fingerprints(moved); a[0] != b[0] {
		t.Errorf("%s became %s", a, b)
	}
	if all := fingerprints(before, before, other); len(slices.Compact(slices.Sorted(slices.Values(all)))) != 3 {
		t.Errorf("got %s", all)
	}
}

func TestSARIFKeepsWithinGitHubsLimits(t *testing.T) {
	noise := rand.NewChaCha8([32]byte{})
	for name, c := range map[string]struct{ violations, bytesEach int }{"many": {25_001, 1}, "long": {120, 100_000}} {
		var violations []engine.Violation
		for range c.violations - 1 {
			message := make([]byte, c.bytesEach)
			_, _ = noise.Read(message)
			violations = append(violations, engine.Violation{Rule: "a/b", Severity: engine.Info, Message: hex.EncodeToString(message)})
		}
		e := evaluationOf(append(violations, violationAt(engine.Source{}))...)
		text, run := sarifOf(t, e)
		var zipped bytes.Buffer
		zipper, _ := gzip.NewWriterLevel(&zipped, gzip.BestSpeed)
		if _, err := io.WriteString(zipper, text); err != nil || zipper.Close() != nil {
			t.Fatal(err)
		}
		if len(run.Results) > 25_000 || zipped.Len() > 10_000_000 || run.Results[0].Level != "error" || !strings.Contains(text, "are left out") {
			t.Errorf("%s: %d results in %d bytes, the first a %s", name, len(run.Results), zipped.Len(), run.Results[0].Level)
		}
		if all := sarifResults(e.Report.Violations, true); len(all) != c.violations {
			t.Errorf("%s: --all kept %d", name, len(all))
		}
	}
}
