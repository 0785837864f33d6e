package parse

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
)

// A Converter starts afresh after so many distinct values or bytes of input, so that one may live for months.
const (
	converterValues = 50_000
	converterBytes  = 16 << 20
	// memberBytes is about what a list or a map keeps for each member, whatever that is.
	memberBytes = 20
)

// Converter turns decoded JSON into values that share what they have in common.
// The zero value works, and it is safe for concurrent use.
type Converter struct {
	mutex sync.Mutex
	pool  *pool
	bytes int
}

// Value converts what a JSON decoder puts into an `any`.
func (c *Converter) Value(decoded any) ast.Value {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.pool == nil || c.pool.lastID > converterValues || c.bytes > converterBytes {
		c.pool, c.bytes = newPool(), 0
	}
	return c.convert(decoded).term.Value
}

func (c *Converter) convert(decoded any) value {
	p := c.pool
	switch v := decoded.(type) {
	case map[string]any:
		members := make([]member, 0, len(v))
		for _, name := range slices.Sorted(maps.Keys(v)) {
			c.bytes += len(name) + memberBytes
			members = append(members, member{key: p.key(name), value: c.convert(v[name])})
		}
		return p.object(members)
	case []any:
		c.bytes += len(v) * memberBytes
		members := make([]member, len(v))
		for i, item := range v {
			members[i].value = c.convert(item)
		}
		return p.list(members)
	case string:
		c.bytes += len(v)
		return p.string(v)
	case bool:
		return boolean(v)
	case int64:
		return p.number(strconv.FormatInt(v, 10))
	case float64:
		return p.float(v, "")
	case json.Number:
		return p.number(v.String())
	}
	return nullValue
}
