// Package schema checks objects against the types and CRDs of their kinds, with the API server's own
// validators. It gives no verdict: what it finds goes to the input pack as facts, whose rules word it.
//
//   - schema.faults, by object id: where the object departs from its schema. See [fault].
//   - schema.previous, by object id: the earlier version of a changed object of a built-in kind.
//   - schema.defined, by GROUP/Kind: true for each kind whose CRD is in the input.
//   - schema.server, under "this": the version of Kubernetes, if the user gave one.
package schema

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"github.com/statute/statute/engine"
)

// Parameter is the input pack's switch for validation, which this package obeys too.
const Parameter = "input.validate"

// IsOn says whether the settings leave validation on.
func IsOn(settings engine.Settings) bool { return settings.Parameters[Parameter] != false }

// Validator loads each schema when an object first needs it, and checks equal objects once, so share one
// between the environments of a run and the sides of a diff. The zero value works, and is safe for concurrent use.
type Validator struct {
	// Catalogs are asked in order for a kind that has no CRD in the input.
	Catalogs []*Catalog
	// KubeVersion is the version of the cluster, such as 1.34, or empty if that is not known.
	KubeVersion string

	definitions memo[struct{}, *definition]
	results     memo[*typeSchema, []fault]
}

// Annotate returns the input with the facts that the package describes, and with the scope of each kind that
// a CRD defines. It also returns the kinds that it had no schema for, each as Kind.GROUP.
//
// An object is an update of its last copy in previous.
func (v *Validator) Annotate(ctx context.Context, input engine.Input, previous []engine.Document) (engine.Input, []string, error) {
	objects := objectsOf(input.Documents)
	defined := v.definedIn(objects)
	input.Settings.ClusterScoped = slices.Concat(input.Settings.ClusterScoped, defined.clusterScoped())
	for _, catalog := range v.Catalogs {
		input.Settings.ClusterScoped = append(input.Settings.ClusterScoped, catalog.crds.clusterScoped()...)
	}
	if !IsOn(input.Settings) {
		return input, nil, nil
	}
	input.Documents = slices.Clone(input.Documents)
	input.Facts = slices.Concat(input.Facts, defined.facts(), v.serverFacts())
	earlier := newHistory(objectsOf(previous), input.Settings.Namespace)

	var mutex sync.Mutex
	unchecked := map[string]bool{}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, o := range objects {
		if o.inventory || o.stored {
			continue
		}
		group.Go(func() error {
			facts, checked, err := v.factsAbout(ctx, o, earlier.of(o), defined)
			document := &input.Documents[o.index]
			document.Facts = slices.Concat(document.Facts, facts)
			if !checked {
				mutex.Lock()
				defer mutex.Unlock()
				unchecked[o.kind.GroupKind().String()] = true
			}
			return err
		})
	}
	err := group.Wait()
	for _, catalog := range v.Catalogs {
		input.Notices = slices.Concat(input.Notices, catalog.remote.notices())
	}
	return input, slices.Sorted(maps.Keys(unchecked)), err
}

func (v *Validator) serverFacts() []engine.Fact {
	if v.KubeVersion == "" {
		return nil
	}
	return []engine.Fact{{Index: "schema.server", Key: "this", Value: ast.String(v.KubeVersion)}}
}

// factsAbout takes the earlier version of the object, or nil.
func (v *Validator) factsAbout(ctx context.Context, o, previous *object, defined definitions) (facts []engine.Fact, checked bool, err error) {
	if err := ctx.Err(); err != nil {
		return nil, false, err
	}
	if previous != nil && equal(previous.value, o.value) {
		previous = nil
	}
	var faults []fault
	if builtIn := builtInSchema(o.kind); builtIn != nil {
		faults, checked = v.check(ctx, builtIn, o, nil), true
		if previous != nil {
			facts = append(facts, engine.Fact{Index: "schema.previous", Value: previous.value})
		}
	} else if faults, checked, err = v.checkCustom(ctx, o, previous, defined); err != nil {
		return nil, false, err
	}
	for _, f := range faults {
		facts = append(facts, engine.Fact{Index: "schema.faults", Value: f.value()})
	}
	return facts, checked, nil
}

// checkCustom prefers the CRDs of the input, which are the cluster's own, to those that it may or may not have.
func (v *Validator) checkCustom(ctx context.Context, o, previous *object, defined definitions) (faults []fault, checked bool, err error) {
	if own := defined[o.kind.GroupKind()]; own != nil {
		if served := servedVersions(own); len(served) > 0 && !slices.Contains(served, o.kind.Version) {
			return []fault{unserved(o.kind.Group, served)}, true, nil
		}
		faults, checked = v.checkAgainstAny(ctx, own, o, previous)
		faults = slices.Clone(faults)
		for i := range faults {
			faults[i].Own = true
		}
		return faults, checked, nil
	}
	for _, catalog := range append(slices.Clip(v.Catalogs), gatewayAPI) {
		candidates, err := catalog.definitionsOf(ctx, o.kind)
		if err != nil {
			return nil, false, err
		}
		if faults, checked = v.checkAgainstAny(ctx, candidates, o, previous); checked {
			return faults, true, nil
		}
	}
	return nil, false, nil
}

// checkAgainstAny gives the fewest faults that any of the definitions finds, since any may be the one that is installed.
func (v *Validator) checkAgainstAny(ctx context.Context, candidates []*definition, o, previous *object) (fewest []fault, checked bool) {
	for _, candidate := range candidates {
		schema := candidate.schemaOf(o.kind.Version)
		if schema == nil {
			continue
		}
		if faults := v.check(ctx, schema, o, previous); !checked || len(faults) < len(fewest) {
			fewest, checked = faults, true
		}
		if len(fewest) == 0 {
			break
		}
	}
	return fewest, checked
}

func (v *Validator) check(ctx context.Context, schema *typeSchema, o, previous *object) []fault {
	// Another version of the kind would first have to be converted.
	if previous != nil && previous.kind == o.kind {
		return schema.checkUpdate(ctx, o, previous)
	}
	return v.results.get(schema, o.value, func() []fault { return schema.checkCreate(ctx, o) })
}
