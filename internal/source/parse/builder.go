package parse

import (
	"context"
	"fmt"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
)

// builder gathers one file's values and places as a decoder walks it.
type builder struct {
	*Parser
	ctx  context.Context
	file *File

	// stack holds the members so far of every map and list that is open.
	stack []member
	path  []step
	// repeats are the current document's repeated keys.
	repeats []repeat
	// hiding says that the last of the file's secrets has ended, but at a position not yet known.
	hiding bool
	// secrecy counts the open values that are secret.
	secrecy int
}

// step is a key, or an index if key is nil.
type step struct {
	key    *key
	index  int
	secret bool
}

// repeat is a key that its map already had.
type repeat struct {
	path engine.Path
	at   position
}

func (b *builder) errorf(at position, format string, args ...any) error {
	return &Error{File: b.file.Name, Line: int(at.line), Cause: fmt.Sprintf(format, args...)}
}

// open adds the place of a value that is about to be read. The caller must close it.
func (b *builder) open(at position) (uint32, error) {
	index := uint32(len(b.file.places))
	switch {
	case len(b.path) > maxDepth:
		return 0, b.pastLimit(at, "nested more than %d levels deep", maxDepth)
	case index >= maxValues:
		return 0, b.pastLimit(at, "more than %d values", maxValues)
	case len(b.stack) > MaxDocuments:
		return 0, b.pastLimit(at, tooManyItems, MaxDocuments)
	case index%(1<<16) == 0 && b.ctx.Err() != nil:
		return 0, b.ctx.Err()
	}
	opened := place{position: at}
	if len(b.path) > 0 && b.path[len(b.path)-1].key != nil {
		opened.key = b.path[len(b.path)-1].key.sum
	}
	b.file.places = append(b.file.places, opened)
	return index, nil
}

func (b *builder) close(index uint32) {
	b.file.places[index].end = uint32(len(b.file.places))
}

// reach notes the start of a key or value, which is where a secret before it ends.
func (b *builder) reach(at position) {
	if b.hiding {
		b.file.secrets[len(b.file.secrets)-1].to = at
		b.hiding = false
	}
}

// enter begins the value under a key that is written at the given position.
func (b *builder) enter(k *key, at position) {
	b.reach(at)
	b.path = append(b.path, step{key: k, secret: k.secret || k.name == "value" && b.followsSecretName()})
	if b.path[len(b.path)-1].secret {
		if b.secrecy == 0 {
			b.file.secrets = append(b.file.secrets, span{from: at, to: endOfFile})
		}
		b.secrecy++
	}
}

// followsSecretName says whether the member just read names a secret, as name: DB_PASSWORD does in env.
func (b *builder) followsSecretName() bool {
	if len(b.stack) == 0 {
		return false
	}
	last := b.stack[len(b.stack)-1]
	name, isText := last.value.term.Value.(ast.String)
	return isText && last.key != nil && last.key.name == "name" && b.key(string(name)).secret
}

func (b *builder) enterItem(index int) { b.path = append(b.path, step{index: index}) }

// leave ends the innermost value, and returns the key that it was under.
func (b *builder) leave() *key {
	left := b.path[len(b.path)-1]
	b.path = b.path[:len(b.path)-1]
	if left.secret {
		b.secrecy--
		b.hiding = b.secrecy == 0
	}
	return left.key
}

// fields is a map that is being read.
type fields struct {
	base  int
	place uint32
	from  position
	// secretsBefore counts the file's secrets that begin before the map.
	secretsBefore int
	// telling says that it has a key by which a Secret is known, and lostSecret that a later kind replaced that one.
	telling, lostSecret bool
	// index is built only once the map is too large to scan.
	index map[*key]int
}

func (b *builder) beginMap(place uint32, from position) fields {
	return fields{base: len(b.stack), place: place, from: from, secretsBefore: len(b.file.secrets)}
}

const scannedKeys = 16

// find returns the place of a key on the stack, or -1.
func (b *builder) find(m *fields, k *key) int {
	members := b.stack[m.base:]
	if len(members) <= scannedKeys {
		for i := range members {
			if members[i].key == k {
				return m.base + i
			}
		}
		return -1
	}
	if m.index == nil {
		m.index = map[*key]int{}
	}
	for i := len(m.index); i < len(members); i++ {
		m.index[members[i].key] = m.base + i
	}
	if i, ok := m.index[k]; ok {
		return i
	}
	return -1
}

// set leaves the innermost value and stores it in its map.
func (b *builder) set(m *fields, v value, keyAt position) {
	if i := b.find(m, b.path[len(b.path)-1].key); i >= 0 && !b.stack[i].merged {
		b.repeats = append(b.repeats, repeat{path: b.currentPath(), at: keyAt})
	}
	b.store(m, member{key: b.leave(), value: v})
}

// store replaces any member of the same key.
func (b *builder) store(m *fields, added member) {
	m.telling = m.telling || added.key.telling
	i := b.find(m, added.key)
	if i < 0 {
		b.stack = append(b.stack, added)
		return
	}
	m.lostSecret = m.lostSecret || added.key.name == "kind" && isSecretKind(b.stack[i].value.term.Value)
	added.merged = added.merged && b.stack[i].merged
	b.stack[i] = added
}

func (b *builder) push(v value) { b.stack = append(b.stack, member{key: b.leave(), value: v}) }

func (b *builder) endMap(m *fields) value {
	v := b.object(b.stack[m.base:])
	b.stack = b.stack[:m.base]
	if m.lostSecret || m.telling && isSecretObject(v.term.Value) {
		b.hideObject(m)
	}
	return v
}

func (b *builder) endList(base int) value {
	v := b.list(b.stack[base:])
	b.stack = b.stack[:base]
	return v
}

func (b *builder) currentPath() engine.Path {
	path := make(engine.Path, len(b.path))
	for i, s := range b.path {
		if s.key != nil {
			path[i] = s.key.name
		} else {
			path[i] = s.index
		}
	}
	return slices.Clip(path)
}
