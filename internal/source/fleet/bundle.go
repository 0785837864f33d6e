package fleet

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// bundle is what Fleet deploys as one release, from a folder or from a HelmOp.
type bundle struct {
	site
	workspace string
	labels    map[string]string
	spec      bundleSpec
	// base has the options that every cluster starts from.
	base           layer
	customizations []*layer
	// targets choose the clusters.
	targets []criteria
	// imposed is what the GitRepo puts in place of the bundle's own options.
	imposed options
	// files are by their paths from the folder.
	files map[string]source.Location
	// locator finds the paths of its plan.
	locator engine.Locator
	// failure says why Fleet cannot read it.
	failure *source.Failure
	// read has what was used, and noticed, before any rendering.
	read source.Output
	plan Plan
}

// layer is the options at the top of a bundle, or those of one customization.
type layer struct {
	target
	path   engine.Path
	values []valueLayer
	// broken says why a values file of it cannot be had.
	broken *source.Failure
}

func (b *bundle) id() source.ID {
	return source.ID{Kind: "fleet.cattle.io/Bundle", Namespace: b.workspace, Name: b.name}
}

func (b *bundle) at(path engine.Path) engine.Source { return b.locator.Locate(path) }

// readBundle reads a folder for a GitRepo.
func readBundle(ctx context.Context, s site, g *gitRepo) *bundle {
	b := &bundle{site: s, workspace: g.workspace, targets: g.targets(), files: bundleFiles(s.folder), locator: source.Fixed(g.at)}
	b.read.Used = []source.Location{s.folder}
	var file optionsFile
	if s.options != (source.Location{}) {
		file = readOptionsFile(ctx, s.options)
		b.locator, b.failure, b.read.Notices = file.locator, file.failure, file.notices
		b.read.Used = append(b.read.Used, s.options)
		maps.DeleteFunc(b.files, func(_ string, at source.Location) bool { return at == s.options })
	}
	b.name, b.spec = cmp.Or(file.Name, s.name), file.bundleSpec
	b.labels = labels.Merge(g.bundleLabels(), file.Labels)
	b.imposed = options{Namespace: g.TargetNamespace, ServiceAccount: g.ServiceAccount}
	b.plan = Plan{Standalone: g.name == "", Unnamed: g.name == "" && file.Name == "", UnknownKeys: file.unknownKeys}

	b.base = layer{target: target{options: file.options}}
	b.customize(engine.Path{"targets"}, file.Targets)
	b.customize(engine.Path{"targetCustomizations"}, file.TargetCustomizations)
	if file.OverrideTargets != nil {
		b.targets = orDefaultGroup(file.OverrideTargets)
		for i := range file.OverrideTargets {
			b.plan.Targets = append(b.plan.Targets, engine.Path{"overrideTargets", i})
		}
	}
	for _, l := range b.layers() {
		b.readValues(ctx, l)
		for _, name := range l.Helm.ValuesFiles {
			delete(b.files, name)
			delete(b.files, path.Base(name))
		}
	}
	return b
}

func (b *bundle) customize(list engine.Path, targets []target) {
	for i, t := range targets {
		t.Name = cmp.Or(t.Name, fmt.Sprintf("target%03d", len(b.customizations)))
		b.customizations = append(b.customizations, &layer{target: t, path: below(list, i)})
		b.plan.Targets = append(b.plan.Targets, below(list, i))
	}
}

func (b *bundle) layers() []*layer { return append([]*layer{&b.base}, b.customizations...) }

func orDefaultGroup(targets []criteria) []criteria {
	if len(targets) == 0 {
		return []criteria{{Name: "default", ClusterGroup: "default"}}
	}
	return targets
}

// layersFor returns the options that a cluster gets, or nil if it is to get nothing.
func (b *bundle) layersFor(c *cluster) []*layer {
	matching := slices.DeleteFunc(slices.Clone(b.customizations), func(l *layer) bool {
		return l.Name != c.customization && !l.criteria().matches(c)
	})
	if b.spec.TargetCustomizationMode != "AllMatches" && len(matching) > 0 {
		chosen := max(0, slices.IndexFunc(matching, func(l *layer) bool { return l.Name == c.customization }))
		matching = matching[chosen : chosen+1]
	}
	if slices.ContainsFunc(matching, func(l *layer) bool { return l.DoNotDeploy }) {
		return nil
	}
	return append([]*layer{&b.base}, matching...)
}

// bundleObject has the fields of a Bundle that policies read.
type bundleObject struct {
	metav1.TypeMeta
	Metadata struct {
		Name      string            `json:"name"`
		Namespace string            `json:"namespace"`
		Labels    map[string]string `json:"labels,omitempty"`
	} `json:"metadata"`
	Spec struct {
		ServiceAccount          string         `json:"serviceAccount,omitempty"`
		DependsOn               []dependency   `json:"dependsOn,omitempty"`
		TargetCustomizationMode string         `json:"targetCustomizationMode,omitempty"`
		Targets                 []bundleTarget `json:"targets"`
		TargetRestrictions      []criteria     `json:"targetRestrictions"`
	} `json:"spec"`
}

type bundleTarget struct {
	criteria
	DoNotDeploy    bool   `json:"doNotDeploy,omitempty"`
	ServiceAccount string `json:"serviceAccount,omitempty"`
}

// document is the Bundle that Fleet makes of the folder, less its resources and values.
func (b *bundle) document() source.Document {
	object := bundleObject{TypeMeta: metav1.TypeMeta{APIVersion: "fleet.cattle.io/v1alpha1", Kind: "Bundle"}}
	object.Metadata.Name, object.Metadata.Namespace, object.Metadata.Labels = b.name, b.workspace, b.labels
	spec := &object.Spec
	spec.ServiceAccount = cmp.Or(b.imposed.ServiceAccount, b.spec.ServiceAccount)
	spec.DependsOn, spec.TargetCustomizationMode, spec.TargetRestrictions = b.spec.DependsOn, b.spec.TargetCustomizationMode, b.targets
	for _, l := range b.customizations {
		spec.Targets = append(spec.Targets, bundleTarget{l.criteria(), l.DoNotDeploy, l.ServiceAccount})
	}
	for _, t := range b.targets {
		spec.Targets = append(spec.Targets, bundleTarget{criteria: t})
	}
	return source.Document{
		Document: engine.Document{Value: ast.MustInterfaceToValue(object), Locator: bundleLocator{b.locator, b.plan.Targets}},
		Origin:   source.Origin{Final: true, Remote: b.folder.Repository.Remote},
		File:     cmp.Or(b.options, b.folder),
	}
}

// bundleLocator finds a Bundle's fields in the fleet.yaml. It also takes the paths of that file itself.
type bundleLocator struct {
	file    engine.Locator
	targets []engine.Path
}

func (l bundleLocator) Locate(path engine.Path) engine.Source {
	if len(path) > 1 && (path[0] == "spec" || path[0] == "metadata") {
		path = path[1:]
		if len(path) > 1 && path[0] == "targets" {
			if i, ok := path[1].(int); ok && i < len(l.targets) {
				path = below(l.targets[i], path[2:]...)
			}
		}
	}
	return l.file.Locate(path)
}
