package wait

import (
	"context"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
)

const (
	// readinessPack reads nothing but its subject, and workloadPack nothing in another namespace.
	readinessPack, workloadPack = "readiness", "workload"
	// meshPack is about a migration, and its errors keep nothing from being ready.
	meshPack = "mesh"
)

// scope is as little of a cluster as the packs need for some targets.
type scope struct {
	kinds, namespaces []string
	packs             []string
	// local kinds are watched in the targets' namespaces, and wide ones in all where that is allowed.
	local, wide []string
	// mayListEverywhere is asked once for each kind.
	mayListEverywhere map[string]bool
}

func newScope(ctx context.Context, eng *engine.Engine, settings engine.Settings, targets []Target) (*scope, error) {
	s := &scope{packs: []string{readinessPack}, mayListEverywhere: map[string]bool{}}
	for _, target := range targets {
		s.kinds, s.namespaces = append(s.kinds, target.Kind), append(s.namespaces, target.Namespace)
	}
	s.kinds, s.namespaces = set(s.kinds), slices.DeleteFunc(set(s.namespaces), func(name string) bool { return name == "" })
	s.local = slices.Clone(s.kinds)

	input := engine.Input{Settings: settings}
	for _, kind := range s.kinds {
		group, name, _ := strings.Cut(kind, "/")
		sample := map[string]any{"apiVersion": group + "/v1", "kind": name, "metadata": map[string]any{"name": "sample"}}
		input.Documents = append(input.Documents, engine.Document{Value: ast.MustInterfaceToValue(sample)})
	}
	for _, pack := range eng.Packs() {
		if pack == readinessPack || pack == meshPack || len(settings.Packs) > 0 && !slices.Contains(settings.Packs, pack) {
			continue
		}
		input.Settings.Packs = []string{pack}
		reads, err := eng.Reads(ctx, input, true, func(string) bool { return false })
		switch {
		case err != nil:
			return nil, err
		case len(reads) == 0:
			continue
		case pack == workloadPack:
			s.local = append(s.local, reads...)
		default:
			s.wide = append(s.wide, reads...)
		}
		s.packs = append(s.packs, pack)
	}
	return s, nil
}

func (s *scope) covers(target Target) bool {
	return slices.Contains(s.kinds, target.Kind) && (target.Namespace == "" || slices.Contains(s.namespaces, target.Namespace))
}

func (s *scope) watches(ctx context.Context, client *cluster.Client, catalog *cluster.Catalog) (watches []cluster.Watch) {
	for _, kind := range set(slices.Concat(s.local, s.wide)) {
		isWide := slices.Contains(s.wide, kind)
		if _, asked := s.mayListEverywhere[kind]; isWide && !asked && catalog.Namespaced(kind) {
			s.mayListEverywhere[kind] = client.MayListEverywhere(ctx, catalog, kind)
		}
		if !catalog.Namespaced(kind) || s.mayListEverywhere[kind] {
			watches = append(watches, cluster.Watch{Kind: kind})
			continue
		}
		for _, namespace := range s.namespaces {
			watches = append(watches, cluster.Watch{Kind: kind, Namespace: namespace, Partial: isWide})
		}
	}
	return watches
}

func set(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// kindName writes a GROUP/Kind as in Deployment.apps.
func kindName(kind string) string {
	group, name, _ := strings.Cut(kind, "/")
	return strings.TrimSuffix(name+"."+group, ".")
}
