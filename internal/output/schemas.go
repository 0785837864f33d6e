package output

import (
	"slices"
	"strings"
)

func (p *page) kindsWithoutSchema(kinds []string) {
	if len(kinds) > 0 {
		p.line(span{dim, withoutSchema(kinds)})
	}
}

// withoutSchema takes each as Kind.GROUP, and names the first few.
func withoutSchema(kinds []string) string {
	const named = 3
	var names []string
	for _, kind := range kinds {
		name, _, _ := strings.Cut(kind, ".")
		names = append(names, name)
	}
	if names = slices.Compact(names); len(names) > named {
		names = append(names[:named], "…")
	}
	return "No schema for " + count(len(kinds), "kind") + " (" + strings.Join(names, ", ") + "); --schemas adds CRDs."
}
