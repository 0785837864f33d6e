package engine

import (
	"context"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/metrics"
	"github.com/open-policy-agent/opa/v1/topdown"
	"github.com/open-policy-agent/opa/v1/topdown/cache"
)

// query asks for several documents, any of which may be undefined. It goes to
// topdown directly, which takes a third less time than a prepared rego query.
type query struct {
	compiler     *ast.Compiler
	builtinCache cache.InterQueryValueCache
	documents    []document
	sharing      *sharing
	memos        *memos
}

type document struct {
	shortcut
	// body is nil if no rule defines the document.
	body   ast.Body
	guards []guard
}

var answer = ast.VarTerm("answer")

func (e *Engine) prepare(compiler *ast.Compiler, refs ...ast.Ref) (query, error) {
	shared := &sharing{compiler: compiler}
	q := query{
		compiler:     compiler,
		builtinCache: e.builtinCache,
		documents:    make([]document, len(refs)),
		sharing:      shared,
		memos:        newMemos(shared),
	}
	for i, ref := range refs {
		if len(compiler.GetRulesWithPrefix(ref)) == 0 {
			continue
		}
		body, err := compiler.QueryCompiler().Compile(ast.NewBody(ast.Equality.Expr(answer, ast.NewTerm(ref))))
		if err != nil {
			return query{}, err
		}
		q.documents[i] = document{shortcut: shortcutTo(compiler, ref), body: body, guards: guardsOf(compiler, ref)}
	}
	return q, nil
}

// without returns a query that leaves one document undefined.
func (q query) without(index int) query {
	q.documents = slices.Clone(q.documents)
	q.documents[index].body = nil
	return q
}

// run returns the value of each document, or nil for one that is undefined. An empty set may be nil too.
func (q query) run(ctx context.Context, data *view, input *ast.Term) ([]*ast.Term, error) {
	values := make([]*ast.Term, len(q.documents))
	known := q.memos.take(data)
	known.begin(data, input)
	for i, d := range q.documents {
		if d.body == nil {
			continue
		}
		var err error
		start := data.watch.start()
		values[i], err = q.valueOf(ctx, d, known)
		data.watch.stop(i, start)
		if err != nil {
			return nil, err
		}
	}
	known.succeed()
	q.memos.release(known, data)
	return values, nil
}

func (q query) valueOf(ctx context.Context, d document, known *memo) (value *ast.Term, err error) {
	if allFail(d.guards, known) {
		return nil, nil
	}
	if value, undefined := known.peek(d.shortcut); value != nil || undefined {
		return value, nil
	}
	err = topdown.NewQuery(d.body).
		WithCompiler(q.compiler).
		WithStore(known.data).
		WithInput(known.input).
		WithVirtualCache(known).
		WithBaseCache(noCache{}).
		WithInterQueryBuiltinValueCache(q.builtinCache).
		WithMetrics(metrics.NoOp()).
		WithTime(time.Unix(0, 0)).
		WithCancel(cancellation{ctx.Done()}).
		Iter(ctx, func(result topdown.QueryResult) error {
			value = result[answer.Value.(ast.Var)]
			return nil
		})
	return value, err
}

// noCache sends every read to the view, which records it and has the value at hand.
type noCache struct{}

func (noCache) Get(ast.Ref) ast.Value  { return nil }
func (noCache) Put(ast.Ref, ast.Value) {}

// cancellation stops an evaluation when its context ends.
type cancellation struct{ done <-chan struct{} }

func (cancellation) Cancel() {}

func (c cancellation) Cancelled() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}
