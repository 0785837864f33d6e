package fleet

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// assumedClusters stand in where no Cluster of the input is targeted. Each target
// gets one that is plain, and one for each customization that can go with it.
func assumedClusters(b *bundle, customizations []criteria) (clusters []*cluster) {
	add := func(c *cluster) {
		if !slices.ContainsFunc(clusters, func(other *cluster) bool { return other.environment == c.environment }) {
			clusters = append(clusters, c)
		}
	}
	for _, t := range b.targets {
		plain := assume(b.workspace, t)
		if plain.environment = plain.description(); b.workspace == localWorkspace || b.plan.Standalone {
			plain.environment = ""
		}
		for _, customization := range customizations {
			c := assume(b.workspace, t, customization)
			if !t.matches(c) || customization.matches(plain) {
				continue
			}
			c.customization, c.environment = customization.Name, customization.Name
			if plain.environment != "" && plain.environment != anyCluster {
				c.environment = plain.environment + "-" + customization.Name
			}
			add(c)
		}
		add(plain)
	}
	return clusters
}

// assume makes a cluster that meets criteria. Of two that conflict, it meets the later.
func assume(workspace string, all ...criteria) *cluster {
	c := &cluster{ObjectMeta: metav1.ObjectMeta{Namespace: workspace, Labels: labels.Set{}}, assumed: true}
	for _, one := range all {
		c.Name = cmp.Or(one.ClusterName, c.Name)
		satisfy(one.ClusterSelector, c.Labels)
		if one.ClusterGroup != "" || one.ClusterGroupSelector != nil {
			group := metav1.ObjectMeta{Name: one.ClusterGroup, Labels: labels.Set{}}
			satisfy(one.ClusterGroupSelector, group.Labels)
			c.groups = append(c.groups, group)
		}
	}
	return c
}

func satisfy(selector *metav1.LabelSelector, set map[string]string) {
	if selector == nil {
		return
	}
	maps.Copy(set, selector.MatchLabels)
	for _, wanted := range selector.MatchExpressions {
		switch have, ok := set[wanted.Key]; {
		case wanted.Operator == metav1.LabelSelectorOpExists && !ok:
			set[wanted.Key] = "true"
		case wanted.Operator == metav1.LabelSelectorOpIn && len(wanted.Values) > 0 && !slices.Contains(wanted.Values, have):
			set[wanted.Key] = wanted.Values[0]
		}
	}
}

// anyCluster is the environment of a target that says nothing of its clusters.
const anyCluster = "downstream"

// description names an assumed cluster by what is known of it, so that targets which say the same share it.
func (c *cluster) description() string {
	words := []string{c.Name}
	for _, known := range append([]metav1.ObjectMeta{{Labels: c.Labels}}, c.groups...) {
		words = append(words, known.Name)
		for _, key := range slices.Sorted(maps.Keys(known.Labels)) {
			if value := known.Labels[key]; value == "true" {
				words = append(words, key)
			} else {
				words = append(words, value)
			}
		}
	}
	return cmp.Or(strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" || word == "default" }), "-"), anyCluster)
}
