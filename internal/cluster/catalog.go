package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	discovery "k8s.io/api/apidiscovery/v2"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/statute/statute/internal/suggest"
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
	resources map[string]schema.GroupVersionResource
	described map[string]discovery.APIResourceDiscovery
	// failing holds the groups whose aggregated server does not answer.
	failing map[string]bool
}

// Discover asks what the cluster serves.
func (c *Client) Discover(ctx context.Context) (*Catalog, error) {
	ctx, cancel := context.WithTimeout(ctx, discoveryTimeout)
	defer cancel()
	catalog := &Catalog{resources: map[string]schema.GroupVersionResource{}, described: map[string]discovery.APIResourceDiscovery{}, failing: map[string]bool{}}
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
				c.described[group.Name+"/"+resource.ResponseKind.Kind] = resource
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

// Namespaced says whether a GROUP/Kind is served, and has a namespace.
func (c *Catalog) Namespaced(kind string) bool {
	return c.described[kind].Scope == discovery.ScopeNamespace
}

// HasStatus says whether a GROUP/Kind has the subresource that controllers report through.
func (c *Catalog) HasStatus(kind string) bool {
	return slices.ContainsFunc(c.described[kind].Subresources, func(s discovery.APISubresourceDiscovery) bool { return s.Subresource == "status" })
}

// Watchable returns every GROUP/Kind that can be watched. Those of the core group come first.
func (c *Catalog) Watchable() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.described)), func(kind string) bool { return !slices.Contains(c.described[kind].Verbs, "watch") })
}

// Resolve returns the GROUP/Kind that is typed as for kubectl: in any case, singular, plural or short, with or without its group.
func (c *Catalog) Resolve(typed string) (string, error) {
	name, group, hasGroup := strings.Cut(strings.ToLower(typed), ".")
	var found, known []string
	for _, kind := range c.Watchable() {
		resource := c.described[kind]
		singular := strings.ToLower(resource.ResponseKind.Kind)
		known = append(known, singular)
		spellings := append([]string{singular, resource.Resource}, resource.ShortNames...)
		if served := c.resources[kind]; slices.Contains(spellings, name) && (!hasGroup || group == served.Group || group == served.Version+"."+served.Group) {
			found = append(found, kind)
		}
	}
	// As for kubectl, a built-in kind hides a custom one of its name.
	if i := slices.IndexFunc(found, func(kind string) bool { return !strings.Contains(kind, ".") }); i >= 0 {
		return found[i], nil
	}
	switch len(found) {
	case 0:
		return "", fmt.Errorf("the cluster serves no kind %q; did you mean %s?", typed, suggest.Nearest(name, known))
	case 1:
		return found[0], nil
	}
	for i, kind := range found {
		found[i] = c.resources[kind].GroupResource().String()
	}
	return "", fmt.Errorf("the cluster has several kinds %q; write one of %s", typed, strings.Join(found, ", "))
}
