package output

import (
	"slices"
	"strings"
)

// kindsWithoutSchema takes each as Kind.GROUP, and names the first few.
func (p *page) kindsWithoutSchema(kinds []string) {
	const named = 3
	if len(kinds) == 0 {
		return
	}
	var names []string
	for _, kind := range kinds {
		name, _, _ := strings.Cut(kind, ".")
		names = append(names, name)
	}
	if names = slices.Compact(names); len(names) > named {
		names = append(names[:named], "…")
	}
	p.line(span{dim, "No schema for " + count(len(kinds), "kind") + " (" + strings.Join(names, ", ") + "); --schemas adds CRDs."})
}
