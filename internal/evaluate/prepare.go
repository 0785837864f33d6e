package evaluate

import (
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/schema"
	"github.com/statute/statute/internal/source/plan"
)

// prepared is an environment as the engine takes it, with what the schemas say of its objects.
type prepared struct {
	engine.Input
	withoutSchema []string
}

func (e *evaluation) prepare(environment *plan.Environment) (prepared, error) {
	input, err := environment.Input()
	if err != nil {
		return prepared{}, err
	}
	input.Settings, input.Documents = e.options.Settings, slices.Concat(e.live, input.Documents)
	if environment == e.plan.Environments[0] {
		input.Notices = append(input.Notices, e.notices...)
	}
	if e.options.Similar == nil && schema.IsOn(input.Settings) {
		// Rules are compiled while schemas are. An error comes again when the input is evaluated.
		e.compiling.Do(func() { go func() { _ = e.engine.Prepare(e.ctx, input) }() })
	}
	annotated, withoutSchema, err := e.options.Validator.Annotate(e.ctx, input, e.previous(environment))
	return prepared{annotated, withoutSchema}, err
}

func (e *evaluation) prepareAhead(environments []*environment) {
	for _, environment := range environments {
		if environment.twin == nil && e.ctx.Err() == nil {
			_, _ = environment.firstInput() // Its error is kept for when it is evaluated.
		}
	}
}
