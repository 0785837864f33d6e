package baseline

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/finding"
)

// A version 1 entry has no key, file or environments. What it knows of them is in the
// text that it stored, whose wording is part of that format. Today's messages play no part.
var (
	storedMissing      = regexp.MustCompile(`(\S+) (?:is not in the input|does not exist)`)
	storedEnvironments = regexp.MustCompile(`(?s) \(in ([^()]*)\)$`)
)

// acceptedByVersion1 pays no heed to severity, since later releases weigh more evidence.
func acceptedByVersion1(entries []entry, violations []engine.Violation) []bool {
	unused := map[finding.Identity][]entry{}
	for _, e := range entries {
		id := finding.Identity{Rule: e.Rule, Resource: e.Resource, Field: e.Field}
		unused[id] = append(unused[id], e)
	}
	accepted := make([]bool, len(violations))
	// Of two violations on one field, the one that the entry names has the better claim.
	for _, fits := range []func(entry, engine.Violation) bool{entry.names, entry.mayStandFor} {
		for i, v := range violations {
			id := finding.Identify(v)
			id.File, id.Key = "", ""
			if at := slices.IndexFunc(unused[id], func(e entry) bool { return !accepted[i] && fits(e, v) }); at >= 0 {
				accepted[i], unused[id] = true, slices.Delete(unused[id], at, at+1)
			}
		}
	}
	return accepted
}

func (e entry) names(v engine.Violation) bool {
	return v.Key != "" && strings.Contains(e.Message, path.Base(v.Key)) && e.mayStandFor(v)
}

func (e entry) mayStandFor(v engine.Violation) bool {
	return !e.isAboutAnother(v) && !e.hasSpread(v)
}

// isAboutAnother says that the entry and the violation each miss an object, and not the same one.
func (e entry) isAboutAnother(v engine.Violation) bool {
	stored := storedMissing.FindStringSubmatch(e.Message)
	missing := slices.DeleteFunc(slices.Clone(v.Related.Items()), func(other engine.Related) bool { return !other.Missing })
	if stored == nil || len(missing) == 0 || strings.Contains(stored[1], "FILE") {
		return false
	}
	words := strings.FieldsFunc(e.Message, func(r rune) bool { return strings.ContainsRune(` /,;"'()`, r) })
	return !slices.ContainsFunc(missing, func(other engine.Related) bool { return other.Name == "" || slices.Contains(words, other.Name) })
}

// hasSpread goes by number, since environments had other names then.
func (e entry) hasSpread(v engine.Violation) bool {
	stored, now := storedEnvironments.FindStringSubmatch(e.Message), len(v.Environments.Items())
	return stored != nil && (now == 0 || now > len(strings.Split(stored[1], ", ")))
}
