package schema

import (
	"slices"
	"strings"
	"sync"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiserver/pkg/cel/common"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

var plainCEL = sync.OnceValues(func() (*celgo.Env, error) { return celgo.NewEnv(ext.Strings()) })

// screen quickly passes values in which the server's validator would find nothing. That validator sees the rest.
type screen func(value any) bool

func passesNothing(any) bool { return false }

// newOpenAPIScreen keeps the library's validator for each place in a schema, which the library makes anew for each value.
func newOpenAPIScreen(s spec.Schema) screen {
	properties, items := map[string]func() screen{}, func() screen { return func(any) bool { return true } }
	if s.AdditionalProperties == nil {
		for key, property := range s.Properties {
			properties[key] = sync.OnceValue(func() screen { return newOpenAPIScreen(property) })
		}
		s.Properties = nil
	}
	if s.Items != nil && s.Items.Schema != nil {
		item := *s.Items.Schema
		s.Items, items = nil, sync.OnceValue(func() screen { return newOpenAPIScreen(item) })
	}
	validator := validate.NewSchemaValidator(&s, nil, "", strfmt.Default)
	return func(value any) bool {
		fields, _ := value.(map[string]any)
		for key, field := range fields {
			if property := properties[key]; property != nil && !property()(field) {
				return false
			}
		}
		list, _ := value.([]any)
		return !slices.ContainsFunc(list, func(item any) bool { return !items()(item) }) && validator.Validate(value).IsValid()
	}
}

// newCELScreen is for the CEL rules at one place of a new object. The server's validator spends most of its time counting their
// cost, which this does not, so it is only for rules that are known to be cheap. It passes nothing where one needs more than plain CEL.
func newCELScreen(s *structural.Structural, isResource bool) screen {
	conditions := []string{"true"}
	for _, rule := range s.XValidations {
		if isResource || strings.Contains(rule.Rule, cel.OldScopedVarName) {
			return passesNothing
		}
		conditions = append(conditions, "("+rule.Rule+"\n)")
	}
	env, err := plainCEL()
	if err != nil {
		return passesNothing
	}
	parsed, issues := env.Parse(strings.Join(conditions, " && "))
	if issues.Err() != nil {
		return passesNothing
	}
	program, err := env.Program(parsed, celgo.EvalOptions(celgo.OptOptimize))
	if err != nil {
		return passesNothing
	}
	described := describe(s)
	return func(value any) bool {
		holds, _, _ := program.Eval(map[string]any{cel.ScopedVarName: common.UnstructuredToVal(value, described)})
		return holds == types.True
	}
}

// description keeps the parts of a schema, which the library's own makes anew for each field that a rule reads.
type description struct {
	*model.Structural
	properties map[string]common.Schema
	items      common.Schema
}

func describe(s *structural.Structural) common.Schema {
	d := &description{Structural: &model.Structural{Structural: s}}
	if s.Items != nil {
		d.items = describe(s.Items)
	}
	if s.Properties != nil {
		d.properties = map[string]common.Schema{}
	}
	for key, property := range s.Properties {
		d.properties[key] = describe(&property)
	}
	return d
}

func (d *description) Properties() map[string]common.Schema { return d.properties }

func (d *description) Items() common.Schema { return d.items }
