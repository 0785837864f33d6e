// Package diff compares two reports.
package diff

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/finding"
)

// Diff is what a change does. Its JSON is the output of `statute diff -o json`.
type Diff struct {
	APIVersion string             `json:"apiVersion"`
	Kind       string             `json:"kind"`
	Introduced []engine.Violation `json:"introduced"`
	Fixed      []engine.Violation `json:"fixed"`
	Changed    []Change           `json:"changed"`
	// Unchanged counts the violations that both reports have.
	Unchanged int `json:"unchanged"`
}

// Change is a resource whose computed status differs. Before is null for one
// that is new, and After for one that is gone.
type Change struct {
	Resource engine.Ref      `json:"resource"`
	Source   engine.Source   `json:"source,omitzero"`
	Before   json.RawMessage `json:"before"`
	After    json.RawMessage `json:"after"`
	// Fields says in few words what differs, for a resource that is in both reports.
	Fields []Field `json:"fields,omitempty"`
}

// Compare finds what differs in meaning. Files, lines and the order of lists do not count.
func Compare(before, after *engine.Report) *Diff {
	d := &Diff{APIVersion: after.APIVersion, Kind: "Diff"}
	d.Fixed, d.Introduced = unpaired(before.Violations, after.Violations, exactly)
	d.Fixed, d.Introduced = unlike(d.Fixed, d.Introduced)
	d.Unchanged = len(after.Violations) - len(d.Introduced)
	d.Changed = changes(before.Resources, after.Resources)
	return d
}

// exactly pairs off violations that have not moved, so that of two alike the new one is blamed.
func exactly(v engine.Violation) [4]string {
	resource := v.Source.File
	if v.Resource != nil {
		resource = v.Resource.APIVersion + v.Resource.String()
	}
	return [4]string{v.Rule + string(v.Severity), resource, v.Path, v.Key + strings.Join(v.Environments.Items(), ",")}
}

// unlike pairs off violations that are alike, and returns what is left of each list.
func unlike(before, after []engine.Violation) (fixed, introduced []engine.Violation) {
	var known finding.Index
	for _, v := range before {
		known.Add(finding.Identify(v), finding.ExtentOf(v))
	}
	paired := make([]bool, len(before))
	introduced = slices.DeleteFunc(after, func(v engine.Violation) bool {
		i, ok := known.Take(finding.Identify(v), finding.ExtentOf(v))
		if ok {
			paired[i] = true
		}
		return ok
	})
	return except(before, paired), introduced
}

func except[T any](items []T, leftOut []bool) []T {
	kept := []T{}
	for i, item := range items {
		if !leftOut[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// unpaired pairs off items with equal keys, and returns what is left of each list.
func unpaired[T any, K comparable](before, after []T, key func(T) K) (onlyBefore, onlyAfter []T) {
	waiting := map[K][]int{}
	for i, item := range before {
		k := key(item)
		waiting[k] = append(waiting[k], i)
	}
	paired := make([]bool, len(before))
	onlyAfter = []T{}
	for _, item := range after {
		if k := key(item); len(waiting[k]) > 0 {
			paired[waiting[k][0]], waiting[k] = true, waiting[k][1:]
		} else {
			onlyAfter = append(onlyAfter, item)
		}
	}
	return except(before, paired), onlyAfter
}

// changes lists resources in both reports first, then new ones, then those that are gone.
func changes(before, after []engine.Resource) []Change {
	// Overlays repeat an id, so equal copies are paired off before the rest are compared.
	before, after = unpaired(before, after, func(r engine.Resource) [2]string { return [2]string{r.ID, string(r.Status)} })
	before, after = unpaired(before, after, func(r engine.Resource) [2]string { return [2]string{r.ID, flatten(r.Status).String()} })

	earlier := map[string][]*engine.Resource{}
	for i := range before {
		earlier[before[i].ID] = append(earlier[before[i].ID], &before[i])
	}
	changed := []Change{}
	var added, removed []Change
	for _, now := range after {
		change := Change{Resource: now.Ref, Source: now.Source, After: now.Status}
		if copies := earlier[now.ID]; len(copies) > 0 {
			change.Before, earlier[now.ID] = copies[0].Status, copies[1:]
			change.Fields = differences(flatten(change.Before), flatten(change.After))
			changed = append(changed, change)
		} else if now.Status != nil {
			added = append(added, change)
		}
	}
	for i, old := range before {
		if old.Status != nil && slices.Contains(earlier[old.ID], &before[i]) {
			removed = append(removed, Change{Resource: old.Ref, Source: old.Source, Before: old.Status})
		}
	}
	return append(append(changed, added...), removed...)
}
