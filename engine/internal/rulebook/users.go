package rulebook

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/internal/custom"
	"github.com/statute/statute/internal/suggest"
)

// addUsers makes packs of a user's policies. Each rule is a stage of the last
// round, so it sees all that was computed, and nothing depends on it.
func (b *Book) addUsers(policies *custom.Policies) error {
	b.Data = ast.NewTerm(policies.Data)
	program, rules, err := b.compileUsers(policies)
	if err != nil {
		return err
	}
	kinds := policies.NamedKinds()
	for i, rule := range rules {
		p := b.Pack(rule.Package)
		if p == nil {
			p = b.newPack(rule.Package)
			p.IsUsers, p.Limit, p.Reads = true, policies.Limit, kinds
			if err := p.readUsersManifest(program); err != nil {
				return fmt.Errorf("%s: the package statute.%s: %w", policies.ManifestAt(p.Package), p.Name, err)
			}
		}
		if err := p.addUsersRule(program, rule, violationsOf(i)); err != nil {
			return err
		}
	}
	return nil
}

func violationsOf(rule int) ast.Ref { return dataRef("pipeline", "custom", fmt.Sprint("rule", rule)) }

// compileUsers adds a package that holds each rule's violations.
func (b *Book) compileUsers(policies *custom.Policies) (*query.Program, []custom.Rule, error) {
	modules, err := b.sources.withImports(slices.Concat(b.sources.under(root, "api"), b.sources.under(root, "lib", "custom")))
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
	// The interface reads the manifests of the packs that it describes.
	for _, p := range b.Packs {
		if len(b.sources.under(root, "api", p.Package)) == 0 {
			continue
		}
		manifest, err := b.sources.withImports(b.sources.in(root, p.Package))
		if err != nil {
			return nil, nil, err
		}
		maps.Copy(modules, manifest)
	}
	compiler, modules, err := policies.Link(modules)
	if err != nil {
		return nil, nil, err
	}
	if compiler.Compile(modules); compiler.Failed() {
		return nil, nil, custom.Explained("", compiler.Errors)
	}
	return query.NewProgram(compiler, b.builtins, false), rules, ruleErr
}

// usersStageKeys are those of a stage that the policy interface promises.
var usersStageKeys = []string{"name", "needs", "kinds", "keys_of"}

func (p *Pack) readUsersManifest(program *query.Program) error {
	var declared []map[string]json.RawMessage
	if err := p.readDeclaration(program, p.ref("stages"), &declared); err != nil {
		return err
	}
	for _, stage := range declared {
		for _, key := range slices.Sorted(maps.Keys(stage)) {
			if err := suggest.Check("key of a stage", key, usersStageKeys); err != nil {
				return err
			}
		}
	}
	if err := p.readManifest(program); err != nil {
		return err
	}
	for _, s := range p.Stages {
		if err := s.prepareUsers(program); err != nil {
			return err
		}
	}
	for _, rule := range program.Rules(p.ref("stage")) {
		if path := custom.Path(rule.Ref()); len(path) == 5 && path[4] == "facts" && p.stage(path[3]) == nil {
			return fmt.Errorf("the facts at %s would never be published: add stage %s to stages", rule.Location, path[3])
		}
	}
	return nil
}

// prepareUsers asks a user's stage for its facts, and refuses the results that are not promised.
func (s *Stage) prepareUsers(program *query.Program) error {
	p := s.Pack
	refs := s.results()
	for i, name := range ResultNames {
		switch defined := program.Rules(refs[i]); {
		case i == ResultFacts && len(defined) == 0:
			return fmt.Errorf("stage %s gives nothing: define facts in the package statute.%s.stage.%[1]s", s.Name, p.Name)
		case i != ResultFacts && len(defined) > 0:
			return fmt.Errorf("stage %s may give only facts; rename %s at %s", s.Name, name, defined[0].Location)
		}
	}
	if s.KeysOf == "" {
		if err := custom.CheckKinds("stage "+s.Name, s.Kinds); err != nil {
			return err
		}
	} else if !slices.ContainsFunc(s.Needs, func(name string) bool { return s.KeysOf == p.Name+"/"+name }) {
		return fmt.Errorf("stage %s takes the keys of %q, which must be %s/STAGE with a stage that it needs", s.Name, s.KeysOf, p.Name)
	}
	return s.prepare(program, refs)
}

func (p *Pack) addUsersRule(program *query.Program, rule custom.Rule, violations ast.Ref) error {
	s := &Stage{Name: rule.Name, Kinds: Kinds{"*/*"}, Pack: p, Rule: &rule}
	if rule.Kinds != nil {
		s.Kinds = nil
		if err := p.readDeclaration(program, rule.Kinds, &s.Kinds); err != nil {
			return fmt.Errorf("%s: %w", rule.At, err)
		}
		if err := custom.CheckKinds("rule "+rule.ID(), s.Kinds); err != nil {
			return fmt.Errorf("%s: %w", rule.At, err)
		}
	}
	p.Stages = append(p.Stages, s)
	return s.prepare(program, append(make([]ast.Ref, ResultReports), violations))
}
