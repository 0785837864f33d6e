package plan

import (
	"cmp"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/argocd"
	"github.com/statute/statute/internal/source/fleet"
	"github.com/statute/statute/internal/source/flux"
	"github.com/statute/statute/internal/source/helm"
	"github.com/statute/statute/internal/source/helmrelease"
)

// phase orders the followers. One is not called until those of earlier phases have
// nothing more to add, so that it is seldom called again for a changed answer.
type phase int

const (
	fluxPhase phase = iota
	// deliveryPhase is for the other tools that deploy a repository's folders.
	deliveryPhase
	// releasePhase is for what deploys no folder, as a release only renders a chart, and so is no cluster's entry point.
	releasePhase
)

// tools are the followers and renderers of one plan.
type tools struct {
	followers map[string]follower
	// bundles mark folders whatever those hold, as fleet.yaml does. charts come after kustomizations, which may use them.
	bundles, standaloneCharts []source.Standalone
	charts                    source.ChartInflater
}

type follower struct {
	source.Follower
	phase phase
}

func newTools(options Options) tools {
	charts := cmp.Or(options.Charts, helm.NewCharts(options.Fetcher, options.KubeVersion))
	t := tools{followers: map[string]follower{}, charts: charts}
	t.follow(fluxPhase, new(flux.Kustomizations))
	t.follow(deliveryPhase, argocd.Follower{Charts: charts})
	t.follow(releasePhase, helmrelease.Follower{Charts: charts})
	t.follow(releasePhase, flux.Generators{})
	t.standaloneCharts = append(t.standaloneCharts, charts)
	t.follow(deliveryPhase, fleet.Follower{Charts: charts})
	t.bundles = append(t.bundles, fleet.Follower{Charts: charts})
	return t
}

func (t *tools) follow(when phase, f source.Follower) {
	for _, kind := range f.Kinds() {
		t.followers[kind] = follower{f, when}
	}
}
