package policy

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/statute/statute/internal/custom"
)

// parsed is a Rego file.
type parsed struct {
	file
	module *ast.Module
	// pkg is the package's path below data.
	pkg []string
}

// parse returns the rulebook, with any packs that the sources replace, and what the user wrote.
func (s *Set) parse(withTests bool) (fs.FS, *custom.Policies, error) {
	own := &custom.Policies{Limit: s.timeout}
	book, err := newReplacements()
	faults := []error{err}
	seen := map[string]bool{}
	dataFiles := make([][]file, len(s.sources))
	for i, source := range s.sources {
		var modules []parsed
		for _, f := range source.files {
			if seen[f.name] || !withTests && isTest(f.path) {
				continue
			}
			seen[f.name] = true
			if f.content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), f.content); err != nil {
				faults = append(faults, fmt.Errorf("%s: %w", f.name, err))
			} else if !isRego(f.path) {
				dataFiles[i] = append(dataFiles[i], f)
			} else if module, err := custom.Parse(f.name, string(f.content)); err != nil {
				faults = append(faults, err)
			} else {
				modules = append(modules, parsed{f, module, custom.Path(module.Package.Path)})
			}
		}
		for _, p := range book.take(modules) {
			own.Modules = append(own.Modules, p.module)
		}
	}
	read := referencesIn(own.Modules)
	var placed []file
	for _, files := range dataFiles {
		pushed := slices.DeleteFunc(slices.Clone(files), func(f file) bool { return !f.pushed })
		placed = slices.Concat(placed, rooted(pushed, read), slices.DeleteFunc(files, func(f file) bool { return f.pushed }))
	}
	own.Data, err = dataOf(placed, read)
	if err := errors.Join(append(faults, err)...); err != nil {
		return nil, nil, err
	}
	own.Replaced = book.names()
	own.MakeWayFor(book.builtIn)
	rulebook, err := book.rulebook()
	return rulebook, own, err
}
