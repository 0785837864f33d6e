package plan

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// fold gives one notice for each cause, at the first of its files.
func fold(all []source.Unrendered) (notices []engine.Notice) {
	byCause := map[string][]source.Unrendered{}
	for _, unrendered := range all {
		if unrendered.Cause != "" {
			byCause[unrendered.Cause] = append(byCause[unrendered.Cause], unrendered)
		}
	}
	for _, cause := range slices.Sorted(maps.Keys(byCause)) {
		same := byCause[cause]
		slices.SortStableFunc(same, func(a, b source.Unrendered) int {
			return cmp.Or(cmp.Compare(a.At.File, b.At.File), cmp.Compare(a.At.Line, b.At.Line), cmp.Compare(a.Name, b.Name))
		})
		same = slices.CompactFunc(same, func(a, b source.Unrendered) bool { return a.At == b.At && a.Name == b.Name })
		message := same[0].Name + " was not rendered: " + cause
		if same[0].OnlyUnchecked {
			message = same[0].Name + " was not fully checked: " + cause
		}
		if len(same) > 1 {
			message += fmt.Sprintf("; the same goes for %d more", len(same)-1)
		}
		notices = append(notices, engine.Notice{Rule: "input/unrendered", Source: same[0].At, Key: cause, Message: message, Fix: same[0].Fix})
	}
	return notices
}

// coverage counts a thing once, however many environments have it, and as rendered only if it was in all.
func coverage(environments []*Environment) []Coverage {
	type thing struct {
		what string
		file source.Location
		id   source.ID
		nth  int
	}
	rendered := map[thing]bool{}
	for _, e := range environments {
		for _, from := range e.parts {
			for i, attempt := range from.Attempts {
				t := thing{what: attempt.What, nth: i}
				if from.by != nil {
					t.file, t.id = from.by.object.File, from.by.id
				} else {
					t.file = from.unit.file.Location
				}
				soFar, known := rendered[t]
				rendered[t] = attempt.Rendered && (soFar || !known)
			}
		}
	}
	counts := map[string]Coverage{}
	for t, isRendered := range rendered {
		count := counts[t.what]
		if count.What, count.Total = t.what, count.Total+1; isRendered {
			count.Rendered++
		}
		counts[t.what] = count
	}
	return slices.SortedFunc(maps.Values(counts), func(a, b Coverage) int { return strings.Compare(a.What, b.What) })
}
