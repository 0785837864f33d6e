package rulebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/custom"
)

// Rule is what the METADATA of a rule says.
type Rule struct {
	ID, Severity, Title, Description string
	Kinds                            []string
	Curable, Live, Prechecked        bool
}

// Rules returns every pack's rules, sorted by id. Where a user's has the id of a built-in one, it returns the user's.
func (b *Book) Rules() ([]Rule, error) {
	var rules []Rule
	for _, p := range slices.Backward(b.Packs) {
		for _, s := range p.Stages {
			if s.Rule != nil {
				rules = append(rules, s.describeUsersRule())
			}
		}
		for _, file := range b.sources.under(root, p.Package, "rules") {
			rule, err := file.describeRule()
			if err != nil {
				return nil, err
			}
			rules = append(rules, rule)
		}
	}
	slices.SortStableFunc(rules, func(a, b Rule) int { return cmp.Compare(a.ID, b.ID) })
	return slices.CompactFunc(rules, func(a, b Rule) bool { return a.ID == b.ID }), nil
}

// Rule returns a built-in rule.
func (b *Book) Rule(id string) (Rule, error) {
	pack, name, _ := strings.Cut(id, "/")
	files := b.sources.under(root, pack, "rules", name)
	if len(files) == 0 {
		return Rule{}, fmt.Errorf("the rulebook has no rule %s", id)
	}
	return files[0].describeRule()
}

func (f *regoFile) describeRule() (Rule, error) {
	module, err := f.parse()
	if err != nil {
		return Rule{}, err
	}
	rule := Rule{ID: custom.PackName(f.pkg[1]) + "/" + f.pkg[len(f.pkg)-1]}
	for _, metadata := range module.Annotations {
		if metadata.Scope != "package" {
			continue
		}
		rule.annotate(metadata)
		rule.Severity, _ = metadata.Custom["severity"].(string)
		kinds, _ := metadata.Custom["kinds"].([]any)
		for _, kind := range kinds {
			rule.Kinds = append(rule.Kinds, fmt.Sprint(kind))
		}
	}
	if rule.Title == "" || !slices.Contains([]string{"error", "warning", "info"}, rule.Severity) {
		return Rule{}, fmt.Errorf("%s: the METADATA of a rule needs a title, and a custom.severity of error, warning or info", module.Package.Location)
	}
	return rule, nil
}

func (s *Stage) describeUsersRule() Rule {
	rule := Rule{ID: s.Rule.ID(), Severity: s.Rule.Severity, Kinds: s.Kinds}
	rule.annotate(s.Rule.Metadata)
	rule.Title = cmp.Or(rule.Title, fmt.Sprintf("The rule at %s", s.Rule.At))
	return rule
}

func (r *Rule) annotate(metadata *ast.Annotations) {
	r.Title, r.Description = metadata.Title, strings.TrimSpace(metadata.Description)
	r.Curable, r.Live = metadata.Custom["curable"] == true, metadata.Custom["live"] == true
	r.Prechecked = metadata.Custom["prechecked"] == true
}
