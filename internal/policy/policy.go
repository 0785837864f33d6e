// Package policy fetches users' policies from folders, bundles and registries, and builds an engine that runs them.
package policy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/custom"
	"github.com/statute/statute/policies"
)

// What Options mean where they are zero.
const (
	DefaultAlgorithm = "RS256"
	DefaultTimeout   = 5 * time.Second
)

// Options say where policies come from. The zero value gives the built-in packs alone.
type Options struct {
	// Sources are folders, Rego files, bundles, and references that begin with oci://.
	Sources []string
	// Key is the file of a public key. With one, every source must be signed by it.
	Key, Algorithm string
	// Timeout is how long one rule may take over one object.
	Timeout time.Duration
	// NoCache has every built-in rule evaluated afresh for each object.
	NoCache bool
}

// Set is what the sources held at one moment.
type Set struct {
	sources []source
	timeout time.Duration
	noCache bool
}

type source struct {
	name  string
	files []file
}

type file struct {
	// path has slashes and counts from the top of its source; name is for people.
	path, name string
	content    []byte
	// pushed says that the path may begin with folders above the top, as in `conftest push -p a/b`.
	pushed bool
}

// Load reads the sources afresh and checks their signatures. It compiles nothing,
// so a server can call it now and then, and build a new Engine only if the Digest has changed.
func Load(ctx context.Context, opts Options) (*Set, error) {
	if opts.Timeout < 0 {
		return nil, fmt.Errorf("the time limit for policies cannot be %s", opts.Timeout)
	}
	verifier, err := newVerifier(opts.Key, cmp.Or(opts.Algorithm, DefaultAlgorithm))
	if err != nil {
		return nil, err
	}
	set := &Set{timeout: cmp.Or(opts.Timeout, DefaultTimeout), noCache: opts.NoCache}
	var faults []error
	for _, name := range opts.Sources {
		files, err := fetch(ctx, name, verifier)
		if err == nil && !slices.ContainsFunc(files, func(f file) bool { return isRego(f.path) || isData(f.path) }) {
			err = errors.New("it holds no Rego file")
		}
		if err != nil {
			faults = append(faults, fmt.Errorf("policy %s: %w", name, err))
		}
		set.sources = append(set.sources, source{name, files})
	}
	if len(faults) > 0 {
		return nil, errors.Join(faults...)
	}
	return set, nil
}

func fetch(ctx context.Context, name string, v verifier) ([]file, error) {
	if reference, isRemote := strings.CutPrefix(name, "oci://"); isRemote {
		return pull(ctx, reference, v)
	}
	return readLocal(name, v)
}

// Digest changes when a file's name or content does.
func (s *Set) Digest() string {
	hash := sha256.New()
	for _, source := range s.sources {
		for _, f := range source.files {
			fmt.Fprintf(hash, "%q %d\n%s", f.name, len(f.content), f.content)
		}
	}
	return fmt.Sprintf("sha256:%x", hash.Sum(nil))
}

// Engine compiles the policies beside the built-in packs. Its error names file and line.
func (s *Set) Engine() (*engine.Engine, error) {
	if len(s.sources) == 0 {
		return engine.New(custom.Rulebook{FS: policies.FS, NoCache: s.noCache, Vetted: !s.noCache})
	}
	eng, own, err := s.compile()
	if err != nil {
		return nil, err
	}
	if rules, _ := own.Rules(); len(rules) == 0 && len(own.Replaced) == 0 {
		return nil, fmt.Errorf(`policy %s: no rule would run: a rule is a package statute.PACK.rules["NAME"], or deny, violation or warn in package main`,
			s.sources[0].name)
	}
	return eng, nil
}

func (s *Set) compile() (*engine.Engine, *custom.Policies, error) {
	rulebook, own, err := s.parse(false)
	if err != nil {
		return nil, nil, err
	}
	eng, err := engine.New(custom.Rulebook{FS: rulebook, Own: own, NoCache: s.noCache, Vetted: !s.noCache && len(own.Replaced) == 0})
	if err != nil {
		return nil, nil, err
	}
	var replaced []string
	for _, pkg := range own.Replaced {
		replaced = append(replaced, custom.PackName(pkg))
	}
	return eng, own, eng.Compile(context.Background(), replaced)
}

// RuleIDs returns those of an engine's rules, sorted.
func RuleIDs(eng *engine.Engine) ([]string, error) {
	rules, err := eng.Rules()
	ids := make([]string, len(rules))
	for i, rule := range rules {
		ids[i] = rule.ID
	}
	return ids, err
}
