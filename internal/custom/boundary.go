package custom

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/suggest"
)

const (
	// root holds every pack, and the interface under api.
	root = "statute"
	// PlainPack is the package of plain conftest policies, and the pack that their rules are reported under.
	PlainPack = "main"
	harness   = "harness"
)

var (
	// hostTrees are the branches of data that a host fills, or whose packages are its own.
	hostTrees = []string{"computed", "facts", "objects", "params", "subject", "pipeline", harness}
	// notPacks would collide with a package of ours, or with a key of data.params.
	notPacks = []string{"api", "lib", PlainPack, "cluster", "complete", "glances", "now", "packs", "severities"}
	// harnessFunctions are those that users' tests are promised.
	harnessFunctions = []string{"fires", "quiet", "violations"}
)

// boundary keeps users' Rego to the promised interface, so that everything behind it is free to change.
type boundary struct {
	// taken are the names under root that are not for users.
	taken []string
	// promised maps each package of the interface to its public rules.
	promised map[string][]string
}

func newBoundary(rulebook map[string]*ast.Module, packs []string) *boundary {
	b := &boundary{taken: slices.Concat(packs, notPacks), promised: map[string][]string{}}
	for _, module := range rulebook {
		switch path := Path(module.Package.Path); {
		case path[0] == harness:
			b.promised[harness] = harnessFunctions
		case len(path) == 3 && path[0] == root && path[1] == "api":
			pkg := strings.Join(path, ".")
			for _, rule := range module.Rules {
				if name := nameOf(rule); !strings.HasPrefix(name, "_") {
					b.promised[pkg] = append(b.promised[pkg], name)
				}
			}
		}
	}
	return b
}

func (b *boundary) check(p *Policies) error {
	var faults []error
	for _, module := range p.Modules {
		if err := b.checkPackage(module.Package); err != nil {
			faults = append(faults, err)
		} else {
			faults = append(faults, b.checkReferences(module)...)
		}
	}
	return errors.Join(faults...)
}

// CheckData returns an error if a key at the top of data is not for users.
func CheckData(key string) error {
	if isHosts(key) || key == root {
		return fmt.Errorf("data.%s belongs to Statute; choose another name", key)
	}
	return nil
}

func isHosts(tree string) bool { return slices.Contains(hostTrees, tree) || tree == "conftest" }

func (b *boundary) checkPackage(pkg *ast.Package) error {
	path := Path(pkg.Path)
	if isHosts(path[0]) || path[0] == root && (len(path) == 1 || slices.Contains(b.taken, path[1])) {
		return faultAt(pkg.Location, "the name %s belongs to Statute; choose another, as in statute.acme.rules[\"my-rule\"]",
			strings.Join(path[:min(2, len(path))], "."))
	}
	return nil
}

func (b *boundary) checkReferences(module *ast.Module) []error {
	var faults []error
	isPlain := slices.Equal(Path(module.Package.Path), []string{PlainPack})
	check := func(ref ast.Ref, at *ast.Location, isImport bool) bool {
		err := b.checkPath(Path(ref), isImport, isPlain)
		if err != nil {
			faults = append(faults, faultAt(at, "%v", err))
		}
		return err == nil
	}

	aliases := map[string]ast.Ref{}
	for _, imported := range module.Imports {
		ref, _ := imported.Path.Value.(ast.Ref)
		if ref.HasPrefix(ast.DefaultRootRef) && check(ref, imported.Location, true) {
			aliases[string(imported.Name())] = ref
		}
	}
	for _, rule := range module.Rules {
		ast.WalkTerms(rule, func(term *ast.Term) bool {
			if ref, ok := term.Value.(ast.Ref); ok {
				if ref.HasPrefix(ast.DefaultRootRef) {
					check(ref, term.Location, false)
				} else if imported, ok := aliases[ref[0].String()]; ok {
					check(imported.Concat(ref[1:]), term.Location, false)
				}
			}
			return false
		})
	}
	return faults
}

// checkPath checks a path below data.
func (b *boundary) checkPath(path []string, isImport, isPlain bool) error {
	switch {
	case len(path) == 0, len(path) == 1 && path[0] == root:
	case path[0] == root && !slices.Contains(b.taken, path[1]), path[0] != root && !slices.Contains(hostTrees, path[0]):
		return nil
	}
	dotted := strings.Join(path, ".")
	for pkg, names := range b.promised {
		below, isBelow := strings.CutPrefix(dotted, pkg+".")
		switch {
		case !isBelow && (dotted != pkg || !isImport):
		case isPlain && pkg != harness:
			return fmt.Errorf("package main sees one object at a time; to use data.%s, move the rule into a pack", pkg)
		case isBelow:
			name, _, _ := strings.Cut(below, ".")
			return suggest.Check("part of data."+pkg, name, slices.Compact(slices.Sorted(slices.Values(names))))
		default:
			return nil
		}
	}
	return fmt.Errorf("%s reaches what is private to Statute; the policy interface is data.%s",
		strings.TrimSuffix("data."+dotted, "."), strings.Join(slices.Sorted(maps.Keys(b.promised)), ", data."))
}
