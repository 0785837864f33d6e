package kustomize

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/openapi"

	"github.com/statute/statute/internal/source/parse"
)

// Cache holds what kustomize printed, by the content that it was given. The zero value is ready for use.
type Cache struct {
	builds sync.Map
	runs   atomic.Int64
	// parser lets the objects of all builds share their equal parts. The mutex kustomizing guards it.
	parser *parse.Parser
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

// kustomizing guards the OpenAPI schema, which kustomize keeps in a global.
var kustomizing sync.Mutex

func (c *Cache) kustomize(ctx context.Context, j job) (objects []ast.Value, err error) {
	kustomizing.Lock()
	defer kustomizing.Unlock()
	if j.ownSchema {
		openapi.ResetOpenAPI()
		defer openapi.ResetOpenAPI()
	}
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
	if c.parser == nil {
		c.parser = parse.NewParser(nil, new(atomic.Int64))
	}
	for _, resource := range built.Resources() {
		text, err := resource.MarshalJSON()
		if err != nil {
			return nil, err
		}
		parsed, err := c.parser.Parse(ctx, "object.json", text)
		if err != nil {
			return nil, err
		}
		for _, document := range parsed.Documents {
			objects = append(objects, document.Value)
		}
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
