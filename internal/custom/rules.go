package custom

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Rule is one rule of a user's.
type Rule struct {
	// Package is the pack's place under data.statute. The rule's id is its PackName, a slash and Name.
	Package, Name string
	// Severity is the worst that it can give.
	Severity string
	At       *ast.Location
	// Metadata is empty if none was written.
	Metadata *ast.Annotations
	// Kinds leads to the kinds that it checks. It is nil for a plain conftest rule, which checks all.
	Kinds ast.Ref
	// Violations is a Rego expression, which needs the package statute.lib.custom.
	Violations string
}

// manifestKeys are all that the package of a user's pack may define.
var manifestKeys = []string{"parameters", "cluster_scoped", "needs", "stages"}

// Rules returns the rules, sorted by id, or what would keep one from running.
func (p *Policies) Rules() ([]Rule, error) {
	packages := map[string][]*ast.Module{}
	for _, module := range p.Modules {
		name := module.Package.Path.String()
		packages[name] = append(packages[name], module)
	}
	var rules []Rule
	var faults []error
	for _, name := range slices.Sorted(maps.Keys(packages)) {
		found, err := rulesIn(packages[name])
		rules, faults = append(rules, found...), append(faults, err)
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return strings.Compare(a.ID(), b.ID()) })
	return rules, cmp.Or(errors.Join(faults...), p.checkPacksHave(rules))
}

func (p *Policies) checkPacksHave(rules []Rule) error {
	for _, module := range p.Modules {
		path := Path(module.Package.Path)
		isManifest := len(path) == 2 && path[0] == root && !strings.HasSuffix(path[1], "_test")
		if isManifest && !slices.ContainsFunc(rules, func(rule Rule) bool { return rule.Package == path[1] }) {
			return faultAt(module.Package.Location, "pack %s has no rule, so what it declares would have no effect", PackName(path[1]))
		}
	}
	return nil
}

// ID is PACK/kebab-case.
func (r Rule) ID() string { return PackName(r.Package) + "/" + r.Name }

// rulesIn reads the modules of one package.
func rulesIn(modules []*ast.Module) ([]Rule, error) {
	var definitions []*ast.Rule
	for _, module := range modules {
		definitions = append(definitions, module.Rules...)
	}
	switch path := Path(modules[0].Package.Path); {
	case slices.Equal(path, []string{PlainPack}):
		return plainRules(definitions)
	case path[0] != root, strings.HasSuffix(path[len(path)-1], "_test"):
		return nil, nil
	case len(path) == 2:
		return nil, checkManifest(definitions)
	case len(path) == 4 && path[2] == "rules":
		rule, err := packRule(modules, definitions)
		return []Rule{rule}, err
	}
	for _, definition := range definitions {
		if name := nameOf(definition); name == "deny" || name == "warn" {
			return nil, faultAt(definition.Location, "%s would never run: a rule's package is statute.PACK.rules[\"NAME\"]", name)
		}
	}
	return nil, nil
}

func checkManifest(definitions []*ast.Rule) error {
	for _, definition := range definitions {
		if name := nameOf(definition); !slices.Contains(manifestKeys, name) && !strings.HasPrefix(name, "_") {
			return faultAt(definition.Location, "%s is out of place: a pack's own package holds only %s, and a rule's is statute.PACK.rules[\"NAME\"]",
				name, strings.Join(manifestKeys, ", "))
		}
	}
	return nil
}

func packRule(modules []*ast.Module, definitions []*ast.Rule) (Rule, error) {
	pkg := modules[0].Package
	path := Path(pkg.Path)
	rule := Rule{
		Package: path[1], Name: path[3], At: pkg.Location, Metadata: &ast.Annotations{},
		Violations: fmt.Sprintf("data.statute.lib.custom.violations(%q, %q)", path[1], path[3]),
	}
	for _, module := range modules {
		if i := slices.IndexFunc(module.Annotations, func(a *ast.Annotations) bool { return a.Scope == "package" }); i >= 0 {
			rule.Metadata = module.Annotations[i]
		}
	}
	for _, definition := range definitions {
		switch name := nameOf(definition); {
		case name == "kinds":
			rule.Kinds = pkg.Path.Append(ast.StringTerm(name))
		case severityOf(name) == "":
		case name != "deny" && name != "warn", definition.Head.RuleKind() != ast.MultiValue, len(definition.Head.Ref()) > 1:
			return rule, faultAt(definition.Location, "%s would never report: write `deny contains RESULT if` or `warn contains RESULT if`", name)
		case rule.Severity != "error":
			rule.Severity = severityOf(name)
		}
	}
	switch {
	case !isKebabCase(PackName(rule.Package)) || !isKebabCase(rule.Name):
		return rule, faultAt(pkg.Location, "%s is no rule id: use small letters, digits and hyphens, as in statute.acme.rules[\"my-rule\"]", rule.ID())
	case rule.Severity == "":
		return rule, faultAt(pkg.Location, "rule %s has neither deny nor warn", rule.ID())
	case rule.Kinds == nil:
		return rule, faultAt(pkg.Location, "rule %s does not say what it checks: add a line such as `kinds := [\"apps/Deployment\"]`", rule.ID())
	}
	return rule, nil
}

func isKebabCase(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}

// severityOf is empty for a name that conftest would not query.
func severityOf(name string) string {
	words := strings.Split(name, "_")
	if slices.Contains(words, "") {
		return ""
	}
	return map[string]string{"deny": "error", "violation": "error", "warn": "warning"}[words[0]]
}

func plainRules(definitions []*ast.Rule) ([]Rule, error) {
	var rules []Rule
	// written holds, for each of the rules, the name that it has in Rego.
	var written []string
	for _, definition := range definitions {
		name, head := nameOf(definition), definition.Head
		switch {
		case severityOf(name) == "" || len(head.Args) > 0 || slices.Contains(written, name):
			continue
		case len(head.Ref()) > 1 && head.RuleKind() == ast.SingleValue && head.Value.Equal(ast.BooleanTerm(true)):
			return nil, faultAt(definition.Location, "%s would never report: write `%[1]s contains RESULT if`", name)
		}
		rule := Rule{
			Package: PlainPack, Name: strings.ToLower(strings.ReplaceAll(name, "_", "-")),
			Severity: severityOf(name), At: definition.Location, Metadata: &ast.Annotations{},
		}
		if i := slices.IndexFunc(rules, func(other Rule) bool { return other.Name == rule.Name }); i >= 0 {
			return nil, faultAt(definition.Location, "%s and %s would both be reported as %s; rename one", written[i], name, rule.ID())
		}
		if len(definition.Annotations) > 0 {
			rule.Metadata = definition.Annotations[0]
		}
		_, suffix, _ := strings.Cut(name, "_")
		rule.Violations = fmt.Sprintf(
			`data.statute.lib.custom.plain({"id": %q, "severity": %q, "suffix": %q}, [x | x := data.main.%s], [x | x := data.main.exception])`,
			rule.ID(), rule.Severity, suffix, name)
		rules, written = append(rules, rule), append(written, name)
	}
	return rules, nil
}

// NamedKinds returns each GROUP/Kind that the policies spell out, which is what they may look up.
func (p *Policies) NamedKinds() []string {
	isKind := regexp.MustCompile(`^[a-z0-9.-]*/[A-Z][A-Za-z0-9]*$`)
	var kinds []string
	for _, module := range p.Modules {
		ast.WalkTerms(module, func(term *ast.Term) bool {
			if text, ok := term.Value.(ast.String); ok && isKind.MatchString(string(text)) {
				kinds = append(kinds, string(text))
			}
			return false
		})
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}

// CheckKinds returns an error unless each is a GROUP/Kind that could match an object. The owner is a rule or a stage.
func CheckKinds(owner string, kinds []string) error {
	if len(kinds) == 0 {
		return fmt.Errorf("the kinds of %s must be a list of strings, such as [\"apps/Deployment\"]", owner)
	}
	isPattern, isVersion := regexp.MustCompile(`^[a-z0-9.*-]*/[A-Z*][A-Za-z0-9*]*$`), regexp.MustCompile(`^v\d+\w*/`)
	for _, kind := range kinds {
		if !isPattern.MatchString(kind) || isVersion.MatchString(kind) {
			return fmt.Errorf("%s checks %q, but a kind is written GROUP/Kind with no version, as in apps/Deployment or /Service", owner, kind)
		}
	}
	return nil
}

// ManifestAt returns the place of the package statute.PKG, or nil if there is none.
func (p *Policies) ManifestAt(pkg string) *ast.Location {
	for _, module := range p.Modules {
		if slices.Equal(Path(module.Package.Path), []string{root, pkg}) {
			return module.Package.Location
		}
	}
	return nil
}
