package schema

import (
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
)

// memo works a result out once for each key and content of a document. The zero value is empty.
type memo[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[memoKey[K]][]memoEntry[V]
}

type memoKey[K comparable] struct {
	key  K
	hash int
}

type memoEntry[V any] struct {
	document ast.Value
	result   func() V
}

func (m *memo[K, V]) get(key K, document ast.Value, compute func() V) V {
	return m.entry(memoKey[K]{key, document.Hash()}, document, compute).result()
}

func (m *memo[K, V]) entry(key memoKey[K], document ast.Value, compute func() V) memoEntry[V] {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	for _, entry := range m.entries[key] {
		if equal(entry.document, document) {
			return entry
		}
	}
	if m.entries == nil {
		m.entries = map[memoKey[K]][]memoEntry[V]{}
	}
	entry := memoEntry[V]{document, sync.OnceValue(compute)}
	m.entries[key] = append(m.entries[key], entry)
	return entry
}

func equal(a, b ast.Value) bool { return a == b || a.Hash() == b.Hash() && a.Compare(b) == 0 }
