package engine

import "encoding/json"

// List is a slice that leaves a struct comparable, as Violation is promised to be.
// Like a pointer, it equals only its own copies. The zero value is empty.
type List[T any] struct{ items *[]T }

// ListOf keeps the slice that it is given.
func ListOf[T any](items ...T) List[T] {
	if len(items) == 0 {
		return List[T]{}
	}
	return List[T]{&items}
}

// Items returns the members, which must not be modified.
func (l List[T]) Items() []T {
	if l.items == nil {
		return nil
	}
	return *l.items
}

// MarshalJSON writes an array.
func (l List[T]) MarshalJSON() ([]byte, error) { return json.Marshal(l.Items()) }

// UnmarshalJSON reads an array.
func (l *List[T]) UnmarshalJSON(encoded []byte) error {
	var items []T
	err := json.Unmarshal(encoded, &items)
	*l = ListOf(items...)
	return err
}
