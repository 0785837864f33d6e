package query

import (
	"context"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/storage"

	"github.com/statute/statute/engine/internal/cache"
	"github.com/statute/statute/engine/internal/reads"
	"github.com/statute/statute/engine/internal/terms"
)

// Found is how Data answers a read, given the term at its path, or nil if there is none.
func Found(term *ast.Term) (any, error) {
	if term == nil {
		return nil, errNotFound
	}
	return term.Value, nil
}

var errNotFound = &storage.Error{Code: storage.NotFoundErr, Message: "document missing"}

// Constant returns the data of an evaluation that belongs to no world. It is empty if the term is nil.
func Constant(data *ast.Term) Data { return &constant{data: data} }

type constant struct {
	storage.Store

	data *ast.Term
	log  reads.Log
}

func (c *constant) Read(_ context.Context, _ storage.Transaction, path storage.Path) (any, error) {
	return Found(terms.Descend(c.data, path))
}

func (c *constant) Scope() cache.Scope     { return cache.Scope{Params: c.data} }
func (c *constant) Reads() *reads.Log      { return &c.log }
func (*constant) Subject(string) *ast.Term { return nil }
