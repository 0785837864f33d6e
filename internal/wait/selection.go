package wait

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// Selection is the objects of a namespace that have some labels.
type Selection struct {
	Namespace, Labels string
	// Kinds, each GROUP/Kind, are all that have a namespace if there are none.
	Kinds []string
}

// selected follows a Selection. A nil one selects nothing.
type selected struct {
	*Selection
	mirror *cluster.Mirror
}

func (s *Selection) follow(ctx context.Context, client *cluster.Client, catalog *cluster.Catalog) *selected {
	if s == nil {
		return nil
	}
	var watches []cluster.Watch
	for _, kind := range catalog.Watchable() {
		switch isNamed := slices.Contains(s.Kinds, kind); {
		case catalog.Namespaced(kind) && (isNamed || s.Kinds == nil):
			watches = append(watches, cluster.Watch{Kind: kind, Namespace: s.Namespace, Labels: s.Labels})
		case isNamed:
			watches = append(watches, cluster.Watch{Kind: kind, Labels: s.Labels})
		}
	}
	mirror := client.Mirror(identityOf, quiet)
	mirror.Follow(ctx, catalog, watches)
	return &selected{s, mirror}
}

func identityOf(object map[string]any) ast.Value {
	o := &unstructured.Unstructured{Object: object}
	identity := map[string]any{"namespace": o.GetNamespace(), "name": o.GetName(), "uid": string(o.GetUID())}
	if owner := metav1.GetControllerOf(o); owner != nil {
		identity["owner"] = string(owner.UID)
	}
	// One that is on its way out will never be ready.
	if o.GetDeletionTimestamp() != nil {
		identity["leaving"] = "true"
	}
	return ast.MustInterfaceToValue(identity)
}

// targets leaves out an object whose controller is selected too, and speaks for it.
func (s *selected) targets() (targets []Target, obstacle string, err error) {
	if s == nil {
		return nil, "", nil
	}
	byKind, states := s.mirror.All()
	for kind, state := range states {
		switch {
		case !state.Settled() || state.Interrupted:
			return nil, "looking for objects with the labels " + s.Labels, nil
		case !state.Listed && s.Kinds != nil:
			return nil, "", fmt.Errorf("cannot list %s: %w", kindName(kind), state.Failure)
		}
	}
	uids := map[string]bool{}
	for _, documents := range byKind {
		for _, d := range documents {
			uids[parse.Text(d.Value, "uid")] = true
		}
	}
	for kind, documents := range byKind {
		for _, d := range documents {
			if !uids[parse.Text(d.Value, "owner")] && parse.Text(d.Value, "leaving") == "" {
				targets = append(targets, Target{ID: source.ID{Kind: kind, Namespace: parse.Text(d.Value, "namespace"), Name: parse.Text(d.Value, "name")}})
			}
		}
	}
	if len(targets) == 0 {
		return nil, fmt.Sprintf("no object in namespace %s has the labels %s yet", s.Namespace, s.Labels), nil
	}
	return targets, "", nil
}

// labelsOf is a labels.Labels.
type labelsOf struct{ object ast.Value }

func (l labelsOf) Lookup(key string) (string, bool) {
	value, err := l.object.Find(ast.Ref{ast.StringTerm("metadata"), ast.StringTerm("labels"), ast.StringTerm(key)})
	text, isText := value.(ast.String)
	return string(text), err == nil && isText
}

func (l labelsOf) Has(key string) bool {
	_, has := l.Lookup(key)
	return has
}

func (l labelsOf) Get(key string) string {
	value, _ := l.Lookup(key)
	return value
}
