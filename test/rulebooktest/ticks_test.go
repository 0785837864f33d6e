package rulebooktest

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

func TestNoTickOnAReportedFailureWhateverIsLeftOut(t *testing.T) {
	forEachExample(t, nil, func(t *testing.T, folder string) {
		settings := settingsFor(t, folder)
		documents := asExported(t, read(t, folder), settings)
		failing := map[engine.Ref]bool{}
		for _, document := range documents {
			if reportsFailure(parse.Field(document.Value, "status")) {
				failing[refOf(document)] = true
			}
		}
		if len(failing) == 0 {
			t.Skip("no Kubernetes object in it reports a failure")
		}

		settings.Complete = false
		for _, kept := range thinnings(documents) {
			report := evaluated(t, kept, settings)
			for _, r := range report.Resources {
				if line := shownAlone(t, r, report.Violations); failing[r.Ref] && strings.Contains(line, "✓") {
					t.Errorf("with %d of %d documents, %s is shown as\n%s", len(kept), len(documents), r.Ref, line)
					delete(failing, r.Ref)
				}
			}
		}
	})
}

func refOf(document engine.Document) engine.Ref {
	text := func(keys ...string) string { return parse.Text(document.Value, keys...) }
	return engine.Ref{APIVersion: text("apiVersion"), Kind: text("kind"), Namespace: text("metadata", "namespace"), Name: text("metadata", "name")}
}

// asExported gives each object the status that its controller would have written.
func asExported(t *testing.T, documents []engine.Document, settings engine.Settings) []engine.Document {
	resources, exported := evaluated(t, documents, settings).Resources, slices.Clone(documents)
	for i, document := range documents {
		at := slices.IndexFunc(resources, func(r engine.Resource) bool { return r.Ref == refOf(document) && r.Status != nil })
		if at < 0 {
			continue
		}
		must(ast.ValueFromReader(bytes.NewReader(resources[at].Status)))(t).(ast.Object).Foreach(func(key, value *ast.Term) {
			if name := string(key.Value.(ast.String)); parse.Field(document.Value, "status", name) == nil {
				exported[i].Value = source.With(exported[i].Value, value.Value, "status", name)
			}
		})
	}
	return exported
}

var wantedTrue = []string{"Accepted", "Available", "Deployed", "Programmed", "Ready", "ResolvedRefs"}

func reportsFailure(status ast.Value) (found bool) {
	if status == nil {
		return false
	}
	ast.WalkTerms(status, func(term *ast.Term) bool {
		found = found || parse.Text(term.Value, "status") == "False" && slices.Contains(wantedTrue, parse.Text(term.Value, "type"))
		return found
	})
	return found
}

// thinnings are what people export: one kind, all but one kind, or some of everything.
func thinnings(documents []engine.Document) (inputs [][]engine.Document) {
	without := func(drop func(engine.Document) bool) {
		inputs = append(inputs, slices.DeleteFunc(slices.Clone(documents), drop))
	}
	seen := map[string]bool{}
	for _, document := range documents {
		if kind := refOf(document).Kind; !seen[kind] {
			seen[kind] = true
			without(func(other engine.Document) bool { return refOf(other).Kind == kind })
			without(func(other engine.Document) bool { return refOf(other).Kind != kind })
		}
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	for range 8 {
		without(func(engine.Document) bool { return random.IntN(2) == 0 })
	}
	return inputs
}

// shownAlone returns a resource's line in the text report.
func shownAlone(t *testing.T, r engine.Resource, violations []engine.Violation) string {
	violations = slices.DeleteFunc(slices.Clone(violations), func(v engine.Violation) bool { return v.Resource == nil || *v.Resource != r.Ref })
	var text strings.Builder
	alone := &output.Evaluation{Report: &engine.Report{Resources: []engine.Resource{r}, Violations: violations}}
	if err := output.Formats[0].Write(&text, alone); err != nil {
		t.Fatal(err)
	}
	return text.String()
}
