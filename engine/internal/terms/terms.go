// Package terms reads and builds OPA's values.
package terms

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
)

// Field returns the value at a key, or nil if there is none or the term is no object.
func Field(term *ast.Term, key *ast.Term) *ast.Term {
	if term != nil {
		if object, ok := term.Value.(ast.Object); ok {
			return object.Get(key)
		}
	}
	return nil
}

// Text returns a string's value, and "" for anything else.
func Text(term *ast.Term) string {
	if term != nil {
		if s, ok := term.Value.(ast.String); ok {
			return string(s)
		}
	}
	return ""
}

// Members returns those of a set or an array.
func Members(term *ast.Term) []*ast.Term {
	if term == nil {
		return nil
	}
	switch collection := term.Value.(type) {
	case ast.Set:
		return collection.Slice()
	case *ast.Array:
		all := make([]*ast.Term, collection.Len())
		for i := range all {
			all[i] = collection.Elem(i)
		}
		return all
	}
	return nil
}

// With returns a shallow copy of an object with one key set, or removed if value is nil.
func With(object, key, value *ast.Term) *ast.Term {
	copied := ast.NewObject()
	if original, ok := object.Value.(ast.Object); ok {
		original.Foreach(func(k, v *ast.Term) {
			if !k.Equal(key) {
				copied.Insert(k, v)
			}
		})
	}
	if value != nil {
		copied.Insert(key, value)
	}
	return ast.NewTerm(copied)
}

// Without returns an object less the field at a path of keys. It copies only if there is one.
func Without(object *ast.Term, path []string) *ast.Term {
	if len(path) == 0 {
		return object
	}
	key := ast.StringTerm(path[0])
	field := Field(object, key)
	if field == nil {
		return object
	}
	if len(path) == 1 {
		return With(object, key, nil)
	}
	if less := Without(field, path[1:]); less != field {
		return With(object, key, less)
	}
	return object
}

// Encode writes JSON.
func Encode(value ast.Value) (json.RawMessage, error) {
	native, err := ast.JSON(value)
	if err != nil {
		return nil, err
	}
	return json.Marshal(native)
}

// Decode fills a Go value by way of JSON.
func Decode(value ast.Value, into any) error {
	encoded, err := Encode(value)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}

// Descend follows a storage path, in which an index is a string too.
func Descend(term *ast.Term, path []string) *ast.Term {
	for _, step := range path {
		if term == nil {
			return nil
		}
		switch collection := term.Value.(type) {
		case ast.Object:
			term = collection.Get(ast.InternedTerm(step))
		case ast.Set:
			if term = ast.InternedTerm(step); !collection.Contains(term) {
				return nil
			}
		case *ast.Array:
			index, err := strconv.Atoi(step)
			if err != nil || index < 0 || index >= collection.Len() {
				return nil
			}
			term = collection.Elem(index)
		default:
			return nil
		}
	}
	return term
}

// Identical is stricter than Equal, to which 1.1 and 1.10 are the same although they print differently.
func Identical(a, b *ast.Term) bool {
	return a == b || a != nil && b != nil && a.Equal(b) && sameDigits(a, b)
}

// sameDigits takes equal terms.
func sameDigits(a, b *ast.Term) bool {
	if a == b {
		return true
	}
	switch value := a.Value.(type) {
	case ast.Number:
		return value == b.Value
	case ast.Object:
		other := b.Value.(ast.Object)
		return !value.Until(func(key, member *ast.Term) bool {
			_, isName := key.Value.(ast.String)
			return !sameDigits(member, other.Get(key)) || !isName && !slices.EqualFunc(value.Keys(), other.Keys(), sameDigits)
		})
	}
	return slices.EqualFunc(Members(a), Members(b), sameDigits)
}
