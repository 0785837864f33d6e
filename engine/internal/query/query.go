// Package query evaluates compiled Rego over data that the caller holds.
package query

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/storage"
	"github.com/open-policy-agent/opa/v1/topdown"
	opacache "github.com/open-policy-agent/opa/v1/topdown/cache"

	"github.com/statute/statute/engine/internal/cache"
)

// Data is the store that one evaluation reads. Only its Read is called.
type Data interface {
	storage.Store
	cache.Data
}

// Program is compiled Rego.
type Program struct {
	compiler *ast.Compiler
	builtins opacache.InterQueryValueCache
	// caches is nil unless values are shared between subjects. It leaves each
	// core its own through a large evaluation, and lets them go afterwards.
	caches *sync.Pool
}

// NewProgram takes a cache of regular expressions and schemas, and whether to share values between subjects.
func NewProgram(compiler *ast.Compiler, builtins opacache.InterQueryValueCache, share bool) *Program {
	p := &Program{compiler: compiler, builtins: builtins}
	if share {
		analysis := cache.Analyse(compiler)
		p.caches = &sync.Pool{New: func() any { return cache.New(analysis) }}
	}
	return p
}

// Rules returns those at a path and below it.
func (p *Program) Rules(path ast.Ref) []*ast.Rule { return p.compiler.GetRulesWithPrefix(path) }

// Query asks for several documents, any of which may be undefined. It goes to
// topdown directly, which takes a third less time than a prepared rego query.
type Query struct {
	program   *Program
	documents []document
}

type document struct {
	ref ast.Ref
	// body is nil if no rule defines the document.
	body   ast.Body
	guards []guard
}

var answer = ast.VarTerm("answer")

// Prepare returns the query for some documents. A nil reference stands for one that is always undefined.
func (p *Program) Prepare(refs ...ast.Ref) (*Query, error) {
	q := &Query{program: p, documents: make([]document, len(refs))}
	for i, ref := range refs {
		if ref == nil || len(p.Rules(ref)) == 0 {
			continue
		}
		body, err := p.compiler.QueryCompiler().Compile(ast.NewBody(ast.Equality.Expr(answer, ast.NewTerm(ref))))
		if err != nil {
			return nil, err
		}
		q.documents[i] = document{ref: ref, body: body, guards: guardsOf(p.compiler, ref)}
	}
	return q, nil
}

// Without returns a query that leaves one document undefined.
func (q *Query) Without(index int) *Query {
	less := *q
	less.documents = slices.Clone(q.documents)
	less.documents[index] = document{}
	return &less
}

// Refs returns the path of each document, or nil for one that no rule defines.
func (q *Query) Refs() []ast.Ref {
	refs := make([]ast.Ref, len(q.documents))
	for i, d := range q.documents {
		refs[i] = d.ref
	}
	return refs
}

// Run returns the value of each document, or nil for one that is undefined. An empty set may be nil too.
func (q *Query) Run(ctx context.Context, data Data, input *ast.Term) ([]*ast.Term, error) {
	return q.RunMetered(ctx, data, input, new(Meter))
}

// RunMetered is Run under a meter, which serves one run.
func (q *Query) RunMetered(ctx context.Context, data Data, input *ast.Term, meter *Meter) ([]*ast.Term, error) {
	meter.done = ctx.Done()
	if q.program.caches == nil {
		return q.runWith(ctx, topdown.NewVirtualCache(), data, input, meter)
	}
	known := q.program.caches.Get().(*cache.Cache)
	known.Begin(data, input)
	values, err := q.runWith(ctx, known, data, input, meter)
	if err == nil {
		known.End()
		q.program.caches.Put(known)
	}
	return values, err
}

func (q *Query) runWith(ctx context.Context, known topdown.VirtualCache, data Data, input *ast.Term, meter *Meter) ([]*ast.Term, error) {
	values := make([]*ast.Term, len(q.documents))
	for i, d := range q.documents {
		if d.body == nil {
			continue
		}
		var start time.Time
		if meter.Took != nil {
			start = time.Now()
		}
		var err error
		if values[i], err = q.valueOf(ctx, d, known, data, input, meter); meter.isSpent() {
			return nil, fmt.Errorf("it needs more than %d steps, which is the limit", meter.MaxSteps)
		} else if err != nil {
			return nil, err
		}
		if meter.Took != nil {
			meter.Took[i] = time.Since(start)
		}
	}
	return values, nil
}

func (q *Query) valueOf(ctx context.Context, d document, known topdown.VirtualCache, data Data, input *ast.Term, meter *Meter) (value *ast.Term, err error) {
	if shared, isShared := known.(*cache.Cache); isShared {
		if allFail(d.guards, shared) {
			return nil, nil
		}
		if value, undefined := shared.Peek(d.ref); value != nil || undefined {
			return value, nil
		}
	}
	err = topdown.NewQuery(d.body).
		WithCompiler(q.program.compiler).
		WithStore(data).
		WithInput(input).
		WithVirtualCache(known).
		WithBaseCache(noCache{}).
		WithInterQueryBuiltinValueCache(q.program.builtins).
		WithMetrics(metrics.NoOp()).
		WithTime(time.Unix(0, 0)).
		WithCancel(meter).
		Iter(ctx, func(result topdown.QueryResult) error {
			value = result[answer.Value.(ast.Var)]
			return nil
		})
	return value, err
}

// noCache sends every read to the store, which records it and has the value at hand.
type noCache struct{}

func (noCache) Get(ast.Ref) ast.Value  { return nil }
func (noCache) Put(ast.Ref, ast.Value) {}
