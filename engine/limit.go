package engine

import (
	"context"
	"fmt"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/query"
)

// stoppedError ends a whole run, where any other failure of a stage is a finding on one subject.
type stoppedError struct{ error }

func (e *stoppedError) Unwrap() error { return e.error }

// runWithinLimit stops a policy that is not built in if it runs too long, and names it.
func (t task) runWithinLimit(ctx context.Context, q *query.Query, data *view, took []time.Duration) ([]*ast.Term, error) {
	limit := t.stage.Pack.Limit
	if limit == 0 {
		return q.RunTimed(ctx, data, t.input(), took)
	}
	limited, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("it ran for longer than %s", limit))
	defer cancel()
	results, err := q.RunTimed(limited, data, t.input(), took)
	if limited.Err() == nil {
		return results, err
	}
	name, subject := "stage "+t.stage.String(), t.subject
	if rule := t.stage.Rule; rule != nil {
		name, subject = fmt.Sprintf("%s: rule %s", rule.At, rule.ID()), t.object.ref().String()
	}
	return nil, &stoppedError{fmt.Errorf("%s was stopped on %s: %w", name, subject, context.Cause(limited))}
}
