package finding

import (
	"slices"

	"github.com/statute/statute/engine"
)

// Extent says how bad a finding is, and where.
type Extent struct {
	Severity engine.Severity
	// Environments is nil for one that holds wherever its resource is.
	Environments []string
}

// ExtentOf returns that of a violation.
func ExtentOf(v engine.Violation) Extent { return Extent{v.Severity, v.Environments.Items()} }

// covers is false for a finding that has become worse, or has spread, as from staging to production.
func (e Extent) covers(other Extent) bool {
	isNew := func(environment string) bool { return !slices.Contains(e.Environments, environment) }
	return other.Severity.Rank() <= e.Severity.Rank() &&
		(len(e.Environments) == 0 || len(other.Environments) > 0 && !slices.ContainsFunc(other.Environments, isNew))
}

// Index holds known findings, each of which accounts for one that is alike. The zero value is empty.
type Index struct {
	entries map[Identity][]entry
	added   int
}

type entry struct {
	Extent
	position int
}

// Add records a finding.
func (x *Index) Add(id Identity, extent Extent) {
	if x.entries == nil {
		x.entries = map[Identity][]entry{}
	}
	x.entries[id] = append(x.entries[id], entry{extent, x.added})
	x.added++
}

// Take uses up the narrowest entry that accounts for a finding, and returns its place in the order of adding.
func (x *Index) Take(id Identity, extent Extent) (position int, ok bool) {
	entries, best := x.entries[id], -1
	for i, known := range entries {
		if known.covers(extent) && (best < 0 || !known.covers(entries[best].Extent)) {
			if best = i; extent.covers(known.Extent) {
				break
			}
		}
	}
	if best < 0 {
		return 0, false
	}
	position = entries[best].position
	x.entries[id] = slices.Delete(entries, best, best+1)
	return position, true
}
