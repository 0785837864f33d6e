package rulebooktest

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/test/synth"
)

var changes = flag.Int("changes", 25, "how many changes to make to each example, one after the other")

// A read that went unrecorded would leave a stale verdict behind, so these
// tests also show that the recorded reads are complete.
func TestChangingAnExampleEqualsEvaluatingItAfresh(t *testing.T) {
	forEachExample(t, nil, func(t *testing.T, folder string) {
		checkChanges(t, read(t, folder), settingsFor(t, folder))
	})
}

func TestChangingAGeneratedClusterEqualsEvaluatingItAfresh(t *testing.T) {
	for _, shape := range synth.Shapes {
		t.Run(shape.Name, func(t *testing.T) {
			t.Parallel()
			settings := settingsFor(t, t.TempDir())
			settings.Parameters = map[string]any{"mesh.enabled": true}
			checkChanges(t, generate(t, shape, 8), settings)
		})
	}
}

func generate(t *testing.T, shape synth.Shape, size int) []engine.Document {
	t.Helper()
	var text bytes.Buffer
	must(shape.Write(&text, size))(t)
	file := filepath.Join(t.TempDir(), "cluster.yaml")
	if err := os.WriteFile(file, text.Bytes(), 0o600); err != nil {
		t.Fatal(err)
	}
	return read(t, file)
}

// history is a set of objects that come, go and are damaged.
type history struct {
	random   *rand.Rand
	settings engine.Settings
	// fixed are the documents that no change can name.
	fixed, originals []engine.Document
	// current holds nil for an original that is now absent.
	current []*engine.Document
}

func newHistory(documents []engine.Document, settings engine.Settings) *history {
	h := &history{random: rand.New(rand.NewPCG(*seed, 0)), settings: settings}
	seen := map[string]bool{}
	for _, document := range documents {
		document.Notices = nil
		name, kind := parse.Text(document.Value, "metadata", "name"), parse.Text(document.Value, "kind")
		id := kind + "/" + cmp.Or(parse.Text(document.Value, "metadata", "namespace"), settings.Namespace, "default") + "/" + name
		switch {
		case name == "" || kind == "" || parse.Text(document.Value, "apiVersion") == "":
			h.fixed = append(h.fixed, document)
		case !seen[id]:
			seen[id] = true
			h.originals, h.current = append(h.originals, document), append(h.current, &document)
		}
	}
	return h
}

func (h *history) documents() []engine.Document {
	documents := slices.Clone(h.fixed)
	for _, document := range h.current {
		if document != nil {
			documents = append(documents, *document)
		}
	}
	return documents
}

// vary returns an original as it was, damaged, or nil for its removal.
func (h *history) vary(i int) *engine.Document {
	document := h.originals[i]
	switch h.random.IntN(4) {
	case 0:
		return nil
	case 1:
		return &document
	}
	all := slices.DeleteFunc(everyDamage([]engine.Document{document}), func(d damage) bool {
		return slices.Contains([]string{"apiVersion", "kind", "metadata", "metadata.name", "metadata.namespace", "metadata.resourceVersion"}, d.path.String())
	})
	if len(all) > 0 {
		d := all[h.random.IntN(len(all))]
		document.Value = d.apply(ast.NewTerm(document.Value), d.path).Value
	}
	return &document
}

// next changes the settings, or else one object, and then returns a proposal too.
func (h *history) next() (engine.Change, *engine.Proposal) {
	if len(h.originals) == 0 || h.random.IntN(8) == 0 {
		h.settings.Now = h.settings.Now.Add(time.Duration(h.random.IntN(1000)-400) * time.Hour)
		h.settings.UnknownKinds = []string{"/Service", "/Secret", "/Pod"}[h.random.IntN(4):]
		return engine.Change{Now: h.settings.Now, UnknownKinds: h.settings.UnknownKinds}, nil
	}
	i := h.random.IntN(len(h.originals))
	proposal := &engine.Proposal{Old: h.current[i], New: h.vary(i)}
	h.current[i] = proposal.New
	if proposal.New != nil {
		return engine.Change{Put: []engine.Document{*proposal.New}}, proposal
	}
	if proposal.Old == nil {
		proposal = nil
	}
	return engine.Change{Remove: h.originals[i : i+1]}, proposal
}

func checkChanges(t *testing.T, documents []engine.Document, settings engine.Settings) {
	h := newHistory(documents, settings)
	world := must(must(sharedEngine())(t).Evaluate(t.Context(), engine.Input{Documents: h.documents(), Settings: settings}))(t)
	first, firstVerdicts := world, verdicts(world.Report())
	before, revised := world.Report(), world
	for step := range *changes {
		change, proposal := h.next()
		after := evaluated(t, h.documents(), h.settings)
		if proposal != nil {
			impact := must(world.Try(t.Context(), *proposal))(t)
			if diff := difference(findings(newIn(before, after)), findings(slices.Concat(impact.Own, impact.Others))); diff != "" {
				t.Fatalf("trying change %d missed (-) or made up (+):\n%s", step, diff)
			}
		}
		world = must(world.Apply(t.Context(), change))(t)
		if diff := difference(verdicts(after), verdicts(world.Report())); diff != "" {
			t.Fatalf("after change %d the report lost (-) or gained (+):\n%s", step, diff)
		}
		// This one is not told what changed, and sees several changes at once.
		if step%3 == 2 {
			revised = must(revised.Revise(t.Context(), engine.Input{Documents: h.documents(), Settings: h.settings}))(t)
			if diff := difference(verdicts(after), verdicts(revised.Report())); diff != "" {
				t.Fatalf("revised after change %d, the report lost (-) or gained (+):\n%s", step, diff)
			}
		}
		before = after
	}
	if diff := difference(firstVerdicts, verdicts(first.Report())); diff != "" {
		t.Errorf("the first world changed:\n%s", diff)
	}
}

func newIn(before, after *engine.Report) []engine.Violation {
	identity := func(v engine.Violation) string { return fmt.Sprint(v.Rule, v.Resource) }
	return slices.DeleteFunc(slices.Clone(after.Violations), func(v engine.Violation) bool {
		return slices.ContainsFunc(before.Violations, func(old engine.Violation) bool { return identity(old) == identity(v) })
	})
}

func TestAHurriedTrialNamesSomeOfTheHarmAndSaysSo(t *testing.T) {
	const routes = 60
	documents := generate(t, synth.OneGateway, routes)
	input := engine.Input{Documents: documents, Settings: settingsFor(t, t.TempDir())}
	world := must(must(sharedEngine())(t).Evaluate(t.Context(), input))(t)
	gateway := &documents[slices.IndexFunc(documents, func(d engine.Document) bool { return parse.Text(d.Value, "kind") == "Gateway" })]

	whole := must(world.Try(t.Context(), engine.Proposal{Old: gateway}))(t)
	if whole.Partial || len(whole.Others) != routes {
		t.Errorf("at leisure: partial is %t with %d routes harmed, want all %d", whole.Partial, len(whole.Others), routes)
	}
	hurry := make(chan struct{})
	close(hurry)
	part := must(world.Try(t.Context(), engine.Proposal{Old: gateway, Hurry: hurry}))(t)
	if !part.Partial || len(part.Others) == 0 || len(part.Others) >= routes {
		t.Errorf("in a hurry: partial is %t with %d routes harmed, want some of %d", part.Partial, len(part.Others), routes)
	}
}
