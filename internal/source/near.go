package source

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/statute/statute/internal/suggest"
)

// Near returns the path that one which does not exist may be a slip for, or "".
func (l Location) Near() string {
	at := l.Repository.At(".")
	for step := range strings.SplitSeq(l.Path, "/") {
		if next := at.Join(step); next.IsFolder() || next.IsFile() {
			at = next
			continue
		}
		entries, _ := at.ReadDir() // A folder that cannot be read suggests nothing.
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		nearest := suggest.Nearest(step, names)
		if nearest == "" || levenshtein.ComputeDistance(strings.ToLower(step), strings.ToLower(nearest)) > min(2, len(step)/3) {
			return ""
		}
		at = at.Join(nearest)
	}
	return at.Path
}

// IsForeign says that a path which does not exist is like none that does, as if it were of a branch with other content.
func (l Location) IsForeign() bool {
	first, _, _ := strings.Cut(l.Path, "/")
	return !l.Repository.At(first).IsFolder() && l.Near() == ""
}
