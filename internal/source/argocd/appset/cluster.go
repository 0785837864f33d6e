package appset

import (
	"cmp"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
)

// The name and address of the cluster that Argo CD runs in, which needs no Secret.
const (
	LocalName   = "in-cluster"
	LocalServer = "https://kubernetes.default.svc"
)

// Cluster is what a cluster Secret says, less its credentials. Name and Server are empty if they are encrypted.
type Cluster struct {
	Name, Server, Project string
	Labels, Annotations   map[string]string
}

type clusterGenerator struct {
	Selector metav1.LabelSelector `json:"selector"`
	Values   map[string]string    `json:"values"`
	FlatList bool                 `json:"flatList"`
}

func (g *clusterGenerator) generate(e *expander, _ int) ([]params, error) {
	clusters := e.Clusters()
	if len(clusters) == 0 {
		return nil, &UnsupportedError{"its cluster generator needs Argo CD's cluster Secrets, which are not in the input"}
	}
	selector, err := metav1.LabelSelectorAsSelector(&g.Selector)
	if err != nil {
		return nil, at(err, "selector")
	}
	var sets []params
	hasLocal := false
	for _, cluster := range slices.SortedFunc(slices.Values(clusters), func(a, b Cluster) int { return cmp.Compare(a.Name, b.Name) }) {
		if !selector.Matches(labels.Set(cluster.Labels)) {
			continue
		}
		if cluster.Server == "" {
			return nil, &UnsupportedError{"its cluster generator selects a cluster Secret whose values are not known"}
		}
		hasLocal = hasLocal || cluster.Server == LocalServer
		sets = append(sets, e.clusterParams(cluster))
	}
	if selector.Empty() && !hasLocal {
		sets = append(sets, params{"name": LocalName, "nameNormalized": LocalName, "server": LocalServer, "project": ""})
	}
	for _, set := range sets {
		if err := e.addValues(set, g.Values); err != nil {
			return nil, err
		}
	}
	if g.FlatList {
		return []params{{"clusters": sets}}, nil
	}
	return sets, nil
}

func (e *expander) clusterParams(cluster Cluster) params {
	metadata := params{}
	if len(cluster.Labels) > 0 {
		metadata["labels"] = cluster.Labels
	}
	if len(cluster.Annotations) > 0 {
		metadata["annotations"] = cluster.Annotations
	}
	set := params{
		"name": cluster.Name, "nameNormalized": normalize(cluster.Name),
		"server": cluster.Server, "project": cluster.Project, "metadata": metadata,
	}
	if e.goTemplate {
		return set
	}
	return flatParams(set)
}
