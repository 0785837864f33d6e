// Package diff compares two reports.
package diff

import (
	"encoding/json"
	"slices"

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

// IsEmpty says that nothing differs.
func (d *Diff) IsEmpty() bool { return len(d.Introduced)+len(d.Fixed)+len(d.Changed) == 0 }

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

// Compare finds what differs in meaning. Lines, words and the order of lists do not count, nor
// does the file that an object is in. renamed gives the later name of a file of the earlier report.
func Compare(before, after *engine.Report, renamed func(file string) string) *Diff {
	earlier := make([]engine.Violation, len(before.Violations))
	for i, v := range before.Violations {
		v.Source.File = renamed(v.Source.File)
		earlier[i] = v
	}
	d := &Diff{APIVersion: after.APIVersion, Kind: "Diff"}
	stays, introduced := Match(earlier, after.Violations)
	d.Fixed, d.Introduced = except(before.Violations, stays), introduced
	d.Unchanged = len(after.Violations) - len(d.Introduced)
	d.Changed = changes(before.Resources, after.Resources)
	return d
}

// Match says which earlier violations account for a later one, and returns the later ones that none accounts for.
func Match(earlier, later []engine.Violation) (matched []bool, unmatched []engine.Violation) {
	matched, unmatched = make([]bool, len(earlier)), append([]engine.Violation{}, later...)
	for _, identify := range []func(engine.Violation) finding.Identity{inPlace, finding.Identify, inAnyFile} {
		var known finding.Index
		var positions []int
		for i, v := range earlier {
			if !matched[i] {
				known.Add(identify(v), finding.ExtentOf(v))
				positions = append(positions, i)
			}
		}
		unmatched = slices.DeleteFunc(unmatched, func(v engine.Violation) bool {
			at, ok := known.Take(identify(v), finding.ExtentOf(v))
			if ok {
				matched[positions[at]] = true
			}
			return ok
		})
	}
	return matched, unmatched
}

// inPlace keeps positions in lists, so that of two alike the new one is blamed.
func inPlace(v engine.Violation) finding.Identity {
	id := finding.Identify(v)
	id.Field = v.Path
	return id
}

// inAnyFile lets a notice follow a file that moved, or the first of the files that it is folded from.
// An error stays with its file, lest mending one hide the breaking of another.
func inAnyFile(v engine.Violation) finding.Identity {
	id := finding.Identify(v)
	if v.Severity != engine.Error {
		id.File = ""
	}
	return id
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
