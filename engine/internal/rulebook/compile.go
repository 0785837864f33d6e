package rulebook

import (
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/engine/internal/terms"
)

// The rules that a stage's package may define, in the order that its query returns them.
const (
	ResultStatus = iota
	ResultReadiness
	ResultFacts
	ResultSupersedes
	ResultResource
	ResultObject
	ResultGlance
	// ResultReports is where the rules' sets of violations begin.
	ResultReports
)

// ResultNames are the names of those rules.
var ResultNames = []string{"status", "readiness", "facts", "supersedes", "resource", "object", "glance"}

// queries each ask for a stage's results and all its rules at once, so that they share OPA's cache of the model.
type queries struct{ plain, withGlance *query.Query }

// Query returns that of a stage which has been compiled.
func (s *Stage) Query(withGlance bool) *query.Query {
	if withGlance {
		return s.compiled.Load().withGlance
	}
	return s.compiled.Load().plain
}

// IsCompiled reports whether the stage has its Query.
func (s *Stage) IsCompiled() bool { return s.compiled.Load() != nil }

// Compile makes some of the pack's stages ready. Compiling is most of a small run, and stages share much of their
// Rego. So if there is any work to do, it takes in the other stages that are likely to follow, given the kinds at hand.
func (p *Pack) Compile(wanted []*Stage, kinds []string) error {
	p.compiling.Lock()
	defer p.compiling.Unlock()
	if !slices.ContainsFunc(wanted, func(s *Stage) bool { return !s.IsCompiled() }) {
		return nil
	}
	stages := slices.DeleteFunc(slices.Clone(p.Stages), func(s *Stage) bool {
		return s.IsCompiled() || !slices.Contains(wanted, s) && !s.isLikely(kinds)
	})
	files := p.filesOf(stages)
	program, err := p.program(files, p.documentsOf(stages, files))
	if err != nil {
		return err
	}
	reports, err := p.reportsByStage(program)
	if err != nil {
		return err
	}
	for _, s := range stages {
		if err := s.prepare(program, append(s.results(), reports[s]...)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Stage) results() []ast.Ref {
	refs := make([]ast.Ref, len(ResultNames))
	for i, name := range ResultNames {
		refs[i] = s.Pack.ref("stage", s.Name, name)
	}
	return refs
}

// documentsOf returns all that some stages are asked for, given their files.
func (p *Pack) documentsOf(stages []*Stage, files []*regoFile) (documents []ast.Ref) {
	for _, s := range stages {
		documents = append(documents, s.results()...)
		for _, file := range files {
			if slices.Contains(file.reportsIn, s.Name) {
				documents = append(documents, dataRef(append(slices.Clip(file.pkg), "report", s.Name)...))
			}
		}
	}
	return documents
}

func (s *Stage) prepare(program *query.Program, refs []ast.Ref) error {
	withGlance, err := program.Prepare(refs...)
	if err == nil {
		s.compiled.Store(&queries{plain: withGlance.Without(ResultGlance), withGlance: withGlance})
	}
	return err
}

// isLikely guesses whether the stage will have subjects. A wrong guess costs only time.
func (s *Stage) isLikely(kinds []string) bool {
	if s.Rare || s.KeysOf == "" && !slices.ContainsFunc(kinds, s.Kinds.Match) {
		return false
	}
	return s.KeysOf == "" && s.NamedIn == "" ||
		slices.ContainsFunc(s.needed, func(other *Stage) bool { return other.Pack == s.Pack && other.isLikely(kinds) })
}

// filesOf returns the manifest, the packages of some stages, and the rules that report in them.
func (p *Pack) filesOf(stages []*Stage) []*regoFile {
	all := p.book.sources
	files := all.in(root, p.Package)
	for _, s := range stages {
		files = append(files, all.under(root, p.Package, "stage", s.Name)...)
	}
	// A rule that names an unknown stage is taken so that it is refused.
	isLeftOut := func(name string) bool { return p.stage(name) != nil && !slices.Contains(stages, p.stage(name)) }
	for _, file := range all.under(root, p.Package, "rules") {
		if slices.ContainsFunc(file.reportsIn, func(name string) bool { return !isLeftOut(name) }) {
			files = append(files, all.under(file.pkg...)...)
		}
	}
	return files
}

// program compiles files of the pack with all that they import. Rego that came from a
// bundle is compiled whole and shares no values, since no test of ours vouches for it.
func (p *Pack) program(files []*regoFile, documents []ast.Ref) (*query.Program, error) {
	isOurs := p.Limit == 0
	if !isOurs {
		files = p.book.sources.under(root, p.Package)
	}
	compiler, err := p.book.sources.compile(files, documents)
	if err != nil {
		return nil, err
	}
	return query.NewProgram(compiler, p.book.builtins, isOurs && !p.book.noCache), nil
}

// reportsByStage finds every report.STAGE of the pack's rules in a program.
func (p *Pack) reportsByStage(program *query.Program) (map[*Stage][]ast.Ref, error) {
	reports := map[*Stage][]ast.Ref{}
	rules := p.ref("rules")
	for _, rule := range program.Rules(rules) {
		head := rule.Head.Ref()
		if len(rule.Module.Package.Path) != len(rules)+1 || !head[0].Equal(ast.VarTerm("report")) {
			continue
		}
		var s *Stage
		if len(head) == 2 {
			s = p.stage(terms.Text(head[1]))
		}
		if s == nil {
			return nil, fmt.Errorf("%s: %s would never run: write report.STAGE, with a stage of pack %s", rule.Location, head, p.Name)
		}
		reports[s] = append(reports[s], rule.Ref())
	}
	for s, refs := range reports {
		slices.SortFunc(refs, func(a, b ast.Ref) int { return a.Compare(b) })
		reports[s] = slices.CompactFunc(refs, func(a, b ast.Ref) bool { return a.Equal(b) })
	}
	return reports, nil
}

// Query returns the query for some rules of a package below the pack's, such as
// question.trace, or nil if there is no such package. A package is always asked for the same rules.
func (p *Pack) Query(pkg []string, rules ...string) (*query.Query, error) {
	p.compiling.Lock()
	defer p.compiling.Unlock()
	name := strings.Join(pkg, ".")
	files := p.book.sources.under(append([]string{root, p.Package}, pkg...)...)
	if p.queries[name] != nil || len(files) == 0 {
		return p.queries[name], nil
	}
	refs := make([]ast.Ref, len(rules))
	for i, rule := range rules {
		refs[i] = p.ref(append(slices.Clip(pkg), rule)...)
	}
	program, err := p.program(append(files, p.filesOf(nil)...), refs)
	if err != nil {
		return nil, err
	}
	p.queries[name], err = program.Prepare(refs...)
	return p.queries[name], err
}
