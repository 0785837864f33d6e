package evaluate

import (
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
)

// refusals are the rules whose errors mean that an object never reached the cluster.
var refusals = []string{"input/invalid-field", "input/unknown-field", "input/old-api-version"}

// previous returns the objects that those of an environment may be updates of, the most telling last.
func (e *evaluation) previous(environment *plan.Environment) []engine.Document {
	if !e.options.hasFiles() {
		return nil
	}
	previous := e.beforeChange(environment)
	for _, document := range environment.Documents {
		if document.Inventory && !document.Borrowed && !document.Ignored {
			previous = append(previous, document.Document.Document)
		}
	}
	return append(previous, e.live...)
}

// beforeChange returns what an environment held, less what the API server refused: to mend that is to create it.
func (e *evaluation) beforeChange(environment *plan.Environment) []engine.Document {
	before := e.options.Previous
	if before == nil || before.Plan == nil {
		return nil
	}
	i := slices.IndexFunc(before.Environments, func(other *plan.Environment) bool { return other.Name == environment.Name })
	if len(before.Environments) == 1 && len(e.plan.Environments) == 1 {
		i = 0
	} else if i < 0 {
		return nil
	}
	refused := map[engine.Ref]bool{}
	for _, v := range before.Reports[i].Violations {
		if v.Resource != nil && v.Severity == engine.Error && slices.Contains(refusals, v.Rule) {
			refused[*v.Resource] = true
		}
	}
	var accepted []engine.Document
	for _, document := range before.Environments[i].Documents {
		ref := engine.Ref{
			APIVersion: parse.Text(document.Value, "apiVersion"), Kind: parse.Text(document.Value, "kind"),
			Namespace: document.ID.Namespace, Name: document.ID.Name,
		}
		if !document.Inventory && !refused[ref] {
			accepted = append(accepted, document.Document.Document)
		}
	}
	return accepted
}
