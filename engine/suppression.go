package engine

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

var (
	keyAnnotations = ast.StringTerm("annotations")
	keyIgnore      = ast.StringTerm("statute/ignore")
)

// prepareSuppression leaves its documents undefined for a pack that has no package suppression.
// The input pack of a version 1 bundle may give `silenced`, the ids of rules, in place of `excused`.
func (e *Engine) prepareSuppression(compiler *ast.Compiler, p *pack) (query, error) {
	in := func(name string) ast.Ref { return dataRef(root, p.name, "suppression", name) }
	return e.prepare(compiler, in("violations"), in("excused"), in("silenced"))
}

// suppress returns an object's violations as its annotation leaves them, and how many it took out.
func (w *World) suppress(o *object, resource *Ref, violations []Violation) ([]Violation, int) {
	annotation := field(field(field(o.value, keyMetadata), keyAnnotations), keyIgnore)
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
	i := slices.IndexFunc(e.packs, func(p *pack) bool { return p.name == "input" })
	if i < 0 {
		return violations, nil, nil
	}
	compiled, err := e.packs[i].compile()
	if err != nil {
		return nil, nil, err
	}
	listed, err := ast.InterfaceToValue(append([]Violation{}, violations...))
	if err != nil {
		return nil, nil, err
	}
	fired := ast.NewSet()
	for _, v := range violations {
		fired.Add(ast.StringTerm(v.Rule))
	}
	results, err := compiled.suppression.run(context.Background(), &view{}, ast.ObjectTerm(
		ast.Item(ast.StringTerm("annotation"), annotation),
		ast.Item(ast.StringTerm("violations"), ast.NewTerm(listed)),
		ast.Item(ast.StringTerm("fired"), ast.NewTerm(fired))))
	if err != nil || results[0] == nil {
		return violations, nil, err
	}
	excused := ast.NewSet(slices.Concat(members(results[1]), members(results[2]))...)
	for i, v := range violations {
		if !excused.Contains(ast.InternedTerm(i)) && !excused.Contains(ast.StringTerm(v.Rule)) {
			kept = append(kept, v)
		}
	}
	err = decode(results[0].Value, &findings)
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
