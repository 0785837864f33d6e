package evaluate

import (
	"cmp"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/finding"
	"github.com/statute/statute/internal/source"
)

// verifyUnplaced deals with objects that are in several environments only for want of a sign.
// If one is sound somewhere, it may belong there alone. So where it is in error, it is
// evaluated again with an origin that says so, and lesser findings about it are left out.
func (e *evaluation) verifyUnplaced(environments []*environment) error {
	isIn, foundIn := map[source.ID]int{}, map[finding.Identity]int{}
	for _, environment := range environments {
		for id := range environment.unplaced() {
			isIn[id]++
		}
		found := map[finding.Identity]bool{}
		for _, v := range environment.report.Violations {
			found[finding.Identify(v)] = true
		}
		for identity := range found {
			foundIn[identity]++
		}
	}
	for _, environment := range environments {
		unplaced := environment.unplaced()
		isLocal := func(v engine.Violation) bool {
			_, isUnplaced := unplaced[idOf(v.Resource)]
			return isUnplaced && foundIn[finding.Identify(v)] < isIn[idOf(v.Resource)]
		}
		wasError := map[finding.Identity]bool{}
		for _, v := range environment.report.Violations {
			if v.Severity == engine.Error && isLocal(v) {
				document := &environment.Documents[unplaced[idOf(v.Resource)]]
				document.Origin.Inexact, wasError[finding.Identify(v)] = cmp.Or(document.Origin.Inexact, document.Unplaced), true
			}
		}
		if len(wasError) > 0 {
			if err := e.evaluate(environment); err != nil {
				return err
			}
		}
		environment.report.Violations = slices.DeleteFunc(environment.report.Violations, func(v engine.Violation) bool {
			return isLocal(v) && !wasError[finding.Identify(v)]
		})
	}
	return nil
}

// unplaced maps the ids of its unplaced objects to their indexes.
func (e *environment) unplaced() map[source.ID]int {
	indexes := map[source.ID]int{}
	for i, document := range e.Documents {
		if document.Unplaced != "" {
			indexes[document.ID] = i
		}
	}
	return indexes
}

func idOf(ref *engine.Ref) source.ID {
	if ref == nil {
		return source.ID{}
	}
	return source.ID{Kind: source.KindOf(ref.APIVersion, ref.Kind), Namespace: ref.Namespace, Name: ref.Name}
}
