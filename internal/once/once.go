// Package once remembers results by key.
package once

import "sync"

// Map computes each key's value once, however many ask at the same time. The zero value is empty.
type Map[K comparable, V any] struct{ entries sync.Map }

// Get returns what compute gave the first time that the key was asked for.
func (m *Map[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	result, known := m.entries.Load(key)
	if !known {
		result, _ = m.entries.LoadOrStore(key, sync.OnceValues(compute))
	}
	return result.(func() (V, error))()
}
