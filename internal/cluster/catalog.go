package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	discovery "k8s.io/api/apidiscovery/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

const (
	discoveryTimeout = 15 * time.Second
	// Both versions have one shape. With plain JSON last, an older server answers, and can be told apart.
	discoveryTypes = "application/json;g=apidiscovery.k8s.io;v=v2;as=APIGroupDiscoveryList," +
		"application/json;g=apidiscovery.k8s.io;v=v2beta1;as=APIGroupDiscoveryList,application/json"
)

// Catalog is what a cluster serves.
type Catalog struct {
	// resources has the preferred version of each GROUP/Kind.
	resources  map[string]schema.GroupVersionResource
	namespaced map[string]bool
	// failing holds the groups whose aggregated server does not answer.
	failing map[string]bool
}

// Discover asks what the cluster serves.
func (c *Client) Discover(ctx context.Context) (*Catalog, error) {
	ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	catalog := &Catalog{resources: map[string]schema.GroupVersionResource{}, namespaced: map[string]bool{}, failing: map[string]bool{}}
	for _, path := range []string{"/api", "/apis"} {
		groups, err := c.groupsAt(ctx, path)
		if err != nil {
			return nil, fmt.Errorf("cannot read the cluster at %s: %w", c.host, err)
		}
		for _, group := range groups {
			catalog.add(group)
		}
	}
	return catalog, nil
}

func (c *Client) groupsAt(ctx context.Context, path string) ([]discovery.APIGroupDiscovery, error) {
	result := c.rest.Get().AbsPath(path).SetHeader("Accept", discoveryTypes).MaxRetries(1).Do(ctx)
	if err := result.Error(); err != nil {
		return nil, err
	}
	body, _ := result.Raw()
	var list discovery.APIGroupDiscoveryList
	if json.Unmarshal(body, &list) != nil || list.Kind != "APIGroupDiscoveryList" {
		return nil, errors.New("it does not answer as Kubernetes 1.27 or later does")
	}
	return list.Items, nil
}

func (c *Catalog) add(group discovery.APIGroupDiscovery) {
	// The preferred version comes first, and so is written last.
	for _, version := range slices.Backward(group.Versions) {
		if version.Freshness == discovery.DiscoveryFreshnessStale {
			c.failing[group.Name] = true
			continue
		}
		for _, resource := range version.Resources {
			if resource.ResponseKind != nil && slices.Contains(resource.Verbs, "list") {
				c.namespaced[group.Name+"/"+resource.ResponseKind.Kind] = resource.Scope == discovery.ScopeNamespace
				c.resources[group.Name+"/"+resource.ResponseKind.Kind] = schema.GroupVersionResource{
					Group: group.Name, Version: version.Version, Resource: resource.Resource,
				}
			}
		}
	}
}

// Serves says whether a GROUP/Kind can be listed.
func (c *Catalog) Serves(kind string) bool {
	_, served := c.resources[kind]
	return served
}

// Lacks says that there certainly is no such GROUP/Kind, as when its CRD is not installed.
func (c *Catalog) Lacks(kind string) bool {
	group, _, _ := strings.Cut(kind, "/")
	return !c.Serves(kind) && !c.failing[group]
}
