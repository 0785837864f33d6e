package engine_test

import (
	"slices"
	"testing"

	"github.com/statute/statute/engine"
)

func TestProfileCountsSubjectsAndNamesRules(t *testing.T) {
	profile := new(engine.Profile)
	evaluate(t, engine.Settings{Profile: profile}, route("docs", "web"), route("cart", "web"), service("web"))

	subjects, parts := map[string]int{}, map[string][]string{}
	for _, stage := range profile.Stages() {
		subjects[stage.Stage] = stage.Subjects
		for _, part := range stage.Parts {
			parts[stage.Stage] = append(parts[stage.Stage], part.Name)
		}
	}
	if subjects["net.route"] != 2 || subjects["net.service"] != 1 {
		t.Errorf("subjects by stage: %v", subjects)
	}
	if !slices.Contains(parts["net.service"], "net/crowded") || !slices.Contains(parts["net.service"], "status") {
		t.Errorf("parts by stage: %v", parts)
	}
}
