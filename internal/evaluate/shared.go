package evaluate

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// share serves packs whose subjects span clusters. What each answers to the question
// "shared" in one environment becomes a fact in all, which are then evaluated again.
func (e *evaluation) share(environments []*environment) error {
	if len(environments) < 2 {
		return nil
	}
	var shared []source.Fact
	for _, environment := range environments {
		facts, err := e.sharedBy(environment)
		if err != nil {
			return err
		}
		shared = append(shared, facts...)
	}
	if len(shared) == 0 {
		return nil
	}
	for _, environment := range environments {
		environment.Facts = append(environment.Facts, shared...)
		if err := e.evaluate(environment); err != nil {
			return err
		}
	}
	return nil
}

func (e *evaluation) sharedBy(environment *environment) ([]source.Fact, error) {
	return AskForFacts(e.ctx, e.engine, environment.world, "shared")
}

// AskForFacts gathers the facts with which the packs answer a question.
func AskForFacts(ctx context.Context, eng *engine.Engine, world *engine.World, question string) (all []source.Fact, err error) {
	for _, pack := range eng.Packs() {
		answer, err := world.Ask(ctx, pack, question, nil)
		if err != nil {
			return nil, err
		}
		var facts []source.Fact
		if answer != nil {
			if err := json.Unmarshal(answer, &facts); err != nil {
				return nil, fmt.Errorf("pack %s answered %s with something other than a list of facts: %w", pack, question, err)
			}
		}
		all = append(all, facts...)
	}
	return all, nil
}
