package evaluate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/finding"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/plan"
)

// merge gives one report, which has each resource and each finding once.
func merge(environments []*environment) *engine.Report {
	if len(environments) == 1 {
		return environments[0].report
	}
	merged := *environments[0].report
	merged.Resources, merged.Violations = mergeResources(environments), mergeViolations(environments)
	merged.Summary = engine.Summary{Inventory: merged.Summary.Inventory}
	for _, e := range environments {
		merged.KindsWithoutSchema = slices.Compact(slices.Sorted(slices.Values(slices.Concat(merged.KindsWithoutSchema, e.report.KindsWithoutSchema))))
		merged.Summary.Skipped = max(merged.Summary.Skipped, e.report.Summary.Skipped)
		merged.Summary.Suppressed = max(merged.Summary.Suppressed, e.report.Summary.Suppressed)
		// What is borrowed is inventory too, but not the user's.
		own := 0
		for _, document := range e.Documents {
			if document.Inventory && !document.Borrowed {
				own++
			}
		}
		if slices.ContainsFunc(e.Documents, func(d plan.Document) bool { return d.Borrowed }) {
			merged.Summary.Inventory = min(merged.Summary.Inventory, own)
		}
	}
	merged.Recount()
	return &merged
}

// mergeResources shows each resource as it is in the environment where it fares worst.
func mergeResources(environments []*environment) []engine.Resource {
	chosen, chosenRank := map[string]engine.Resource{}, map[string]int{}
	for _, e := range environments {
		worst := map[source.ID]int{}
		for _, violation := range e.report.Violations {
			ref := idOf(violation.Resource)
			worst[ref] = max(worst[ref], violation.Severity.Rank())
		}
		for _, resource := range e.report.Resources {
			if rank, ok := chosenRank[resource.ID]; !ok || worst[idOf(&resource.Ref)] > rank {
				chosen[resource.ID], chosenRank[resource.ID] = resource, worst[idOf(&resource.Ref)]
			}
		}
	}
	return slices.SortedFunc(maps.Values(chosen), func(a, b engine.Resource) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
	})
}

// mergeViolations keeps the worst version of each finding, and names the
// environments of one that does not hold wherever its resource is.
func mergeViolations(environments []*environment) []engine.Violation {
	type place struct {
		finding.Identity
		path   string
		source engine.Source
	}
	// A rule may give several findings that nothing but their order tells apart.
	type occurrence struct {
		place
		nth int
	}
	violations := []engine.Violation{}
	indexes, foundIn, isIn := map[occurrence]int{}, map[int][]string{}, map[source.ID]int{}
	for _, e := range environments {
		for _, resource := range e.report.Resources {
			isIn[idOf(&resource.Ref)]++
		}
		seen := map[place]int{}
		for _, v := range e.report.Violations {
			at := place{finding.Identify(v), v.Path, v.Source}
			seen[at]++
			i, known := indexes[occurrence{at, seen[at]}]
			if !known {
				i, violations = len(violations), append(violations, v)
				indexes[occurrence{at, seen[at]}] = i
			} else if v.Severity.Rank() > violations[i].Severity.Rank() {
				violations[i] = v
			}
			foundIn[i] = append(foundIn[i], e.Name)
		}
	}
	for i, v := range violations {
		if len(foundIn[i]) < isIn[idOf(v.Resource)] {
			violations[i].Environments = engine.ListOf(foundIn[i]...)
		}
	}
	sortViolations(violations)
	return violations
}

// sortViolations puts the worst first, and then follows the files.
func sortViolations(violations []engine.Violation) {
	slices.SortStableFunc(violations, func(a, b engine.Violation) int {
		return cmp.Or(
			cmp.Compare(b.Severity.Rank(), a.Severity.Rank()),
			cmp.Compare(a.Source.File, b.Source.File),
			cmp.Compare(a.Source.Line, b.Source.Line),
			cmp.Compare(a.Source.Column, b.Source.Column),
		)
	})
}
