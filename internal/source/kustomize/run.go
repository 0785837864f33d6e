package kustomize

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/statute/statute/internal/once"
)

// Cache holds what kustomize printed, by the content that it was given. The zero value is ready for use.
type Cache struct {
	builds sync.Map
	runs   atomic.Int64
	// objects holds what each object that was printed parses to, by its digest. Most recur in many builds.
	objects sync.Map
	// kustomizations holds the JSON of each kustomization's text, which is far quicker to decode for each build that uses it.
	kustomizations once.Map[string, []byte]
}

// Runs counts the times that kustomize was run.
func (c *Cache) Runs() int { return int(c.runs.Load()) }

// job is all that a run of kustomize depends on.
type job struct {
	files        map[string][]byte
	folder       string
	unrestricted bool
	// ownSchema says that a kustomization sets openapi.
	ownSchema bool
}

type result struct {
	done    chan struct{}
	objects []ast.Value
	err     error
}

// run builds with only the first n steps.
func (s *survey) run(n int) ([]ast.Value, error) {
	j := job{files: maps.Clone(s.files), folder: s.stagedPath(s.top.folder), unrestricted: s.build.Unrestricted}
	for _, l := range s.layers {
		content, err := json.Marshal(l.withSteps(n))
		if err != nil {
			return nil, err
		}
		j.files[s.stagedPath(l.file)], j.ownSchema = content, j.ownSchema || len(l.OpenAPI) > 0
	}
	return s.builder.Cache.run(s.ctx, j)
}

func (c *Cache) run(ctx context.Context, j job) ([]ast.Value, error) {
	entry, found := c.builds.LoadOrStore(j.digest(), &result{done: make(chan struct{})})
	r := entry.(*result)
	if !found {
		// Kustomize cannot be interrupted, so it is left to finish by itself.
		go func() {
			defer close(r.done)
			r.objects, r.err = c.kustomize(context.WithoutCancel(ctx), j)
		}()
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-r.done:
		return r.objects, r.err
	}
}

func (j job) digest() (sum [sha256.Size]byte) {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %t", j.folder, j.unrestricted)
	for _, name := range slices.Sorted(maps.Keys(j.files)) {
		fmt.Fprintf(hash, "%q %d ", name, len(j.files[name]))
		hash.Write(j.files[name])
	}
	hash.Sum(sum[:0])
	return sum
}

// schema guards the OpenAPI schema, which kustomize keeps in a global and loads on first use.
var schema struct {
	sync.RWMutex
	isLoaded bool
}

// lockSchema lets builds run together once the usual schema is loaded. Loading takes
// longer than a small build, so one that has no company runs without.
func lockSchema(isOwn bool) (unlock func()) {
	if isOwn {
		schema.Lock()
		openapi.ResetOpenAPI()
		return func() {
			openapi.ResetOpenAPI()
			schema.isLoaded = false
			schema.Unlock()
		}
	}
	for {
		if schema.TryLock() {
			if !schema.isLoaded {
				return schema.Unlock
			}
			schema.Unlock()
		}
		if schema.RLock(); schema.isLoaded {
			return schema.RUnlock
		}
		schema.RUnlock()
		schema.Lock()
		openapi.Schema()
		schema.isLoaded = true
		schema.Unlock()
	}
}

// building bounds the builds that run at once, since each holds much memory.
var building = make(chan struct{}, runtime.GOMAXPROCS(0))

func (c *Cache) kustomize(ctx context.Context, j job) (objects []ast.Value, err error) {
	building <- struct{}{}
	defer func() { <-building }()
	defer lockSchema(j.ownSchema)()
	defer func() {
		// It panics on some malformed objects.
		if cause := recover(); cause != nil {
			err = fmt.Errorf("kustomize crashed: %v", cause)
		}
	}()
	c.runs.Add(1)
	built, err := j.run()
	if err != nil {
		return nil, err
	}
	for _, object := range built.Resources() {
		values, err := c.valuesOf(ctx, &object.RNode)
		if err != nil {
			return nil, err
		}
		objects = append(objects, values...)
	}
	return objects, nil
}

// run uses the default options, under which no plugin, Helm or other program is run.
func (j job) run() (resmap.ResMap, error) {
	options := krusty.MakeDefaultOptions()
	if j.unrestricted {
		options.LoadRestrictions = types.LoadRestrictionsNone
	}
	return krusty.MakeKustomizer(options).Run(newMemory(j.files), j.folder)
}
