package rulebooktest

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/synth"
)

func TestTheReportIsTheSameWithoutFastPaths(t *testing.T) {
	compare := func(t *testing.T, documents []engine.Document, settings engine.Settings) {
		lines := func(fastPaths bool) []string {
			parameters := map[string]any{"gateway.fastPaths": fastPaths}
			maps.Copy(parameters, settings.Parameters)
			input := engine.Input{Documents: documents, Settings: settings}
			input.Settings.Parameters = parameters
			report := must(must(sharedEngine())(t).Evaluate(t.Context(), input))(t).Report()

			all := findings(report.Violations)
			for _, r := range report.Resources {
				all = append(all, string(must(json.Marshal([]any{r, r.Glance}))(t)))
			}
			return all
		}
		if differs := difference(lines(false), lines(true)); differs != "" {
			t.Error(differs)
		}
	}
	forEachExample(t, nil, func(t *testing.T, folder string) { compare(t, read(t, folder), settingsFor(t, folder)) })
	t.Run("generated policies", func(t *testing.T) {
		compare(t, generate(t, synth.Policies, 120), settingsFor(t, t.TempDir()))
	})
}
