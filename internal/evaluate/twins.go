package evaluate

import (
	"reflect"
	"slices"

	"github.com/statute/statute/internal/source/plan"
)

// evaluateOnce gives an environment the verdicts of an earlier one that has the
// same objects, as most clusters of a fleet do. It evaluates one that has no such twin.
func (e *evaluation) evaluateOnce(next *environment, earlier []*environment) error {
	// The first also holds the findings that belong to none, and each has its own previous objects.
	if len(earlier) < 2 || e.options.Previous != nil {
		return e.evaluate(next)
	}
	i := slices.IndexFunc(earlier[1:], func(other *environment) bool { return areTwins(next.Environment, other.Environment) })
	if i < 0 {
		return e.evaluate(next)
	}
	twin := earlier[1+i]
	// What a pack shares may hold the environment's name.
	if shared, err := e.sharedBy(twin); err != nil || len(shared) > 0 {
		return e.evaluate(next)
	}
	report := *twin.report
	report.Violations = slices.Clone(report.Violations)
	next.world, next.report = twin.world, &report
	return nil
}

func areTwins(a, b *plan.Environment) bool {
	return a.Whole == b.Whole && slices.EqualFunc(a.Documents, b.Documents, isSameDocument) &&
		reflect.DeepEqual(a.Notices, b.Notices) && reflect.DeepEqual(a.Facts, b.Facts)
}

func isSameDocument(a, b plan.Document) bool {
	if a.Value.Compare(b.Value) != 0 {
		return false
	}
	// Equal objects from one file are at the same lines.
	a.Value, a.Locator, b.Value, b.Locator = nil, nil, nil, nil
	return reflect.DeepEqual(a, b)
}
