package terms

import (
	"encoding/json"
	"sync/atomic"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Encodings keeps the JSON of recent statuses, since healthy objects have few different ones.
type Encodings [1 << 11]atomic.Pointer[encoding]

type encoding struct {
	term *ast.Term
	json json.RawMessage
}

// Of returns the JSON of a term, which must not be modified.
func (recent *Encodings) Of(term *ast.Term) (json.RawMessage, error) {
	slot := &recent[uint(term.Hash())%uint(len(recent))]
	if known := slot.Load(); known != nil && Identical(known.term, term) {
		return known.json, nil
	}
	encoded, err := Encode(term.Value)
	if err == nil {
		slot.Store(&encoding{term, encoded})
	}
	return encoded, err
}
