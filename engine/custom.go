package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/tidwall/btree"

	"github.com/statute/statute/internal/custom"
)

// addCustom makes packs of a user's policies. Each rule is a stage of the last
// round, so it sees all that was computed, and nothing depends on it.
func (e *Engine) addCustom(policies *custom.Policies) error {
	e.data = ast.NewTerm(policies.Data)
	for _, p := range e.packs {
		if slices.Contains(policies.Replaced, p.name) {
			p.limit = policies.Limit
		}
	}
	compiler, rules, err := e.compileCustom(policies)
	if err != nil {
		return err
	}
	reads := policies.NamedKinds()
	var p *pack
	compiled := &program{compiler: compiler, queries: map[*stage]stageQueries{}}
	for _, rule := range rules {
		if p == nil || p.name != rule.Pack {
			p = &pack{name: rule.Pack, Reads: reads, limit: policies.Limit, compile: func() (*program, error) { return compiled, nil }}
			if err := e.readCustomManifest(compiler, p); err != nil {
				return fmt.Errorf("the package statute.%s: %w", p.name, err)
			}
			e.packs = append(e.packs, p)
		}
		if err := e.addCustomRule(compiled, p, rule); err != nil {
			return err
		}
	}
	slices.SortFunc(e.packs, func(a, b *pack) int { return cmp.Compare(a.name, b.name) })
	return nil
}

// compileCustom adds a package that holds each rule's violations under its id.
func (e *Engine) compileCustom(policies *custom.Policies) (*ast.Compiler, []custom.Rule, error) {
	modules, err := e.book.withImports(slices.Concat(e.book.under(root, "api"), e.book.under(root, "lib", "custom")))
	if err != nil {
		return nil, nil, err
	}
	rules, ruleErr := policies.Rules()
	var source strings.Builder
	source.WriteString("package pipeline.custom\n")
	for i, rule := range rules {
		if ruleErr == nil {
			fmt.Fprintf(&source, "rule%d := %s\n", i, rule.Violations)
		}
	}
	if modules["custom"], err = ast.ParseModule("custom", source.String()); err != nil {
		return nil, nil, err
	}
	compiler, modules, err := policies.Link(modules, e.Packs())
	if err != nil {
		return nil, nil, err
	}
	if compiler.Compile(modules); compiler.Failed() {
		return nil, nil, custom.Explained("", compiler.Errors)
	}
	return compiler, rules, ruleErr
}

func (e *Engine) readCustomManifest(compiler *ast.Compiler, p *pack) error {
	p.enabled = query{documents: make([]document, 1), memos: newMemos(nil)}
	return errors.Join(
		e.readDeclaration(compiler, dataRef(root, p.name, "parameters"), p.limit, &p.Parameters),
		e.readDeclaration(compiler, dataRef(root, p.name, "cluster_scoped"), p.limit, &p.ClusterScoped))
}

func (e *Engine) readDeclaration(compiler *ast.Compiler, ref ast.Ref, limit time.Duration, into any) error {
	q, err := e.prepare(compiler, ref)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	empty := &World{engine: e, objects: new(btree.Map[string, *object]), facts: new(btree.Map[string, *factList])}
	values, err := q.run(ctx, &view{world: empty, round: rounds}, nil)
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%s ran for longer than %s, and was stopped", ref, limit)
	case err != nil || values[0] == nil:
		return err
	case decode(values[0].Value, into) != nil:
		return fmt.Errorf("%s cannot be %s", text(ref[len(ref)-1]), values[0])
	}
	return nil
}

func (e *Engine) addCustomRule(compiled *program, p *pack, rule custom.Rule) error {
	s := &stage{Name: rule.Name, Kinds: kindPatterns{"*/*"}, pack: p, custom: &rule}
	if rule.Kinds != nil {
		s.Kinds = nil
		if err := e.readDeclaration(compiled.compiler, rule.Kinds, p.limit, &s.Kinds); err != nil {
			return fmt.Errorf("%s: %w", rule.At, err)
		}
		if err := rule.CheckKinds(s.Kinds); err != nil {
			return err
		}
	}
	violations, err := e.prepare(compiled.compiler, dataRef("pipeline", "custom", fmt.Sprint("rule", len(compiled.queries))))
	if err != nil {
		return err
	}
	violations.sharing.mayConflict = true
	violations.documents = append(make([]document, resultReports), violations.documents...)
	compiled.queries[s] = stageQueries{plain: violations, withGlance: violations}
	p.Stages = append(p.Stages, s)
	return nil
}

// isCustom reports whether a user wrote the pack.
func (p *pack) isCustom() bool { return p.Stages[0].custom != nil }

// isPlain reports whether the stage is a plain conftest rule, which sees objects just as they were written.
func (s *stage) isPlain() bool { return s.custom != nil && s.custom.Kinds == nil }

func (s *stage) describeCustom() Rule {
	rule := Rule{ID: s.custom.ID(), Severity: Severity(s.custom.Severity), Kinds: s.Kinds}
	rule.annotate(s.custom.Metadata)
	rule.Title = cmp.Or(rule.Title, fmt.Sprintf("The rule at %s", s.custom.At))
	return rule
}

// readCustom reads what is no part of the world: a user's data files, and what conftest tells a policy.
func (v *view) readCustom(path []string) *ast.Term {
	if path[0] != "conftest" || v.subject == nil {
		return descend(v.world.engine.data, path)
	}
	file := v.subject.locate(nil).File
	about := map[string]any{"file": map[string]any{"name": filepath.Base(file), "dir": filepath.Dir(file)}}
	return descend(ast.NewTerm(ast.MustInterfaceToValue(about)), path[1:])
}
