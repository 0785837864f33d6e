package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"path"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/diff"
)

const hostileText = "::error::x\r\n::error::y \x1b[2J\u009b\u202e\u2028\x7f ##[error] <script>alert(1)</script> | \"'"

// reportSaying puts one text in every place where a user's words can get to.
func reportSaying(text string) *engine.Report {
	ref := engine.Ref{APIVersion: text, Kind: text, Namespace: text, Name: text}
	at := engine.Source{File: text, Line: 3, Column: 1}
	status, _ := json.Marshal(map[string]any{text: text, "list": []any{"yes", "1e3", "null", "", 12345678901234567, 1.5, nil, map[string]any{}}})
	report := &engine.Report{
		APIVersion: "statute/v1",
		Kind:       "Report",
		Resources: []engine.Resource{
			{Ref: ref, ID: "a", Source: at, Status: status, Glance: &engine.Glance{Text: text, Health: "bad", Details: []string{text}}},
			{
				Ref: ref, ID: "b", Readiness: &engine.Readiness{State: "Failed", Message: text},
				Glance: &engine.Glance{Table: &engine.Table{Title: text, Columns: []string{text}}, Cells: []string{text}},
			},
		},
		Violations: []engine.Violation{
			{Rule: "pack/rule", Severity: engine.Error, Resource: &ref, Path: text, Source: at, Message: text, Fix: text},
			{Rule: "pack/rule", Severity: engine.Warning, Source: at, Message: text},
		},
	}
	report.Summary = engine.Summary{Resources: 2, Errors: 1, Warnings: 1}
	return report
}

func printed(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUsersTextStaysText(t *testing.T) {
	report := reportSaying(hostileText)
	excerpt := func(engine.Source) (string, int, int, bool) { return hostileText, 0, len(hostileText), true }
	evaluation := &Evaluation{Report: report, Excerpt: excerpt, Config: hostileText}
	change := diff.Compare(reportSaying(hostileText+"?"), report, path.Clean)
	rule := engine.Rule{ID: "pack/rule", Severity: engine.Error, Title: hostileText, Description: hostileText}
	evaluation.Rules = func() ([]engine.Rule, error) { return []engine.Rule{rule}, nil }

	writers := map[string]func(io.Writer) error{
		"explain":       func(w io.Writer) error { return ExplanationText(w, explanationSaying(hostileText), excerpt, Style{}) },
		"diff text":     func(w io.Writer) error { return DiffText(w, change, excerpt, Style{}) },
		"diff json":     func(w io.Writer) error { return JSON(w, change) },
		"diff markdown": func(w io.Writer) error { return DiffMarkdown(w, change, Style{}) },
		"rule":          func(w io.Writer) error { return RuleText(w, rule, Style{}) },
		"rules":         func(w io.Writer) error { return RulesText(w, NewRuleList([]engine.Rule{rule}, nil), Style{}) },
	}
	for _, format := range Formats {
		writers[format.Name] = func(w io.Writer) error { return format.Write(w, evaluation) }
	}
	for name, write := range writers {
		t.Run(name, func(t *testing.T) {
			out := printed(t, write)
			if name == "github" {
				// Its own commands, one for each violation, are meant to act.
				out = strings.Replace(strings.Replace(out, "::error title=", "error ", 1), "\n::warning title=", "\nwarning ", 1)
			}
			if (name == "html" || name == "junit") && strings.Contains(out, "<script>alert") {
				t.Errorf("markup got through:\n%s", out)
			}
			// Metrics have no messages.
			if !strings.Contains(out, "alert(1)") && name != "prometheus" {
				t.Fatalf("the text was lost:\n%s", out)
			}
			for line := range strings.SplitSeq(out, "\n") {
				acts := strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) })
				if acts || strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
					t.Errorf("this line can act: %q", line)
				}
			}
			if strings.HasSuffix(name, "markdown") && (strings.Contains(out, "<script") || strings.Contains(out, `| "'`) != strings.Contains(out, `\| "'`)) {
				t.Errorf("markup got through:\n%s", out)
			}
		})
	}
}

func TestStreamedJSONIsTheReportsJSON(t *testing.T) {
	empty := &engine.Report{APIVersion: "statute/v1", Kind: "Report", Resources: []engine.Resource{}, Violations: []engine.Violation{}}
	for _, report := range []*engine.Report{reportSaying("plain"), empty} {
		want, err := json.MarshalIndent(report, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		if got := printed(t, func(w io.Writer) error { return writeJSON(w, &Evaluation{Report: report}) }); got != string(want)+"\n" {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	}
}

func TestYAMLMeansWhatJSONMeans(t *testing.T) {
	many := reportSaying("x")
	for range 7 {
		many.Resources = append(many.Resources, many.Resources...)
	}
	many.Violations = []engine.Violation{}
	for _, report := range []*engine.Report{reportSaying(hostileText), reportSaying("off"), reportSaying("ends in a blank "), many} {
		var fromJSON, fromYAML any
		evaluation := &Evaluation{Report: report}
		if err := json.Unmarshal([]byte(printed(t, func(w io.Writer) error { return writeJSON(w, evaluation) })), &fromJSON); err != nil {
			t.Fatal(err)
		}
		if err := yaml.Unmarshal([]byte(printed(t, func(w io.Writer) error { return writeYAML(w, evaluation) })), &fromYAML); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(fromJSON, fromYAML) {
			t.Errorf("JSON says\n%.2000s\nYAML says\n%.2000s", fmt.Sprint(fromJSON), fmt.Sprint(fromYAML))
		}
	}
}

func TestMarkdownFitsAComment(t *testing.T) {
	before, after := &engine.Report{}, &engine.Report{}
	for i := range 2000 {
		ref := &engine.Ref{Kind: "Service", Name: fmt.Sprint(i)}
		before.Violations = append(before.Violations, engine.Violation{Rule: "a/b", Severity: engine.Error, Resource: ref, Key: "old", Message: "old"})
		after.Violations = append(after.Violations, engine.Violation{Rule: "a/b", Severity: engine.Error, Resource: ref, Message: strings.Repeat("<", 900)})
		after.Resources = append(after.Resources, engine.Resource{Ref: *ref, ID: ref.Name, Status: []byte("{}")})
	}
	out := printed(t, func(w io.Writer) error { return DiffMarkdown(w, diff.Compare(before, after, path.Clean), Style{}) })
	if len(out) > 65536 || strings.Count(out, "`--all` shows everything") != 3 || !strings.Contains(out, "2,000 errors introduced") {
		t.Errorf("%d bytes, beginning %.200s", len(out), out)
	}
}

func BenchmarkJSON(b *testing.B) {
	report := reportSaying("plain")
	report.Resources[0].Status = []byte(`{"parents":[{"parentRef":{"name":"edge"},"conditions":[` +
		`{"type":"Accepted","status":"True","reason":"Accepted","message":"Route is accepted"},` +
		`{"type":"ResolvedRefs","status":"True","reason":"ResolvedRefs","message":"Every reference resolves"}]}]}`)
	for len(report.Resources) < 100_000 {
		report.Resources = append(report.Resources, report.Resources[0])
	}
	for b.Loop() {
		if err := writeJSON(io.Discard, &Evaluation{Report: report}); err != nil {
			b.Fatal(err)
		}
	}
}
