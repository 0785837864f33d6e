// Package helmrelease follows Flux's HelmReleases to the objects that helm-controller would apply.
package helmrelease

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/flux"
	"github.com/statute/statute/internal/source/helm"
)

// Follower implements source.Follower.
type Follower struct{ Charts *helm.Charts }

// Kinds implements source.Follower.
func (Follower) Kinds() []string { return []string{"helm.toolkit.fluxcd.io/HelmRelease"} }

// spec has the fields of a HelmRelease that decide its objects, but for its values.
type spec struct {
	Chart struct {
		Spec chartSpec `json:"spec"`
	} `json:"chart"`
	ChartRef        *reference        `json:"chartRef"`
	ReleaseName     string            `json:"releaseName"`
	TargetNamespace string            `json:"targetNamespace"`
	ValuesFrom      []valuesReference `json:"valuesFrom"`
	Install         struct {
		CRDs                    string `json:"crds"`
		SkipCRDs                bool   `json:"skipCRDs"`
		DisableHooks            bool   `json:"disableHooks"`
		DisableSchemaValidation bool   `json:"disableSchemaValidation"`
	} `json:"install"`
	PostRenderStrategy string `json:"postRenderStrategy"`
	PostRenderers      []struct {
		Kustomize struct {
			Patches []types.Patch `json:"patches"`
			Images  []types.Image `json:"images"`
		} `json:"kustomize"`
	} `json:"postRenderers"`
	CommonMetadata struct {
		Labels      map[string]string `json:"labels"`
		Annotations map[string]string `json:"annotations"`
	} `json:"commonMetadata"`
}

// following is one HelmRelease on its way to objects.
type following struct {
	charts    *helm.Charts
	scope     source.Scope
	object    source.Document
	namespace string
	spec      spec
	release   helm.Release
	outcome   source.Outcome
	used      []source.Location
}

// Follow implements source.Follower.
func (f Follower) Follow(ctx context.Context, scope source.Scope, object source.Document) source.Delivery {
	id := object.ID()
	r := &following{charts: f.Charts, scope: scope, object: object, namespace: cmp.Or(id.Namespace, scope.Settings().Namespace)}
	_ = object.Decode(&r.spec, "spec") // A field of the wrong type is for the schema check to report.
	r.release = helm.Release{
		Name: r.releaseName(), Namespace: cmp.Or(r.spec.TargetNamespace, r.namespace),
		At: object.At(), File: object.File, Title: fmt.Sprintf("HelmRelease %s/%s", r.namespace, id.Name),
		Final:      object.Origin.Final,
		SkipCRDs:   r.spec.Install.CRDs == "Skip" || r.spec.Install.CRDs == "" && r.spec.Install.SkipCRDs,
		SkipHooks:  r.spec.Install.DisableHooks,
		SkipSchema: r.spec.Install.DisableSchemaValidation,
	}
	cluster := flux.Cluster(object)
	out := r.render(ctx, cluster)
	out.Used = append(out.Used, r.used...)
	r.outcome.State = cmp.Or(r.outcome.State, out.State())
	return source.Delivery{Outcome: r.outcome, Targets: []source.Target{{Cluster: cluster, Namespace: r.release.Namespace, Output: out}}}
}

func (r *following) render(ctx context.Context, cluster string) source.Output {
	chart, err := r.chart(ctx)
	if r.outcome.State == source.StateNoPath {
		out := r.release.Failed(err)
		out.Failures[0].Reported = true // The flux pack does, from the outcome.
		return out
	}
	if err == nil {
		err = r.addValues(ctx)
	}
	if err != nil {
		return r.release.Failed(err)
	}
	target := r.scope
	if cluster != "" {
		target = target.In(cluster)
	}
	out := chart.Deploy(ctx, target, r.release)
	for i := range out.Documents {
		origin := &out.Documents[i].Origin
		origin.Inexact = cmp.Or(origin.Inexact, r.object.Origin.Inexact)
	}
	return r.postRender(ctx, out)
}

// Flux cuts a name that is too long for Helm, and ends it with part of its hash.
const (
	maxNameLength = 53
	hashLength    = 12
)

func (r *following) releaseName() string {
	name := r.object.ID().Name
	if r.spec.TargetNamespace != "" {
		name = r.spec.TargetNamespace + "-" + name
	}
	name = cmp.Or(r.spec.ReleaseName, name)
	if len(name) <= maxNameLength {
		return name
	}
	return fmt.Sprintf("%s-%.*x", name[:maxNameLength-hashLength-1], hashLength/2, sha256.Sum256([]byte(name)))
}
