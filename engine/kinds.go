package engine

import (
	"slices"
	"sync/atomic"

	"github.com/statute/statute/engine/internal/rulebook"
)

// maxKindBytes bounds Engine.kinds, since whoever calls a webhook chooses the kind.
const maxKindBytes = 256 << 10

// kindTraits is what the manifests say about one kind.
type kindTraits struct {
	clusterScoped bool
	stages        []*rulebook.Stage
	// expected counts the documents that Expect was told of.
	expected atomic.Int64
}

func (e *Engine) traitsOf(kind string) *kindTraits {
	if known, ok := e.kinds.Load(kind); ok {
		return known.(*kindTraits)
	}
	traits := &kindTraits{
		clusterScoped: slices.ContainsFunc(e.book.Packs, func(p *rulebook.Pack) bool { return p.ClusterScoped.Match(kind) }),
	}
	for _, s := range e.book.Stages {
		if s.Kinds.Match(kind) {
			traits.stages = append(traits.stages, s)
		}
	}
	if e.kindBytes.Add(int64(len(kind))) > maxKindBytes {
		return traits
	}
	known, _ := e.kinds.LoadOrStore(kind, traits)
	return known.(*kindTraits)
}

// IsClusterScoped says whether a pack knows a GROUP/Kind to have no namespace.
func (e *Engine) IsClusterScoped(kind string) bool { return e.traitsOf(kind).clusterScoped }

// kindsSeen returns those of every document that was expected or evaluated.
func (e *Engine) kindsSeen() []string {
	var kinds []string
	for kind := range e.kinds.Range {
		kinds = append(kinds, kind.(string))
	}
	return kinds
}
