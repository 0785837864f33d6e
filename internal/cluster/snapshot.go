package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/retry"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// listsAtOnce keeps a run light on the API server.
const listsAtOnce = 4

var errGroupFailing = errors.New("the server of its API group does not answer")

// Snapshot lists each kind at most once, so that both sides of a diff see the same cluster.
type Snapshot struct {
	client    *Client
	catalog   *Catalog
	converter parse.Converter
	listings  map[string]*listing
	// named holds what Counterparts asked for.
	named map[address]*listing
}

type listing struct {
	documents []engine.Document
	// refusal is why the kind is unknown, or nil.
	refusal error
}

// Snapshot returns one that has read nothing yet.
func (c *Client) Snapshot() *Snapshot {
	return &Snapshot{client: c, listings: map[string]*listing{}, named: map[address]*listing{}}
}

// Read returns the objects that the engine needs to evaluate the cluster together with some files, the
// files' settings with the unknown kinds added, and a notice for those. progress may be nil.
func (s *Snapshot) Read(ctx context.Context, eng *engine.Engine, files engine.Input, progress func(phase string, done, total int)) (engine.Input, error) {
	var err error
	if s.catalog == nil {
		if s.catalog, err = s.client.Discover(ctx); err != nil {
			return engine.Input{}, err
		}
	}
	kinds, err := s.kindsFor(ctx, eng, files)
	if err != nil {
		return engine.Input{}, err
	}
	if err := s.listAll(ctx, eng, kinds, progress); err != nil {
		return engine.Input{}, err
	}
	return s.input(kinds, files.Settings)
}

func (s *Snapshot) kindsFor(ctx context.Context, eng *engine.Engine, files engine.Input) ([]string, error) {
	kinds, err := eng.Reads(ctx, files, true, s.catalog.Serves)
	return slices.DeleteFunc(kinds, s.catalog.Lacks), err
}

// input takes kinds that all have a listing.
func (s *Snapshot) input(kinds []string, settings engine.Settings) (engine.Input, error) {
	read := engine.Input{Settings: settings}
	read.Settings.Cluster = true
	var unknown, forbidden []string
	for _, kind := range kinds {
		l := s.listings[kind]
		read.Documents = append(read.Documents, l.documents...)
		if l.refusal == nil {
			continue
		}
		unknown = append(unknown, kind)
		if apierrors.IsForbidden(l.refusal) {
			forbidden = append(forbidden, s.catalog.resources[kind].GroupResource().String())
		} else {
			read.Notices = append(read.Notices, unreadKinds(strings.TrimPrefix(kind, "/"), l.refusal.Error(), "repair that API, and run again"))
		}
	}
	if len(unknown) > 0 && len(unknown) == len(kinds) {
		return read, fmt.Errorf("nothing could be read from the cluster at %s: %w", s.client.host, s.listings[kinds[0]].refusal)
	}
	if len(forbidden) > 0 {
		read.Notices = append(read.Notices, unreadKinds(strings.Join(forbidden, ", "), "forbidden", "use an account that may list them in all namespaces"))
	}
	read.Settings.UnknownKinds = unknown
	return read, nil
}

func unreadKinds(names, cause, fix string) engine.Notice {
	return engine.Notice{
		Rule:    "input/kind-not-read",
		Message: fmt.Sprintf("%s could not be listed, so references to them are taken on trust: %s", names, cause),
		Fix:     fix,
	}
}

func (s *Snapshot) listAll(ctx context.Context, eng *engine.Engine, kinds []string, progress func(string, int, int)) error {
	var (
		mutex             sync.Mutex
		finished, objects int
	)
	count := func(counter *int) {
		mutex.Lock()
		defer mutex.Unlock()
		if *counter++; progress != nil {
			progress(fmt.Sprintf("listing the cluster: %d objects, kind", objects), finished, len(kinds))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(listsAtOnce)
	for _, kind := range kinds {
		if s.listings[kind] != nil {
			count(&finished)
			continue
		}
		l := &listing{}
		s.listings[kind] = l
		group.Go(func() error {
			defer count(&finished)
			return s.list(ctx, kind, l, func(document engine.Document) {
				eng.Expect(document)
				count(&objects)
			})
		})
	}
	return group.Wait()
}

// list fails if the cluster does not answer. A refusal of this one kind is noted in the listing.
func (s *Snapshot) list(ctx context.Context, kind string, into *listing, seen func(engine.Document)) error {
	resource, served := s.catalog.resources[kind]
	if !served {
		into.refusal = errGroupFailing
		return nil
	}
	// A long listing can outlast the version that it began at.
	err := retry.OnError(retry.DefaultRetry, isExpired, func() error {
		into.documents = nil
		_, err := s.client.list(ctx, resource, Watch{Kind: kind}, func(object *unstructured.Unstructured) {
			Scrub(object.Object)
			document := engine.Document{Value: s.converter.Value(object.Object)}
			into.documents = append(into.documents, document)
			seen(document)
		})
		return err
	})
	switch {
	case isRefusal(err):
		*into = listing{refusal: err}
	case err != nil:
		return fmt.Errorf("listing %s at %s: %w", resource.GroupResource(), s.client.host, err)
	}
	return nil
}
