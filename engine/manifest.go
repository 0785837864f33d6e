package engine

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/custom"
)

// pack is a manifest, and the means to compile the rest.
type pack struct {
	Stages        []*stage                   `json:"stages"`
	Needs         []string                   `json:"needs"`
	Parameters    map[string]json.RawMessage `json:"parameters"`
	Triggers      kindPatterns               `json:"triggers"`
	ClusterScoped kindPatterns               `json:"cluster_scoped"`
	Reads         []string                   `json:"reads"`
	LiveReads     []string                   `json:"live_reads"`
	Tables        map[string]*Table          `json:"tables"`

	name    string
	enabled query
	compile func() (*program, error)
	// limit is how long one evaluation may take. A built-in pack has none.
	limit time.Duration
}

// stage is a declaration in a manifest.
type stage struct {
	Name    string       `json:"name"`
	Needs   []string     `json:"needs"`
	Repairs bool         `json:"repairs"`
	Kinds   kindPatterns `json:"kinds"`
	NamedIn string       `json:"named_in"`
	KeysOf  string       `json:"keys_of"`
	AtLeast int          `json:"at_least"`
	Must    string       `json:"must"`

	// Numbered is the round that a manifest of the first release gives, in place of Needs and Repairs.
	Numbered *int `json:"round"`
	// Round is derived from the needs. It is 0 for a stage that repairs objects.
	Round int `json:"-"`

	pack     *pack
	position int
	// custom is nil unless the stage is a rule of a user's.
	custom *custom.Rule
}

func (s *stage) String() string { return s.pack.name + "." + s.Name }

// kindPatterns are of the form GROUP/Kind, where * stands for anything but a slash.
type kindPatterns []string

func (patterns kindPatterns) match(kind string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, err := path.Match(pattern, kind)
		return err == nil && matched
	})
}

func (e *Engine) readManifests() error {
	files := slices.DeleteFunc(e.book.under(root), func(file *regoFile) bool { return len(file.pkg) != 2 })
	var err error
	if e.manifests, err = e.book.compile(files); err != nil {
		return err
	}
	var names []string
	for _, file := range files {
		names = append(names, file.pkg[1])
	}
	slices.Sort(names)

	var recognisers []ast.Ref
	for _, name := range slices.Compact(names) {
		p, err := e.readManifest(name)
		if err != nil {
			return fmt.Errorf("the manifest of pack %s: %w", name, err)
		}
		e.packs = append(e.packs, p)
		recognisers = append(recognisers, dataRef(root, name, "recognised"))
	}
	e.recognise, err = e.prepare(e.manifests, recognisers...)
	return err
}

func (e *Engine) readManifest(name string) (*pack, error) {
	fields := []string{"stages", "needs", "parameters", "triggers", "cluster_scoped", "reads", "live_reads", "tables"}
	refs := make([]ast.Ref, len(fields))
	for i, field := range fields {
		refs[i] = dataRef(root, name, field)
	}
	declarations, err := e.prepare(e.manifests, refs...)
	if err != nil {
		return nil, err
	}
	values, err := declarations.run(context.Background(), &view{}, nil)
	if err != nil {
		return nil, err
	}
	manifest := ast.NewObject()
	for i, value := range values {
		if value != nil {
			manifest.Insert(ast.StringTerm(fields[i]), value)
		}
	}

	p := &pack{name: name}
	if err := decode(manifest, p); err != nil {
		return nil, err
	}
	if err := p.adoptStages(); err != nil {
		return nil, err
	}
	p.compile = sync.OnceValues(func() (*program, error) { return e.compilePack(p) })
	p.enabled, err = e.prepare(e.manifests, dataRef(root, name, "enabled"))
	return p, err
}

func (p *pack) adoptStages() error {
	if len(p.Stages) == 0 {
		return errors.New("it declares no stages")
	}
	for i, s := range p.Stages {
		s.pack = p
		s.Repairs = s.Repairs || s.Numbered != nil && *s.Numbered == 0
		switch {
		case s.Name == "" || p.stage(s.Name) != p.Stages[i]:
			return fmt.Errorf("stage %q needs a name of its own", s.Name)
		case (s.KeysOf == "") == (len(s.Kinds) == 0):
			return fmt.Errorf("stage %s needs either kinds or keys_of", s.Name)
		case s.Must != "" && !slices.Contains(resultNames, s.Must):
			return fmt.Errorf("stage %s must give %q, which is none of %s", s.Name, s.Must, strings.Join(resultNames, ", "))
		}
	}
	return nil
}

func (p *pack) stage(name string) *stage {
	if i := slices.IndexFunc(p.Stages, func(s *stage) bool { return s.Name == name }); i >= 0 {
		return p.Stages[i]
	}
	return nil
}

func (p *pack) repairsObjects() bool {
	return slices.ContainsFunc(p.Stages, func(s *stage) bool { return s.Repairs })
}

func (p *pack) compileInBackground() {
	// Whoever needs the program gets the same error.
	go func() { _, _ = p.compile() }()
}
