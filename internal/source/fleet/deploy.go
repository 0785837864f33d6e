package fleet

import (
	"context"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/helm"
)

// renderer has what rendering the bundles of one delivery object needs.
type renderer struct {
	scope  source.Scope
	charts *helm.Charts
	// object is the GitRepo or HelmOp, if there is one.
	object source.Document
}

// deploy renders each bundle for each of its clusters.
func (r renderer) deploy(ctx context.Context, clusters roster, bundles []*bundle) source.Delivery {
	var customizations []criteria
	for _, b := range bundles {
		for _, l := range b.customizations {
			customizations = append(customizations, l.criteria())
		}
	}
	targets := make([][]source.Target, len(bundles))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, b := range bundles {
		group.Go(func() error {
			targets[i] = r.deployTo(ctx, b, clusters.clustersOf(b, customizations))
			return nil
		})
	}
	_ = group.Wait() // What goes wrong is in the targets.

	delivery := source.Delivery{Targets: slices.Concat(targets...)}
	var own, all source.Output
	for _, b := range bundles {
		own.Add(b.read)
		id := source.ID{Kind: helmOpKind, Namespace: b.workspace, Name: b.name}
		if !b.isHelmOp() {
			id, own.Documents = b.id(), append(own.Documents, b.document())
		}
		if b.failure != nil {
			own.Failures = append(own.Failures, *b.failure)
		}
		delivery.Facts = append(delivery.Facts, source.Fact{Index: plansIndex, Key: id.String(), Value: b.plan})
	}
	delivery.Targets = append(delivery.Targets, source.Target{Output: own})
	for _, target := range delivery.Targets {
		all.Add(target.Output)
	}
	delivery.Outcome.State = all.State()
	return delivery
}

func (r renderer) deployTo(ctx context.Context, b *bundle, clusters []*cluster) (targets []source.Target) {
	var variants []*variant
	for _, c := range clusters {
		layers := b.layersFor(c)
		if layers == nil {
			continue
		}
		i := slices.IndexFunc(variants, func(v *variant) bool { return slices.Equal(v.layers, layers) })
		if i < 0 {
			i, variants = len(variants), append(variants, newVariant(b, layers))
		}
		v := variants[i]
		out := v.renderFor(ctx, r, c)
		if c.assumed && len(layers) == 1 && b.isCustomized() {
			othersFail := slices.ContainsFunc(variants, func(other *variant) bool { return other != v && other.fact.State == source.StateFailed })
			v.fact.Assumed, out = true, perhapsUnused(out, othersFail)
		}
		out.Documents = append(v.createdNamespace(), out.Documents...)
		targets = append(targets, source.Target{Cluster: c.environment, Namespace: v.namespace(), Output: out})
	}
	for _, v := range variants {
		b.plan.Variants = append(b.plan.Variants, v.fact)
	}
	b.plan.Missing, b.plan.Unused = distinct(b.plan.Missing), distinct(b.plan.Unused)
	b.plan.TemplateFaults = distinct(b.plan.TemplateFaults)
	return targets
}

func (b *bundle) isCustomized() bool {
	return slices.ContainsFunc(b.customizations, func(l *layer) bool { return !l.DoNotDeploy })
}

// perhapsUnused is for a bundle without its customizations, when every real cluster may have one.
// If it fails as those do, there is nothing to add to their errors.
func perhapsUnused(out source.Output, othersFail bool) source.Output {
	out.Documents = slices.Clone(out.Documents)
	for i := range out.Documents {
		out.Documents[i].Origin.Inexact = "only a cluster that no customization matches gets it; pass your Clusters with --inventory"
	}
	if len(out.Failures) > 0 && !othersFail {
		failure := out.Failures[0]
		return source.Output{Used: out.Used, Unrendered: []source.Unrendered{{
			At: failure.At, Name: "bundle " + failure.Name, Namespace: failure.Namespace,
			Cause: "it does not build for a cluster that no customization matches",
			Fix:   "pass your Clusters with --inventory, to see whether there is such a cluster",
		}}}
	}
	return out
}

func distinct[T any](items []T) []T {
	seen := map[string]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		key := fmt.Sprint(item)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
