package engine

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/topdown"

	"github.com/statute/statute/engine/internal/rulebook"
	"github.com/statute/statute/engine/internal/terms"
	"github.com/statute/statute/internal/suggest"
)

// Parameter is a setting that a pack declares.
type Parameter struct {
	// Name is PACK.KEY.
	Name        string `json:"name"`
	Description string `json:"description"`
	// Default is nil if there is none.
	Default json.RawMessage `json:"default,omitempty"`

	schema json.RawMessage
	pack   *rulebook.Pack
}

// Parameters returns those of every pack, sorted by name.
func (e *Engine) Parameters() []Parameter {
	return slices.SortedFunc(maps.Values(e.settable()), func(a, b Parameter) int { return cmp.Compare(a.Name, b.Name) })
}

// settable returns the parameters by name. A user's hides a built-in one of the same name, which keeps its default.
func (e *Engine) settable() map[string]Parameter {
	all := map[string]Parameter{}
	for _, p := range e.book.Packs {
		for key := range p.Parameters {
			parameter := parameterOf(p, key)
			all[parameter.Name] = parameter
		}
	}
	return all
}

func parameterOf(p *rulebook.Pack, key string) Parameter {
	parameter := Parameter{schema: p.Parameters[key], pack: p}
	// A declaration that is no schema is refused when a value is checked against it.
	_ = json.Unmarshal(parameter.schema, &parameter)
	parameter.Name = p.Name + "." + key
	return parameter
}

// Check returns an error if the settings name an unknown pack or parameter, or give one a value that it cannot take.
func (e *Engine) Check(settings Settings) error {
	for _, name := range settings.Packs {
		if err := suggest.Check("pack", name, e.Packs()); err != nil {
			return err
		}
	}
	for _, rule := range slices.Sorted(maps.Keys(settings.Severities)) {
		if severity := settings.Severities[rule]; severity.Rank() == 0 && severity != Ignore {
			return fmt.Errorf("rule %s is given the unknown severity %q", rule, severity)
		}
	}
	declared := e.settable()
	for _, name := range slices.Sorted(maps.Keys(settings.Parameters)) {
		parameter, known := declared[name]
		if !known {
			nearest := suggest.Nearest(name, slices.Sorted(maps.Keys(declared)))
			return fmt.Errorf("unknown parameter %q; did you mean %s?", name, nearest)
		}
		if err := parameter.check(settings.Parameters[name]); err != nil {
			return fmt.Errorf("parameter %s: %w", name, err)
		}
	}
	return nil
}

// check uses the built-in that policies/main uses, so that both hosts accept the same values.
func (p Parameter) check(value any) error {
	if value == nil {
		return nil
	}
	encoded, err := json.Marshal(value)
	if err != nil {
		return err
	}
	var verdict *ast.Term
	operands := []*ast.Term{ast.StringTerm(string(encoded)), ast.StringTerm(string(p.schema))}
	err = topdown.GetBuiltin(ast.JSONMatchSchema.Name)(topdown.BuiltinContext{Context: context.Background()}, operands,
		func(result *ast.Term) error {
			verdict = result
			return nil
		})
	if err != nil {
		return err
	}
	if problems := terms.Members(terms.Members(verdict)[1]); len(problems) > 0 {
		problem := strings.NewReplacer("(root): ", "", "(Root): ", "", "(root) ", "it ", "(Root) ", "it ").Replace(terms.Text(terms.Field(problems[0], ast.StringTerm("error"))))
		return fmt.Errorf("%s will not do: %s", encoded, problem)
	}
	return nil
}

// params builds data.params.
func (e *Engine) params(settings Settings) (*ast.Term, error) {
	params := map[string]any{
		"now":             settings.Now.UTC().Format(time.RFC3339),
		"now_ns":          settings.Now.UnixNano(),
		"complete":        settings.Complete || settings.Cluster,
		"cluster":         settings.Cluster,
		"namespace_given": settings.Namespace != "",
		"unknown_kinds":   append([]string{}, settings.UnknownKinds...),
	}
	settable := e.settable()
	for _, p := range e.book.Packs {
		values := map[string]any{}
		for key := range p.Parameters {
			parameter := parameterOf(p, key)
			if given := settings.Parameters[parameter.Name]; given != nil && settable[parameter.Name].pack == p {
				values[key] = given
			} else if parameter.Default != nil {
				values[key] = parameter.Default
			}
		}
		params[p.Package] = values
	}
	value, err := ast.InterfaceToValue(params)
	if err != nil {
		return nil, err
	}
	term := ast.NewTerm(value)
	if last := e.lastParams.Load(); terms.Identical(last, term) {
		return last, nil
	}
	e.lastParams.Store(term)
	return term, nil
}
