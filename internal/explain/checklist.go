package explain

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/statute/statute/engine"
)

// Step is one line of a pack's checklist, with its outcome.
type Step struct {
	Title string `json:"title"`
	State State  `json:"state"`
	// FirstFailure marks the step to look at, since later ones may fail only because of it.
	FirstFailure bool               `json:"firstFailure,omitempty"`
	Note         string             `json:"note,omitempty"`
	Violations   []engine.Violation `json:"violations,omitempty"`
}

// State is the outcome of a step.
type State string

// The outcomes.
const (
	Passed  State = "passed"
	Failed  State = "failed"
	Unknown State = "unknown"
)

// question and plannedStep are the input and answer of a pack's checklist; see docs/contributing/packs.md.
type question struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

type plannedStep struct {
	Title  string `json:"title"`
	Checks []struct {
		On    string   `json:"on"`
		Rules []string `json:"rules"`
	} `json:"checks"`
	Note    string `json:"note"`
	Unknown bool   `json:"unknown"`
}

func (s *scene) checklist(ctx context.Context, r *engine.Resource) ([]Step, error) {
	var steps []Step
	for _, pack := range s.packs {
		answer, err := s.world.Ask(ctx, pack, "checklist", question{r.ID, groupOf(r) + "/" + r.Kind, r.Namespace, r.Name})
		if err != nil {
			return nil, err
		}
		if answer == nil {
			continue
		}
		var plan []plannedStep
		if err := json.Unmarshal(answer, &plan); err != nil {
			return nil, fmt.Errorf("the checklist of pack %s: %w", pack, err)
		}
		for _, planned := range plan {
			steps = append(steps, s.take(planned))
		}
	}
	if first := slices.IndexFunc(steps, func(step Step) bool { return step.State == Failed }); first >= 0 {
		steps[first].FirstFailure = true
	}
	return steps, nil
}

func (s *scene) take(planned plannedStep) Step {
	step := Step{Title: planned.Title, State: Passed, Note: planned.Note}
	if planned.Unknown {
		step.State = Unknown
	}
	taken := map[engine.Violation]bool{}
	for _, check := range planned.Checks {
		node := s.nodes()[check.On]
		if node == nil {
			continue
		}
		if node.Role == engine.Inventory {
			// Its violations are not reported, so that there are none proves nothing.
			step.State = Unknown
			if step.Note == "" {
				step.Note = node.Ref.String() + " is inventory, which is not evaluated"
			}
		}
		for _, v := range s.violations[node.Ref] {
			if v.Severity != engine.Info && slices.Contains(check.Rules, v.Rule) && !taken[v] {
				taken[v] = true
				step.Violations = append(step.Violations, v)
			}
		}
	}
	if len(step.Violations) > 0 {
		step.State = Failed
	}
	return step
}
