package engine

import (
	"context"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/query"
)

// stoppedError ends a whole run, where any other failure of a stage is a finding on one subject.
type stoppedError struct{ error }

func (e *stoppedError) Unwrap() error { return e.error }

// runWithinLimits stops a stage that takes too many steps, and a policy that is not built in if it runs too long.
func (t task) runWithinLimits(ctx context.Context, q *query.Query, data *view, meter *query.Meter) (results []*ast.Term, err error) {
	isBounded := meter.MaxSteps > 0
	if isBounded {
		defer func() {
			if cause := recover(); cause != nil {
				results, err = nil, fmt.Errorf("it crashed: %v", cause)
			}
		}()
	}
	limit := t.stage.Pack.Limit
	if limit == 0 {
		return q.RunMetered(ctx, data, t.input(), meter)
	}
	limited, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it ran for longer than %s", limit))
	defer cancel()
	results, err = q.RunMetered(limited, data, t.input(), meter)
	switch {
	case limited.Err() == nil:
		return results, err
	case isBounded:
		return nil, context.Cause(limited)
	}
	name, subject := "stage "+t.stage.String(), t.subject
	if rule := t.stage.Rule; rule != nil {
		name, subject = fmt.Sprintf("%s: rule %s", rule.At, rule.ID()), t.object.ref().String()
	}
	return nil, &stoppedError{fmt.Errorf("%s was stopped on %s: %w", name, subject, context.Cause(limited))}
}
