package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/engine/internal/terms"
)

var (
	keyAnnotations = ast.StringTerm("annotations")
	keyIgnore      = ast.StringTerm("statute/ignore")
)

// inputPack is about the input itself, and reads the annotation.
const inputPack = "input"

// suppressionQuery is nil for a rulebook that does not read the annotation.
func (e *Engine) suppressionQuery() (*query.Query, error) {
	p := e.book.Pack(inputPack)
	if p == nil {
		return nil, nil
	}
	return p.Query([]string{"suppression"}, "violations", "excused")
}

// suppress returns an object's violations as its annotation leaves them, and how many it took out.
func (w *World) suppress(o *object, resource *Ref, violations []Violation) ([]Violation, int) {
	annotation := terms.Field(terms.Field(terms.Field(o.value, keyMetadata), keyAnnotations), keyIgnore)
	if annotation == nil || w.settings.NoSuppress {
		return violations, 0
	}
	kept, findings, err := w.engine.readAnnotation(annotation, violations)
	if err != nil {
		kept, findings = violations, []finding{{
			Rule:     notJudged,
			Severity: Error,
			Message:  fmt.Sprintf("the suppression annotation could not be read: %v", err),
			Fix:      "report it to Statute's authors",
		}}
	}
	suppressed := len(violations) - len(kept)
	for _, f := range findings {
		violation := f.on(resource)
		violation.Source = o.locate(f.Path)
		kept = append(kept, violation)
	}
	return kept, suppressed
}

// readAnnotation asks the input pack, if the rulebook has one.
func (e *Engine) readAnnotation(annotation *ast.Term, violations []Violation) (kept []Violation, findings []finding, err error) {
	q, err := e.suppressionQuery()
	if q == nil {
		return violations, nil, err
	}
	listed, err := ast.InterfaceToValue(append([]Violation{}, violations...))
	if err != nil {
		return nil, nil, err
	}
	results, err := q.Run(context.Background(), query.Constant(nil), ast.ObjectTerm(
		ast.Item(ast.StringTerm("annotation"), annotation),
		ast.Item(ast.StringTerm("violations"), ast.NewTerm(listed))))
	if err != nil || results[0] == nil {
		return violations, nil, err
	}
	excused := ast.NewSet(terms.Members(results[1])...)
	for i, v := range violations {
		if !excused.Contains(ast.InternedTerm(i)) {
			kept = append(kept, v)
		}
	}
	err = terms.Decode(results[0].Value, &findings)
	return kept, findings, err
}

// regrade applies Settings.Severities, and returns how many violations that took out.
func (w *World) regrade(violations []Violation) ([]Violation, int) {
	for i, v := range violations {
		if severity, ok := w.settings.Severities[v.Rule]; ok {
			violations[i].Severity = severity
		}
	}
	kept := slices.DeleteFunc(violations, func(v Violation) bool { return v.Severity == Ignore })
	return kept, len(violations) - len(kept)
}
