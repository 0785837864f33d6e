package evaluate

import (
	"encoding/json"
	"fmt"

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

func (e *evaluation) sharedBy(environment *environment) (shared []source.Fact, err error) {
	for _, pack := range e.engine.Packs() {
		answer, err := environment.world.Ask(e.ctx, pack, "shared", nil)
		if err != nil {
			return nil, err
		}
		var facts []source.Fact
		if answer != nil {
			if err := json.Unmarshal(answer, &facts); err != nil {
				return nil, fmt.Errorf("pack %s shared something other than a list of facts: %w", pack, err)
			}
		}
		shared = append(shared, facts...)
	}
	return shared, nil
}
