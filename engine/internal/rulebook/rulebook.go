// Package rulebook reads the manifests of packs, derives their rounds, and compiles
// their stages when they are needed. It serves the built-in packs and users' alike.
package rulebook

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	opacache "github.com/open-policy-agent/opa/v1/topdown/cache"

	"github.com/statute/statute/engine/internal/query"
	"github.com/statute/statute/internal/custom"
)

// Book holds the packs. It is safe for concurrent use.
type Book struct {
	// Packs are sorted by name. A user's may have the name of a built-in one, and then follows it.
	Packs []*Pack
	// Stages are in order of round, and each knows its position here.
	Stages []*Stage
	// Recognise gives each built-in pack's `recognised`.
	Recognise *query.Query
	// Data is what a user's data files hold, or nil.
	Data *ast.Term

	sources *sources
	// builtins keeps compiled regular expressions and schemas between queries.
	builtins opacache.InterQueryValueCache
	noCache  bool
}

// Open reads the manifests in a file system, and any users' policies that it carries as a custom.Rulebook.
func Open(files fs.FS) (*Book, error) {
	extras, _ := files.(custom.Rulebook)
	all, err := readSources(files, extras.Vetted)
	if err != nil {
		return nil, err
	}
	caching, err := opacache.ParseCachingConfig([]byte(`{"inter_query_builtin_value_cache": {"max_num_entries": 2000}}`))
	if err != nil {
		return nil, err
	}
	b := &Book{sources: all, builtins: opacache.NewInterQueryValueCache(context.Background(), caching), noCache: extras.NoCache}
	if err := b.addBuiltIn(extras.Own); err != nil {
		return nil, err
	}
	if extras.Own != nil {
		if err := b.addUsers(extras.Own); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(b.Packs, func(a, b *Pack) int { return cmp.Compare(a.Name, b.Name) })
	return b, b.deriveRounds()
}

// Pack returns the pack in the package statute.NAME, or nil.
func (b *Book) Pack(name string) *Pack {
	if i := slices.IndexFunc(b.Packs, func(p *Pack) bool { return p.Package == name }); i >= 0 {
		return b.Packs[i]
	}
	return nil
}

// Names returns those of the packs, sorted.
func (b *Book) Names() []string {
	names := make([]string, len(b.Packs))
	for i, p := range b.Packs {
		names[i] = p.Name
	}
	return slices.Compact(names)
}

// addBuiltIn reads the packs that the files hold. Own, which may be nil, says which of them came from a bundle.
func (b *Book) addBuiltIn(own *custom.Policies) error {
	files := slices.DeleteFunc(b.sources.under(root), func(file *regoFile) bool { return len(file.pkg) != 2 || file.pkg[1] == "lib" })
	var packages []string
	var declarations []ast.Ref
	for _, file := range files {
		packages = append(packages, file.pkg[1])
		for _, name := range declarationNames {
			declarations = append(declarations, dataRef(root, file.pkg[1], name))
		}
	}
	slices.Sort(packages)
	compiler, err := b.sources.compile(files, declarations)
	if err != nil {
		return err
	}
	manifests := query.NewProgram(compiler, b.builtins, false)

	var recognisers []ast.Ref
	for _, pkg := range slices.Compact(packages) {
		p := b.newPack(pkg)
		if own != nil && slices.Contains(own.Replaced, pkg) {
			p.Limit = own.Limit
		}
		if err := p.readManifest(manifests); err != nil {
			return fmt.Errorf("the manifest of pack %s: %w", p.Name, err)
		}
		if len(p.Stages) == 0 {
			return fmt.Errorf("the manifest of pack %s: it declares no stages", p.Name)
		}
		recognisers = append(recognisers, p.ref("recognised"))
	}
	b.Recognise, err = manifests.Prepare(recognisers...)
	return err
}

func (b *Book) newPack(pkg string) *Pack {
	p := &Pack{Name: custom.PackName(pkg), Package: pkg, book: b, queries: map[string]*query.Query{}}
	b.Packs = append(b.Packs, p)
	return p
}
