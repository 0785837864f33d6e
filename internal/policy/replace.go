package policy

import (
	"bytes"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/custom"
	"github.com/statute/statute/policies"
)

// replacements are the packs that sources bring as part of a copy of the rulebook, as Statute's own bundles do.
//
// A bundle may be of an earlier release. So its packs keep the lib that they came with, and
// the other built-in packs keep the one of today, with whatever they import from a replaced
// pack. Both go in one rulebook, in packages below statute.lib that nothing else uses.
type replacements struct {
	// builtIn are the names of the built-in packs.
	builtIn []string
	// packs holds the files of each pack that was brought, with its part of the interface, by its package.
	packs map[string][]parsed
	libs  []parsed
}

func newReplacements() (*replacements, error) {
	manifests, err := fs.Glob(policies.FS, "*/pack.rego")
	r := &replacements{packs: map[string][]parsed{}}
	for _, name := range manifests {
		r.builtIn = append(r.builtIn, path.Dir(name))
	}
	return r, err
}

// take keeps what belongs to a copy of the rulebook, if the source holds one, and returns the rest.
func (r *replacements) take(modules []parsed) []parsed {
	holds := func(pkg ...string) bool {
		return slices.ContainsFunc(modules, func(p parsed) bool { return slices.Equal(p.pkg, pkg) })
	}
	if !holds("pipeline", "rounds") {
		return modules
	}
	renames := []rename{renaming("statute.lib", fmt.Sprint("statute.lib.bundled", len(r.libs)))}
	brought := map[string]string{}
	for _, name := range packsIn(modules) {
		brought[name] = name
		if !holds("pipeline", "schedule") {
			// The first release had no other packs than its own and the user's.
			brought[name] = custom.PackageFor(name, r.builtIn)
			renames = append(renames, renaming("statute."+name, "statute."+brought[name]), renaming("params."+name, "params."+brought[name]))
		}
		r.packs[brought[name]] = nil
	}
	return slices.DeleteFunc(modules, func(p parsed) bool {
		if p.pkg[0] != "statute" || len(p.pkg) == 1 {
			return p.isConftestHost()
		}
		p.content = renamed(p.content, renames)
		switch owner := p.owner(); {
		case brought[owner] != "":
			r.packs[brought[owner]] = append(r.packs[brought[owner]], p)
		case p.pkg[1] == "lib":
			r.libs = append(r.libs, p)
		case p.pkg[1] != "api":
			return false
		}
		return true
	})
}

// owner is the pack that a package below statute belongs to, or that it is the interface of.
func (p parsed) owner() string {
	if p.pkg[1] == "api" && len(p.pkg) > 2 {
		return p.pkg[2]
	}
	return p.pkg[1]
}

// packsIn leaves out those written for the policy interface, whose rules have kinds.
func packsIn(modules []parsed) []string {
	var packs, users []string
	for _, p := range modules {
		switch {
		case p.pkg[0] != "statute":
		case len(p.pkg) == 2 && p.defines("stages"):
			packs = append(packs, p.pkg[1])
		case len(p.pkg) == 4 && p.pkg[2] == "rules" && p.defines("kinds"):
			users = append(users, p.pkg[1])
		}
	}
	return slices.DeleteFunc(packs, func(name string) bool { return slices.Contains(users, name) })
}

func (p parsed) defines(name ast.Var) bool {
	return slices.ContainsFunc(p.module.Rules, func(rule *ast.Rule) bool { return rule.Head.Name == name })
}

// isConftestHost holds for what does the engine's work in pure Rego. Its entry point shares package main with users' policies.
func (p parsed) isConftestHost() bool {
	if p.pkg[0] != custom.PlainPack {
		return p.pkg[0] == "pipeline" || p.pkg[0] == "harness"
	}
	return slices.ContainsFunc(p.module.Imports, func(imported *ast.Import) bool { return imported.Path.String() == "data.pipeline" })
}

// rename changes a dotted path in the text of a rulebook, which always writes its packages so.
type rename struct {
	from *regexp.Regexp
	to   string
}

func renaming(from, to string) rename {
	return rename{regexp.MustCompile(`\b` + regexp.QuoteMeta(from) + `\b`), to}
}

func renamed(text []byte, renames []rename) []byte {
	for _, r := range renames {
		text = r.from.ReplaceAllLiteral(text, []byte(r.to))
	}
	return text
}

func (r *replacements) names() []string { return slices.Sorted(maps.Keys(r.packs)) }

// rulebook returns the built-in one, with the replacements in place.
func (r *replacements) rulebook() (fs.FS, error) {
	if len(r.packs) == 0 {
		return policies.FS, nil
	}
	tree := fstest.MapFS{}
	var aside []rename
	for i, p := range r.libs {
		tree[path.Join("bundle", fmt.Sprint("lib", i), p.path)] = &fstest.MapFile{Data: p.content}
	}
	for name, files := range r.packs {
		aside = append(aside, renaming("statute."+name, "statute.lib.replaced."+name), renaming("statute.api."+name, "statute.lib.replaced.api."+name))
		for _, p := range files {
			if !slices.Equal(p.pkg, suppression) {
				tree[path.Join("bundle", p.path)] = &fstest.MapFile{Data: p.content}
			}
		}
	}
	err := fs.WalkDir(policies.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !isRego(name) || isTest(name) {
			return err
		}
		content, err := fs.ReadFile(policies.FS, name)
		if err != nil {
			return err
		}
		tree[name] = &fstest.MapFile{Data: renamed(content, aside)}
		if stays, err := r.servesTheEngine(name, content); !stays {
			return err
		}
		inPlace := bytes.Replace(tree[name].Data, []byte("package statute.lib.replaced."), []byte("package statute."), 1)
		tree[path.Join("kept", name)] = &fstest.MapFile{Data: inPlace}
		return nil
	})
	return tree, err
}

var suppression = []string{"statute", "input", "suppression"}

// servesTheEngine holds for the files of a replaced input pack that today's engine cannot do
// without: the one that reads annotations, and those that describe what the engine itself reports.
func (r *replacements) servesTheEngine(name string, content []byte) (bool, error) {
	if r.packs["input"] == nil || !strings.HasPrefix(name, "input/") {
		return false, nil
	}
	module, err := ast.ParseModule(name, string(content))
	if err != nil {
		return false, err
	}
	pkg := custom.Path(module.Package.Path)
	isBrought := slices.ContainsFunc(r.packs["input"], func(p parsed) bool { return slices.Equal(p.pkg, pkg) })
	reports := slices.ContainsFunc(module.Rules, func(rule *ast.Rule) bool { return rule.Head.Ref()[0].Equal(ast.VarTerm("report")) })
	return slices.Equal(pkg, suppression) || len(pkg) == 4 && pkg[2] == "rules" && !isBrought && !reports, nil
}
