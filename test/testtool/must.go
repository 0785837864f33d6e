package testtool

import "testing"

// Check ends a test if a step that it relies on has failed.
func Check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must returns a value, or panics if there is none.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
