package custom

import (
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// ownPrefix sets a user's pack apart from a built-in one of the same name. No rule id can hold an underscore.
// policies/lib/own.rego has it too.
const ownPrefix = "own_"

// firstPacks were built in before any user could choose a name, so theirs are refused.
var firstPacks = []string{"bmc", "fleet", "gateway", "input", "mesh", "readiness"}

// PackName returns what users call the pack in the package statute.PKG. It does the same for a rule's id.
func PackName(pkg string) string { return strings.TrimPrefix(pkg, ownPrefix) }

// PackageFor returns the package under data.statute for a user's pack, given the names of the built-in ones.
func PackageFor(name string, builtIn []string) string {
	if slices.Contains(builtIn, name) && !slices.Contains(firstPacks, name) {
		return ownPrefix + name
	}
	return name
}

// MakeWayFor moves each of the user's packs whose name a built-in one has taken, so that both work.
// The boundary refuses a reference to data.statute that names no pack, so none can be missed.
func (p *Policies) MakeWayFor(builtIn []string) {
	p.builtIn = builtIn
	moved := map[string]string{}
	for _, module := range p.Modules {
		if path := Path(module.Package.Path); len(path) > 1 && path[0] == root {
			moved[path[1]] = PackageFor(path[1], builtIn)
		}
	}
	move := func(ref ast.Ref) bool {
		if path := Path(ref); ref.HasPrefix(ast.DefaultRootRef) && len(path) > 1 && path[0] == root && moved[path[1]] != "" {
			ref[2] = ast.StringTerm(moved[path[1]]).SetLocation(ref[2].Location)
		}
		return false
	}
	for _, module := range p.Modules {
		for _, imported := range module.Imports {
			if ref, _ := imported.Path.Value.(ast.Ref); len(ref) == 3 && ref.HasPrefix(ast.DefaultRootRef) {
				// The last step may be about to change.
				imported.Alias = imported.Name()
			}
		}
		move(module.Package.Path)
		ast.WalkRefs(module, move)
	}
}
