package rulebooktest

import (
	"encoding/json"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/custom"
	"github.com/statute/statute/policies"
	"github.com/statute/statute/test/synth"
)

// The plain engine has no cache and compiles each pack whole. The other is new for each input, so it compiles only what that needs.
func TestTheReportIsTheSameWithNoCacheAndEverythingCompiled(t *testing.T) {
	plain := must(engine.New(custom.Rulebook{FS: policies.FS, NoCache: true}))(t)
	if err := plain.Compile(t.Context(), plain.Packs()); err != nil {
		t.Fatal(err)
	}
	compare := func(t *testing.T, input engine.Input) {
		lines := func(e *engine.Engine) []string {
			report := must(e.Evaluate(t.Context(), input))(t).Report()
			var all []string
			for _, v := range report.Violations {
				all = append(all, string(must(json.Marshal(v))(t)))
			}
			for _, r := range report.Resources {
				all = append(all, string(must(json.Marshal([]any{r, r.Glance}))(t)))
			}
			return all
		}
		if differs := difference(lines(plain), lines(must(engine.New(policies.FS))(t))); differs != "" {
			t.Error(differs)
		}
	}
	forEachExample(t, nil, func(t *testing.T, folder string) {
		compare(t, engine.Input{Documents: read(t, folder), Settings: settingsFor(t, folder)})
	})
	t.Run("generated routes", func(t *testing.T) {
		compare(t, engine.Input{Documents: generate(t, synth.OneGateway, 100), Settings: settingsFor(t, t.TempDir())})
	})
}
