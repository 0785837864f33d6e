package engine

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/rulebook"
	"github.com/statute/statute/engine/internal/terms"
)

// Ask evaluates data.statute.PACK.question.NAME.answer over the finished world,
// with an input that encoding/json can encode. The answer is nil if it is
// undefined, if the pack has no such question, or if the pack is off.
func (w *World) Ask(ctx context.Context, packName, question string, input any) (json.RawMessage, error) {
	p := w.engine.book.Pack(packName)
	if !w.active[p] {
		return nil, nil
	}
	q, err := p.Query([]string{"question", question}, "answer")
	if q == nil {
		return nil, err
	}
	value, err := ast.InterfaceToValue(input)
	if err != nil {
		return nil, err
	}
	answers, err := q.Run(ctx, &view{world: w, round: rulebook.Rounds}, ast.NewTerm(value))
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, fmt.Errorf("pack %s could not answer %s: %w", packName, question, err)
	case answers[0] == nil:
		return nil, nil
	}
	return terms.Encode(answers[0].Value)
}
