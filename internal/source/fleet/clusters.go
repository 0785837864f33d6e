package fleet

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/statute/statute/internal/source"
)

const (
	displayNameLabel = "management.cattle.io/cluster-display-name"
	// localWorkspace holds the cluster that Fleet itself runs on.
	localWorkspace   = "fleet-local"
	defaultWorkspace = "fleet-default"
)

// cluster is a Cluster of the input, or one that is assumed because a target or a customization describes it.
type cluster struct {
	metav1.ObjectMeta
	templateValues map[string]any
	groups         []metav1.ObjectMeta
	// environment names what it gets; see source.Target.
	environment string
	// Of an assumed cluster only what chose it is known, and of one that statute.yaml declares, only its labels.
	assumed, declared bool
	// customization is the name of the one that it was assumed for.
	customization string
}

func (c *cluster) id() string { return c.Namespace + "/" + c.Name }

func (c *cluster) isKnown() bool { return !c.assumed && !c.declared }

func selects(selector *metav1.LabelSelector, set map[string]string) bool {
	parsed, err := metav1.LabelSelectorAsSelector(selector)
	return err == nil && parsed.Matches(labels.Set(set))
}

func (c criteria) matches(on *cluster) bool {
	if c == (criteria{Name: c.Name}) ||
		c.ClusterName != "" && c.ClusterName != on.Name && c.ClusterName != on.Labels[displayNameLabel] ||
		c.ClusterSelector != nil && !selects(c.ClusterSelector, on.Labels) {
		return false
	}
	groups := on.groups
	if len(groups) == 0 {
		groups = []metav1.ObjectMeta{{}}
	}
	return slices.ContainsFunc(groups, func(group metav1.ObjectMeta) bool {
		return (c.ClusterGroup == "" || c.ClusterGroup == group.Name) &&
			(c.ClusterGroupSelector == nil || selects(c.ClusterGroupSelector, group.Labels))
	})
}

// roster is what decides where bundles go. The policies report fields of the wrong type, so here those count as absent.
type roster struct {
	clusters []*cluster
	mappings []mapping
}

// mapping opens other namespaces' clusters to some bundles.
type mapping struct {
	workspace  string
	bundles    *metav1.LabelSelector
	namespaces []string
}

func readRoster(scope source.Scope) roster {
	r := roster{clusters: readClusters(scope)}
	for _, document := range scope.List("fleet.cattle.io/ClusterGroup") {
		group, selector := metadataOf(scope, document), selectorAt(document, "spec", "selector")
		for _, c := range r.clusters {
			if (c.declared || c.Namespace == group.Namespace) && selects(selector, c.Labels) {
				c.groups = append(c.groups, group)
			}
		}
	}
	for _, document := range scope.List("fleet.cattle.io/BundleNamespaceMapping") {
		m := mapping{workspace: metadataOf(scope, document).Namespace, bundles: selectorAt(document, "bundleSelector")}
		selector := selectorAt(document, "namespaceSelector")
		for _, namespace := range scope.List("/Namespace") {
			meta := metadataOf(scope, namespace)
			if selects(selector, labels.Merge(meta.Labels, labels.Set{"kubernetes.io/metadata.name": meta.Name})) {
				m.namespaces = append(m.namespaces, meta.Name)
			}
		}
		r.mappings = append(r.mappings, m)
	}
	return r
}

func readClusters(scope source.Scope) (clusters []*cluster) {
	if given := scope.Settings().ClusterLabels; len(given) > 0 {
		return []*cluster{{ObjectMeta: metav1.ObjectMeta{Namespace: defaultWorkspace, Name: "declared", Labels: given}, declared: true}}
	}
	for _, document := range scope.List("fleet.cattle.io/Cluster") {
		c := &cluster{ObjectMeta: metadataOf(scope, document)}
		_ = document.Decode(&c.templateValues, "spec", "templateValues")
		if c.id() != localWorkspace+"/local" {
			c.environment = c.Namespace + "/" + cmp.Or(c.Labels[displayNameLabel], c.Name)
		}
		clusters = append(clusters, c)
	}
	return clusters
}

func metadataOf(scope source.Scope, document source.Document) metav1.ObjectMeta {
	var meta metav1.ObjectMeta
	_ = document.Decode(&meta, "metadata")
	meta.Namespace = cmp.Or(meta.Namespace, scope.Settings().Namespace, metav1.NamespaceDefault)
	return meta
}

func selectorAt(document source.Document, keys ...string) (selector *metav1.LabelSelector) {
	_ = document.Decode(&selector, keys...)
	return selector
}

// workspace is where a bundle is put that no GitRepo names.
func (r roster) workspace() string {
	if len(r.clusters) == 0 || slices.ContainsFunc(r.clusters, func(c *cluster) bool { return c.Namespace == defaultWorkspace }) {
		return defaultWorkspace
	}
	return r.clusters[0].Namespace
}

// clustersOf returns those that a bundle is rendered for, given the customizations of the bundles beside it.
func (r roster) clustersOf(b *bundle, customizations []criteria) []*cluster {
	if len(r.clusters) == 1 && r.clusters[0].declared {
		mayMatch := func(t criteria) bool {
			return t.ClusterSelector == nil || selects(t.ClusterSelector, r.clusters[0].Labels)
		}
		if slices.ContainsFunc(b.targets, mayMatch) {
			return r.clusters
		}
		return nil
	}
	if targeted := r.targeted(b); len(targeted) > 0 {
		return targeted
	}
	return assumedClusters(b, customizations)
}

func (r roster) targeted(b *bundle) []*cluster {
	namespaces := []string{b.workspace}
	for _, m := range r.mappings {
		if m.workspace == b.workspace && selects(m.bundles, b.labels) {
			namespaces = append(namespaces, m.namespaces...)
		}
	}
	return slices.DeleteFunc(slices.Clone(r.clusters), func(c *cluster) bool {
		return !slices.Contains(namespaces, c.Namespace) || !slices.ContainsFunc(b.targets, func(t criteria) bool { return t.matches(c) })
	})
}
