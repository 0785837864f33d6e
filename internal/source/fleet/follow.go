// Package fleet follows Rancher Fleet's GitRepos, HelmOps and fleet.yaml files to what each cluster gets.
package fleet

import (
	"cmp"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/helm"
)

const (
	gitRepoKind = "fleet.cattle.io/GitRepo"
	helmOpKind  = "fleet.cattle.io/HelmOp"
)

// IsManagement says whether an object is one of Fleet's own, which only the cluster that runs Fleet holds.
func IsManagement(object source.Document) bool {
	return strings.HasPrefix(object.Kind(), "fleet.cattle.io/")
}

// Follower is a source.Follower and a source.Standalone.
type Follower struct {
	Charts *helm.Charts
}

// Kinds implements source.Follower.
func (Follower) Kinds() []string { return []string{gitRepoKind, helmOpKind} }

// Follow implements source.Follower.
func (f Follower) Follow(ctx context.Context, scope source.Scope, object source.Document) source.Delivery {
	r := renderer{scope, f.Charts, object}
	if object.Kind() == helmOpKind {
		return r.helmOp(ctx)
	}
	return r.gitRepo(ctx)
}

// Marks implements source.Standalone.
func (Follower) Marks(name string) bool { return slices.Contains(fleetYAMLNames, name) }

// Deploy implements source.Standalone. With no GitRepo to say where the bundle goes, it goes to every cluster.
func (f Follower) Deploy(ctx context.Context, scope source.Scope, marker source.Location) source.Delivery {
	if !seemsFleets(ctx, marker) {
		return source.Delivery{}
	}
	clusters := readRoster(scope)
	everywhere := &gitRepo{workspace: clusters.workspace(), Targets: []criteria{{ClusterSelector: &metav1.LabelSelector{}}}}
	var bundles []*bundle
	for _, folder := range bundleFolders(marker.Dir()) {
		options, _ := fleetYAMLIn(folder)
		bundles = append(bundles, readBundle(ctx, site{folder, options, cmp.Or(bundleName(folder.Path), "fleet")}, everywhere))
	}
	return renderer{scope: scope, charts: f.Charts}.deploy(ctx, clusters, bundles)
}

// gitRepo is a GitRepo's spec, with its own name and place.
type gitRepo struct {
	Repo            string     `json:"repo"`
	Branch          string     `json:"branch"`
	Revision        string     `json:"revision"`
	Paths           []string   `json:"paths"`
	TargetNamespace string     `json:"targetNamespace"`
	ServiceAccount  string     `json:"serviceAccount"`
	Targets         []criteria `json:"targets"`
	Bundles         []struct {
		Base    string `json:"base"`
		Options string `json:"options"`
	} `json:"bundles"`

	name, workspace string
	labels          map[string]string
	at              engine.Source
}

func (g *gitRepo) targets() []criteria { return orDefaultGroup(g.Targets) }

func (g *gitRepo) bundleLabels() labels.Set {
	if g.name == "" {
		return nil
	}
	return labels.Merge(g.labels, labels.Set{"fleet.cattle.io/repo-name": g.name})
}

func (r renderer) gitRepo(ctx context.Context) source.Delivery {
	meta := metadataOf(r.scope, r.object)
	g := &gitRepo{name: meta.Name, workspace: meta.Namespace, labels: meta.Labels, at: r.object.At("spec", "paths")}
	_ = r.object.Decode(g, "spec") // The policies report fields of the wrong type.

	top, err := r.locate(ctx, g)
	if err != nil {
		return r.notAtHand(g, err)
	}
	sites, absent := g.sites(top)
	var bundles []*bundle
	for _, s := range sites {
		// Fleet makes no Bundle of a folder with nothing to deploy.
		if b := readBundle(ctx, s, g); len(b.files) > 0 || s.options != (source.Location{}) {
			bundles = append(bundles, b)
		}
	}
	delivery := r.deploy(ctx, readRoster(r.scope), bundles)
	delivery.Outcome.Details = Scan{Missing: absent}
	if len(bundles) == 0 {
		delivery.Outcome.State = source.StateNoPath
	}
	return delivery
}

// locate returns the top of a GitRepo's repository. Where no remote has its URL, a path that is here may show that it is this one.
func (r renderer) locate(ctx context.Context, g *gitRepo) (source.Location, error) {
	reference := source.Reference{URL: g.Repo, Revision: cmp.Or(g.Revision, g.Branch)}
	for _, reference.Path = range g.Paths {
		if _, err := r.scope.Locate(ctx, r.object, reference); !errors.Is(err, source.ErrElsewhere) {
			break
		}
	}
	reference.Path = ""
	return r.scope.Locate(ctx, r.object, reference)
}

func (r renderer) notAtHand(g *gitRepo, err error) source.Delivery {
	state := source.StateUnrendered
	if errors.Is(err, source.ErrElsewhere) {
		state = source.StateElsewhere
	}
	unrendered := source.Unrendered{
		At: r.object.At("spec", "repo"), Name: "GitRepo " + path.Join(g.workspace, g.name), Namespace: g.TargetNamespace, Remote: true,
		Cause: err.Error(), Fix: "run with --fetch, or name a checkout with --source " + source.ShellWord(withoutCredentials(g.Repo)+"=FOLDER"),
	}
	return source.Delivery{
		Outcome: source.Outcome{State: state},
		Targets: []source.Target{{Output: source.Output{Unrendered: []source.Unrendered{unrendered}}}},
	}
}

// helmOp treats each target as a customization, since it both chooses clusters and gives them options.
func (r renderer) helmOp(ctx context.Context) source.Delivery {
	var spec struct {
		bundleSpec
		Labels map[string]string `json:"labels"`
	}
	_ = r.object.Decode(&spec, "spec") // As for a GitRepo.
	if !spec.Helm.isRemote() {
		return source.Delivery{Outcome: source.Outcome{State: source.StateUnrendered}} // The policies report that, too.
	}
	meta := metadataOf(r.scope, r.object)
	b := &bundle{
		site: site{name: meta.Name, options: r.object.File}, workspace: meta.Namespace, locator: r.object.Locator,
		labels: labels.Merge(spec.Labels, labels.Set{"fleet.cattle.io/fleet-helm-name": meta.Name}),
		base:   layer{target: target{options: spec.options}, path: engine.Path{"spec"}},
	}
	b.customize(engine.Path{"spec", "targets"}, spec.Targets)
	for _, l := range b.customizations {
		b.targets = append(b.targets, l.criteria())
	}
	b.targets = orDefaultGroup(b.targets)
	for _, l := range b.layers() {
		// A HelmOp has no files.
		l.Helm.ValuesFiles, l.Kustomize.Dir, l.YAML.Overlays = nil, "", nil
		b.readValues(ctx, l)
	}
	return r.deploy(ctx, readRoster(r.scope), []*bundle{b})
}

func (b *bundle) isHelmOp() bool { return b.folder == source.Location{} }
