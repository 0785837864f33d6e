package helm

import "sync"

// memo computes each key's value once, however many ask at the same time.
type memo[K comparable, V any] struct{ entries sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	once, _ := m.entries.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (V, error))()
}
