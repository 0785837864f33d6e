package evaluate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/parse"
)

// doubts says why some objects may not be what a cluster gets. Its keys are as in "Gateway shop/edge".
type doubts map[string]string

// add lets a later document overrule an earlier one, as the engine does.
func (d doubts) add(document engine.Document, why string, settings engine.Settings) {
	if why == "" && len(d) == 0 {
		return
	}
	// Whether its kind has a namespace is not known here, so it goes by both names.
	ref := engine.Ref{Kind: parse.Text(document.Value, "kind"), Name: parse.Text(document.Value, "metadata", "name")}
	d[ref.String()] = why
	ref.Namespace = cmp.Or(parse.Text(document.Value, "metadata", "namespace"), settings.Namespace, "default")
	d[ref.String()] = why
}

// about goes by a violation's resource, and by those that its message names.
func (d doubts) about(v engine.Violation) string {
	why := ""
	if v.Resource != nil {
		why = d[v.Resource.String()]
	}
	words := strings.Fields(v.Message)
	for i := 1; i < len(words) && why == ""; i++ {
		why = d[words[i-1]+" "+strings.TrimRight(words[i], ",:;")]
	}
	return why
}

// lowerDoubtful makes a warning of each error that may come only from how its files were rendered.
func lowerDoubtful(report *engine.Report, input engine.Input) {
	found := doubts{}
	for _, document := range input.Documents {
		found.add(document, kustomize.Doubt(document), input.Settings)
	}
	if len(found) > 0 {
		lower(report, input.Settings, found.about)
	}
}

// lowerUnplaced does so for an object that no path ties to an environment, if it is sound in one of them.
func lowerUnplaced(environments []*environment, settings engine.Settings) {
	type fault struct {
		resource   engine.Ref
		rule, path string
	}
	faultOf := func(v engine.Violation) fault { return fault{findingOf(v).resource, v.Rule, v.Path} }
	foundIn := map[fault][]*environment{}
	for _, e := range environments {
		for _, v := range e.report.Violations {
			foundIn[faultOf(v)] = slices.Compact(append(foundIn[faultOf(v)], e))
		}
	}
	for _, e := range environments {
		found := doubts{}
		for _, unit := range e.unplaced {
			for _, document := range unit.Documents {
				found.add(document, fmt.Sprintf(unplacedUnit, unit.Name), settings)
			}
		}
		lower(e.report, settings, func(v engine.Violation) string {
			if len(foundIn[faultOf(v)]) == len(environments) {
				return ""
			}
			return found[faultOf(v).resource.String()]
		})
	}
}

const (
	unplacedUnit = "nothing says that %s is applied there; to settle it, name just the paths that are applied together"
	guessedUnit  = "%s was only guessed to go with %s; to settle it, name just the paths that are applied together"
)

func lower(report *engine.Report, settings engine.Settings, doubt func(engine.Violation) string) {
	for i := range report.Violations {
		v := &report.Violations[i]
		if v.Severity != engine.Error || settings.Severities[v.Rule] != "" {
			continue
		}
		if why := doubt(*v); why != "" {
			v.Severity, v.Fix = engine.Warning, strings.TrimPrefix(v.Fix+" (only a warning, since "+why+")", " ")
		}
	}
	sortViolations(report.Violations)
	report.Recount()
}
