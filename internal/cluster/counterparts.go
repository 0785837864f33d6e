package cluster

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

const crdKind = "apiextensions.k8s.io/CustomResourceDefinition"

// address names one object.
type address struct {
	resource        schema.GroupVersionResource
	namespace, name string
}

// Counterparts returns what Read left out and validation needs: the cluster's copy of each object
// of the files, and the CRD of its kind. It asks for each by name, and for each only once.
func (s *Snapshot) Counterparts(ctx context.Context, files engine.Input) (engine.Input, error) {
	wanted := s.counterpartsOf(files)
	if err := s.getAll(ctx, wanted); err != nil {
		return engine.Input{}, err
	}
	var found engine.Input
	refused := map[string]bool{}
	for _, at := range wanted {
		found.Documents = append(found.Documents, s.named[at].documents...)
		if s.named[at].refusal != nil {
			refused[at.resource.GroupResource().String()] = true
		}
	}
	if len(refused) > 0 {
		found.Notices = []engine.Notice{{
			Rule: "input/kind-not-read", Key: "counterparts",
			Message: strings.Join(slices.Sorted(maps.Keys(refused)), ", ") + " could not be read, so the files were not validated against them",
			Fix:     "use an account that may get them",
		}}
	}
	return found, nil
}

func (s *Snapshot) counterpartsOf(files engine.Input) []address {
	var wanted []address
	seen := map[address]bool{}
	want := func(kind, namespace, name string) {
		if !s.catalog.Namespaced(kind) {
			namespace = ""
		}
		at := address{s.catalog.resources[kind], namespace, name}
		isName := name != "" && len(rest.IsValidPathSegmentName(name))+len(rest.IsValidPathSegmentName(namespace)) == 0
		if isName && s.catalog.Serves(kind) && s.listings[kind] == nil && !seen[at] {
			seen[at], wanted = true, append(wanted, at)
		}
	}
	for _, document := range files.Documents {
		written := schema.FromAPIVersionAndKind(parse.Text(document.Value, "apiVersion"), parse.Text(document.Value, "kind"))
		kind := written.Group + "/" + written.Kind
		if document.Inventory || !s.catalog.Serves(kind) {
			continue
		}
		namespace := cmp.Or(parse.Text(document.Value, "metadata", "namespace"), files.Settings.Namespace, metav1.NamespaceDefault)
		want(kind, namespace, parse.Text(document.Value, "metadata", "name"))
		if strings.Contains(written.Group, ".") {
			want(crdKind, "", s.catalog.resources[kind].GroupResource().String())
		}
	}
	return wanted
}

func (s *Snapshot) getAll(ctx context.Context, wanted []address) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(listsAtOnce)
	for _, at := range wanted {
		if s.named[at] != nil {
			continue
		}
		into := &listing{}
		s.named[at] = into
		group.Go(func() error {
			ctx, cancel := context.WithTimeout(ctx, pageTimeout)
			defer cancel()
			object, err := s.client.dynamic.Resource(at.resource).Namespace(at.namespace).Get(ctx, at.name, metav1.GetOptions{})
			switch {
			case apierrors.IsNotFound(err):
			case isRefusal(err):
				into.refusal = err
			case err != nil:
				return fmt.Errorf("reading %s at %s: %w", at.resource.GroupResource(), s.client.host, err)
			default:
				Scrub(object.Object)
				into.documents = []engine.Document{{Value: s.converter.Value(object.Object), Inventory: true}}
			}
			return nil
		})
	}
	return group.Wait()
}
