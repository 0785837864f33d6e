package rulebook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/engine/internal/terms"
	"github.com/statute/statute/internal/custom"
)

// Manifest is what the package statute.PACK declares. docs/contributing/packs.md explains each key.
type Manifest struct {
	Stages        []*Stage
	Needs         []string
	Parameters    map[string]json.RawMessage
	Triggers      Kinds
	ClusterScoped Kinds
	Reads         []string
	LiveReads     []string
	Tables        map[string]*Table
}

// Table heads rows of the text report.
type Table struct {
	Title   string   `json:"title"`
	Columns []string `json:"columns"`
}

// Pack is a manifest, and the means to compile the rest.
type Pack struct {
	Manifest
	// Name begins the ids of its rules. Package is its place under data.statute and
	// data.params, which differs for a user's pack whose name a built-in one has too.
	Name, Package string
	// Enabled gives the manifest's `enabled`.
	Enabled *query.Query
	// IsUsers says that it was written for the policy interface.
	IsUsers bool
	// Limit is how long one evaluation may take. A pack that is built in has none.
	Limit time.Duration

	book *Book
	// compiling guards queries, and the compiling of stages.
	compiling sync.Mutex
	// queries are those that belong to no stage, by package.
	queries map[string]*query.Query
}

// Stage is a declaration in a manifest, or a rule of a user's.
type Stage struct {
	Name    string   `json:"name"`
	Needs   []string `json:"needs"`
	Repairs bool     `json:"repairs"`
	Kinds   Kinds    `json:"kinds"`
	NamedIn string   `json:"named_in"`
	KeysOf  string   `json:"keys_of"`
	AtLeast int      `json:"at_least"`
	Must    string   `json:"must"`
	Rare    bool     `json:"rare"`
	Ignores []string `json:"ignores"`
	// Numbered is the round that a manifest of the first release gives, in place of Needs and Repairs.
	Numbered *int `json:"round"`

	Pack *Pack `json:"-"`
	// Round is derived from the needs. It is 0 for a stage that repairs objects.
	Round    int `json:"-"`
	Position int `json:"-"`
	// Rule is nil unless the stage is a rule of a user's.
	Rule *custom.Rule `json:"-"`

	// needed are the stages that it waits for directly.
	needed   []*Stage
	compiled atomic.Pointer[queries]
}

// String is PACK.NAME.
func (s *Stage) String() string { return s.Pack.Name + "." + s.Name }

// Index is where the stage's facts go if they name no index.
func (s *Stage) Index() string { return s.Pack.Name + "/" + s.Name }

// IsPlain reports whether the stage is a plain conftest rule, which sees objects just as they were written.
func (s *Stage) IsPlain() bool { return s.Rule != nil && s.Rule.Kinds == nil }

// Kinds are patterns of the form GROUP/Kind, where * stands for anything but a slash.
type Kinds []string

// Match reports whether any of the patterns matches.
func (patterns Kinds) Match(kind string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, err := path.Match(pattern, kind)
		return err == nil && matched
	})
}

// declarationNames are all the rules of a manifest that the engine reads.
var declarationNames = []string{
	"stages", "needs", "parameters", "triggers", "cluster_scoped", "reads", "live_reads", "tables", "enabled", "recognised",
}

func (p *Pack) readManifest(program *query.Program) (err error) {
	for _, declared := range []struct {
		name string
		into any
	}{
		{"stages", &p.Stages}, {"needs", &p.Needs}, {"parameters", &p.Parameters}, {"triggers", &p.Triggers},
		{"cluster_scoped", &p.ClusterScoped}, {"reads", &p.Reads}, {"live_reads", &p.LiveReads}, {"tables", &p.Tables},
	} {
		if err := p.readDeclaration(program, p.ref(declared.name), declared.into); err != nil {
			return err
		}
	}
	for _, s := range p.Stages {
		if err := p.adopt(s); err != nil {
			return err
		}
	}
	p.Enabled, err = program.Prepare(p.ref("enabled"))
	return err
}

// readDeclaration evaluates a rule that depends on no object. It leaves the target alone if the rule is undefined.
func (p *Pack) readDeclaration(program *query.Program, ref ast.Ref, into any) error {
	q, err := program.Prepare(ref)
	if err != nil {
		return err
	}
	ctx := context.Background()
	if p.Limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, p.Limit)
		defer cancel()
	}
	values, err := q.Run(ctx, query.Constant(p.book.Data), nil)
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("%s ran for longer than %s, and was stopped", ref, p.Limit)
	case err != nil || values[0] == nil:
		return err
	case terms.Decode(values[0].Value, into) != nil:
		return fmt.Errorf("%s cannot be %s", terms.Text(ref[len(ref)-1]), values[0])
	}
	return nil
}

func (p *Pack) adopt(s *Stage) error {
	switch {
	case s == nil || s.Name == "":
		return errors.New("a stage needs a name")
	case p.stage(s.Name) != s:
		return fmt.Errorf("stage %q needs a name of its own", s.Name)
	case (s.KeysOf == "") == (len(s.Kinds) == 0):
		return fmt.Errorf("stage %s needs either kinds or keys_of", s.Name)
	case s.Must != "" && !slices.Contains(ResultNames, s.Must):
		return fmt.Errorf("stage %s must give %q, which is none of %s", s.Name, s.Must, strings.Join(ResultNames, ", "))
	}
	s.Pack, s.Repairs = p, s.Repairs || s.Numbered != nil && *s.Numbered == 0
	return nil
}

// stage returns the one that the manifest declares under a name, or nil.
func (p *Pack) stage(name string) *Stage {
	if i := slices.IndexFunc(p.Stages, func(s *Stage) bool { return s.Name == name && s.Rule == nil }); i >= 0 {
		return p.Stages[i]
	}
	return nil
}

// ref returns a path below the pack's package.
func (p *Pack) ref(path ...string) ast.Ref {
	return dataRef(append([]string{root, p.Package}, path...)...)
}

// RepairsObjects reports whether every other pack relies on this one.
func (p *Pack) RepairsObjects() bool {
	return slices.ContainsFunc(p.Stages, func(s *Stage) bool { return s.Repairs })
}

// WithNeeded returns the pack, and all that it needs directly or through others.
func (p *Pack) WithNeeded() []*Pack {
	all := []*Pack{p}
	for _, name := range p.Needs {
		all = append(all, p.book.Pack(name).WithNeeded()...)
	}
	return all
}
