// Package argocd follows Argo CD's Applications and ApplicationSets to what they deploy.
package argocd

import (
	"context"
	"strconv"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/helm"
)

const (
	applicationKind    = "argoproj.io/Application"
	applicationSetKind = "argoproj.io/ApplicationSet"
)

// Follower implements source.Follower.
type Follower struct{ Charts *helm.Charts }

// Kinds implements source.Follower.
func (Follower) Kinds() []string { return []string{applicationKind, applicationSetKind} }

// Follow implements source.Follower.
func (f Follower) Follow(ctx context.Context, scope source.Scope, object source.Document) source.Delivery {
	if object.Kind() == applicationSetKind {
		return expand(ctx, scope, object)
	}
	return f.deploy(ctx, scope, object)
}

// Details is what the argocd pack is told, besides what every delivery has.
type Details struct {
	// Cluster names the destination. It is empty for the cluster that Argo CD runs in.
	Cluster string `json:"cluster,omitempty"`
	// Objects are all that it deploys, to whichever cluster. An ApplicationSet may list a name twice.
	Objects  []Object      `json:"objects,omitempty"`
	Missing  []MissingPath `json:"missing,omitempty"`
	Problems []Problem     `json:"problems,omitempty"`
}

// Object is something that is deployed. It has the destination's namespace if it names none, whatever its kind.
type Object struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// Digest is equal for two copies with the same content.
	Digest string `json:"digest"`
}

// MissingPath is a source's path that its repository lacks.
type MissingPath struct {
	Field    engine.Path `json:"field"`
	Path     string      `json:"path"`
	Revision string      `json:"revision,omitempty"`
	Near     string      `json:"near,omitempty"`
	// Foreign is as in source.Location.IsForeign.
	Foreign bool `json:"foreign,omitempty"`
}

// Problem is a reason why an ApplicationSet does not expand.
type Problem struct {
	Path    engine.Path `json:"path"`
	Message string      `json:"message"`
}

func describe(document source.Document, namespace string) Object {
	id := document.ID()
	if id.Namespace == "" {
		id.Namespace = namespace
	}
	return Object{id.Kind, id.Namespace, id.Name, strconv.Itoa(document.Value.Hash())}
}

func locate(ctx context.Context, scope source.Scope, from source.Document, url, revision, path string) (source.Location, error) {
	if revision == "HEAD" {
		revision = ""
	}
	return scope.Locate(ctx, from, source.Reference{URL: url, Revision: revision, Path: path})
}

// reported is the output of a failure that the argocd pack words. Nothing is said to be missing for its sake.
func reported(object source.Document, namespace string) source.Output {
	return source.Output{Failures: []source.Failure{{At: object.At(), Name: label(object), Namespace: namespace, Reported: true}}}
}

// label names a delivery object for people.
func label(object source.Document) string {
	id := object.ID()
	if id.Namespace == "" {
		return object.Text("kind") + " " + id.Name
	}
	return object.Text("kind") + " " + id.Namespace + "/" + id.Name
}
