package parse

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
)

// value is a term that a pool made. Equal ids mean equal terms.
type value struct {
	term *ast.Term
	id   uint32
}

// key is a string in use as the key of a map.
type key struct {
	value
	name   string
	sum    uint32
	secret bool
	// telling keys are those by which isSecretObject knows a Secret.
	telling bool
}

// member is a key and its value in a map, or a value alone in a list.
type member struct {
	key   *key
	value value
	// merged says that only a << has given the key, so that writing it is no repeat.
	merged bool
}

var (
	nullValue  = value{ast.NullTerm(), 0}
	falseValue = value{ast.BooleanTerm(false), 1}
	trueValue  = value{ast.BooleanTerm(true), 2}
)

// maxRemembered bounds a pool's lists and maps. What recurs is soon met again, and the rest would only fill memory.
const maxRemembered = 1 << 15

// pool makes each distinct value once. Manifests repeat themselves, and an
// ast.Object costs hundreds of bytes. A pool serves one goroutine at a time.
type pool struct {
	keys      map[string]*key
	strings   map[string]value
	numbers   map[string]value
	composite map[string]value
	lastID    uint32
	signature []byte
	pairs     [][2]*ast.Term
}

func newPool() *pool {
	return &pool{
		keys:      map[string]*key{},
		strings:   map[string]value{},
		numbers:   map[string]value{},
		composite: map[string]value{},
		lastID:    trueValue.id,
	}
}

func (p *pool) add(v ast.Value) value {
	p.lastID++
	return value{ast.NewTerm(v), p.lastID}
}

func (p *pool) key(name string) *key {
	k, ok := p.keys[name]
	if !ok {
		k = &key{value: p.string(name), name: name, sum: checksum(name), secret: IsSecretKey(name), telling: tellingKeys[name]}
		p.keys[name] = k
	}
	return k
}

func checksum(name string) uint32 { return crc32.ChecksumIEEE([]byte(name)) }

func (p *pool) string(s string) value {
	v, ok := p.strings[s]
	if !ok {
		v = p.add(ast.String(s))
		p.strings[s] = v
	}
	return v
}

func (p *pool) number(digits string) value {
	v, ok := p.numbers[digits]
	if !ok {
		v = p.add(ast.Number(digits))
		p.numbers[digits] = v
	}
	return v
}

// float gives 80.0 as 80, as kubectl does. What JSON cannot hold stays as it was written.
func (p *pool) float(f float64, written string) value {
	switch {
	case math.IsInf(f, 0) || math.IsNaN(f):
		return p.string(written)
	case f == math.Trunc(f) && math.Abs(f) < 1e21:
		return p.number(strconv.FormatFloat(f, 'f', -1, 64))
	}
	return p.number(strconv.FormatFloat(f, 'g', -1, 64))
}

func boolean(b bool) value {
	if b {
		return trueValue
	}
	return falseValue
}

func (p *pool) list(members []member) value {
	p.signature = append(p.signature[:0], '[')
	for _, m := range members {
		p.signature = binary.LittleEndian.AppendUint32(p.signature, m.value.id)
	}
	if v, ok := p.composite[string(p.signature)]; ok {
		return v
	}
	terms := make([]*ast.Term, len(members))
	for i, m := range members {
		terms[i] = m.value.term
	}
	return p.remember(ast.NewArray(terms...))
}

// object needs members whose keys differ.
func (p *pool) object(members []member) value {
	p.signature = append(p.signature[:0], '{')
	for _, m := range members {
		p.signature = binary.LittleEndian.AppendUint32(p.signature, m.key.id)
		p.signature = binary.LittleEndian.AppendUint32(p.signature, m.value.id)
	}
	if v, ok := p.composite[string(p.signature)]; ok {
		return v
	}
	p.pairs = p.pairs[:0]
	for _, m := range members {
		p.pairs = append(p.pairs, [2]*ast.Term{m.key.term, m.value.term})
	}
	return p.remember(ast.NewObject(p.pairs...))
}

func (p *pool) remember(v ast.Value) value {
	if len(p.composite) == maxRemembered {
		clear(p.composite)
	}
	made := p.add(v)
	p.composite[string(p.signature)] = made
	return made
}
