package schema

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/statute/statute/engine"
)

// ruleNode holds the CEL rules at one place of a schema, and leads to those below it. The server compiles
// all of a CRD's rules at once. An object reaches few of them, so here each place is compiled on first use.
type ruleNode struct {
	structure  *structural.Structural
	rules      apiextensionsv1.ValidationRules
	isResource bool
	// all is nil if the place has no rule. each has the same rules one by one, to tell which of them failed.
	all  func() *cel.Validator
	each func() []compiledRule
	// screen is nil unless the rules are known to be cheap.
	screen func() screen

	properties    map[string]*ruleNode
	items, values *ruleNode
	// mentionsOldSelf is true if a rule here or below may compare with the earlier version.
	mentionsOldSelf bool
}

type compiledRule struct {
	apiextensionsv1.ValidationRule
	validator   *cel.Validator
	usesOldSelf bool
}

// takeRules moves the rules out of a schema.
func takeRules(s *structural.Structural, isResource bool) *ruleNode {
	n := &ruleNode{structure: s, properties: map[string]*ruleNode{}}
	below := func(child *structural.Structural) *ruleNode {
		if child == nil {
			return nil
		}
		node := takeRules(child, child.XEmbeddedResource)
		if node.all == nil && node.items == nil && node.values == nil && len(node.properties) == 0 {
			return nil
		}
		n.mentionsOldSelf = n.mentionsOldSelf || node.mentionsOldSelf
		return node
	}
	for key, property := range s.Properties {
		if node := below(&property); node != nil {
			n.properties[key], s.Properties[key] = node, property
		}
	}
	n.items = below(s.Items)
	if s.AdditionalProperties != nil {
		n.values = below(s.AdditionalProperties.Structural)
	}
	if rules := s.XValidations; len(rules) > 0 {
		s.XValidations, n.rules, n.isResource = nil, rules, isResource
		n.all = sync.OnceValue(func() *cel.Validator {
			return cel.NewValidator(withRules(*s, rules...), isResource, celconfig.PerCallLimit)
		})
		n.each = sync.OnceValue(func() []compiledRule { return compileEach(*s, isResource, rules) })
		for _, rule := range rules {
			n.mentionsOldSelf = n.mentionsOldSelf || strings.Contains(rule.Rule, cel.OldScopedVarName)
		}
	}
	return n
}

// addScreens is for a schema whose rules are known to be cheap.
func (n *ruleNode) addScreens() {
	if n == nil {
		return
	}
	n.screen = sync.OnceValue(func() screen { return newCELScreen(withRules(*n.structure, n.rules...), n.isResource) })
	n.items.addScreens()
	n.values.addScreens()
	for _, property := range n.properties {
		property.addScreens()
	}
}

func withRules(s structural.Structural, rules ...apiextensionsv1.ValidationRule) *structural.Structural {
	s.XValidations = rules
	return &s
}

// compileEach leaves out a rule that does not compile, as one for a newer server may not: that is no fault of the object.
func compileEach(s structural.Structural, isResource bool, rules []apiextensionsv1.ValidationRule) []compiledRule {
	environments := environment.MustBaseEnvSet(environment.DefaultCompatibilityVersion())
	results, _ := cel.Compile(withRules(s, rules...), model.SchemaDeclType(&s, isResource), celconfig.PerCallLimit, environments, cel.StoredExpressionsEnvLoader())
	var compiled []compiledRule
	for i, result := range results {
		if result.Error == nil {
			validator := cel.NewValidator(withRules(s, rules[i]), isResource, celconfig.PerCallLimit)
			compiled = append(compiled, compiledRule{rules[i], validator, result.UsesOldSelf})
		}
	}
	return compiled
}

// broken returns the rules that an object breaks. previous is nil for a new one.
func (n *ruleNode) broken(ctx context.Context, fields, previous map[string]any) []fault {
	walk := ruleWalk{budget: celconfig.RuntimeCELCostBudget}
	var both *common.CorrelatedObject
	if previous != nil {
		both = common.NewCorrelatedObject(fields, previous, &model.Structural{Structural: n.structure})
	}
	walk.visit(ctx, n, engine.Path{}, fields, both)
	return walk.faults
}

type ruleWalk struct {
	// budget is what the server would still spend on the object.
	budget int64
	faults []fault
}

// visit takes the value paired with its earlier version, or nil if it has none.
func (w *ruleWalk) visit(ctx context.Context, n *ruleNode, path engine.Path, value any, both *common.CorrelatedObject) {
	if n == nil || value == nil || w.budget < 0 || len(w.faults) >= maxFaults {
		return
	}
	if n.all != nil && (n.screen == nil || !n.screen()(value)) {
		w.evaluate(ctx, n, path, value, both)
	}
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			child, isProperty := n.properties[key]
			if !isProperty {
				child = n.values
			}
			w.visit(ctx, child, append(path, key), value[key], both.Key(key))
		}
	case []any:
		for i, item := range value {
			w.visit(ctx, n.items, append(path, i), item, both.Index(i))
		}
	}
}

func (w *ruleWalk) evaluate(ctx context.Context, n *ruleNode, path engine.Path, value any, both *common.CorrelatedObject) {
	var old any
	if both != nil {
		old = both.OldValue
	}
	budget := w.budget
	var errs field.ErrorList
	if errs, w.budget = n.all().Validate(ctx, nil, nil, value, old, budget); len(errs) == 0 {
		return
	}
	for _, rule := range n.each() {
		errs, budget = rule.validator.Validate(ctx, nil, nil, value, old, budget)
		for _, err := range errs {
			f := fault{Problem: brokenRule, Path: slices.Clone(path), DependsOn: slices.Clone(path), usesOldSelf: rule.usesOldSelf}
			if rule.usesOldSelf && old != nil {
				f.Problem = refusedChange
			}
			if rule.FieldPath != "" && err.Field != (*field.Path)(nil).String() {
				f.Path = append(f.Path, pathIn(value, err.Field)...)
			}
			switch {
			case rule.MessageExpression != "" && err.Detail != "":
				f.Said = err.Detail
			case rule.Message != "":
				f.Said = strings.TrimSpace(rule.Message)
			default:
				f.Expression = strings.Join(strings.Fields(rule.Rule), " ")
			}
			w.faults = append(w.faults, f)
		}
		if budget < 0 {
			return
		}
	}
}
