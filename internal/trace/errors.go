package trace

import (
	"slices"
	"strings"

	"github.com/statute/statute/engine"
)

// passed is an object on a request's way.
type passed struct {
	// Kind is GROUP/Kind.
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Beside are its parts that the request does not touch, such as a route's other rules.
	Beside []engine.Path `json:"beside"`
}

func (w walk) errors() []engine.Violation {
	var found []engine.Violation
	for _, v := range w.world.Report().Violations {
		if v.Severity == engine.Error && slices.ContainsFunc(w.Passes, func(p passed) bool { return p.has(v) }) {
			found = append(found, v)
		}
	}
	return found
}

func (p passed) has(v engine.Violation) bool {
	if v.Resource == nil || v.Resource.Namespace != p.Namespace || v.Resource.Name != p.Name {
		return false
	}
	group, _, versioned := strings.Cut(v.Resource.APIVersion, "/")
	if !versioned {
		group = ""
	}
	return p.Kind == group+"/"+v.Resource.Kind &&
		!slices.ContainsFunc(p.Beside, func(part engine.Path) bool { return strings.HasPrefix(v.Path, part.String()) })
}
