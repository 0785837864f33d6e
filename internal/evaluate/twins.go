package evaluate

import (
	"reflect"
	"slices"
	"sync"

	"github.com/statute/statute/internal/source/plan"
)

// environments returns those of the plan, each with its twin.
func (e *evaluation) environments() (all []*environment) {
	for _, planned := range e.plan.Environments {
		next := &environment{Environment: planned, firstInput: sync.OnceValues(func() (prepared, error) { return e.prepare(planned) })}
		// The first also holds the findings that belong to none, and each has its own previous objects.
		if len(all) > 1 && e.options.Previous == nil {
			if i := slices.IndexFunc(all[1:], func(other *environment) bool { return areTwins(planned, other.Environment) }); i >= 0 {
				next.twin = all[1+i]
			}
		}
		all = append(all, next)
	}
	return all
}

// evaluateOnce gives an environment the verdicts of an earlier one that has the
// same objects, as most clusters of a fleet do. It evaluates one that has no such twin.
func (e *evaluation) evaluateOnce(next *environment) error {
	if twin := next.twin; twin != nil {
		// What a pack shares may hold the environment's name.
		if shared, err := e.sharedBy(twin); err == nil && len(shared) == 0 {
			report := *twin.report
			report.Violations = slices.Clone(report.Violations)
			next.world, next.report = twin.world, &report
			return nil
		}
	}
	input, err := next.firstInput()
	if err != nil {
		return err
	}
	return e.judge(next, input)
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
