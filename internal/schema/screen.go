package schema

import (
	"strings"
	"sync"

	celgo "github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/ext"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel/model"
	"k8s.io/apiserver/pkg/cel/common"
)

var plainCEL = sync.OnceValues(func() (*celgo.Env, error) { return celgo.NewEnv(ext.Strings()) })

// screen passes the values of a new object that break none of the rules at one place. The server's validator
// spends most of its time counting their cost, which a screen does not. So it is only for rules that are known to be cheap.
type screen func(value any) bool

func passesNothing(any) bool { return false }

// newScreen passes nothing where a rule needs more than plain CEL, and the server's validator then decides.
func newScreen(s *structural.Structural, isResource bool) screen {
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
