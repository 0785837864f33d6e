package rulebooktest

import (
	"maps"
	"slices"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/test/synth"
)

func subjectsByStage(profile *engine.Profile) map[string]int {
	subjects := map[string]int{}
	for _, cost := range profile.Stages() {
		subjects[cost.Stage] = cost.Subjects
	}
	return subjects
}

func TestANewRouteHasNeitherItsGatewayNorItsNeighboursEvaluatedAgain(t *testing.T) {
	documents := generate(t, synth.OneGateway, 60)
	at := slices.IndexFunc(documents, func(d engine.Document) bool { return parse.Text(d.Value, "kind") == "HTTPRoute" })
	route := documents[at]
	input := engine.Input{Documents: slices.Delete(documents, at, at+1), Settings: settingsFor(t, t.TempDir())}
	input.Settings.Profile = new(engine.Profile)
	world := must(must(sharedEngine())(t).Evaluate(t.Context(), input))(t)

	want := subjectsByStage(input.Settings.Profile)
	for _, stage := range []string{"input.intake", "core.name", "gateway.hostname", "gateway.route", "gateway.subtotal", "gateway.gateway_status"} {
		want[stage]++
	}
	must(world.Try(t.Context(), engine.Proposal{New: &route}))(t)
	if got := subjectsByStage(input.Settings.Profile); !maps.Equal(got, want) {
		t.Errorf("evaluations so far:\n got %v\nwant %v", got, want)
	}
}
