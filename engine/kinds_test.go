package engine

import (
	"fmt"
	"slices"
	"testing"

	"github.com/statute/statute/engine/internal/rulebook"
)

func TestEndlessKindsAreEvaluatedButNotAllRemembered(t *testing.T) {
	everything := &rulebook.Stage{Kinds: rulebook.Kinds{"*/*"}}
	e := &Engine{book: &rulebook.Book{Stages: []*rulebook.Stage{everything}}}
	for i := range 1000 {
		if kind := fmt.Sprintf("net.example/K%01000d", i); !slices.Contains(e.traitsOf(kind).stages, everything) {
			t.Fatalf("kind %d has no stage", i)
		}
	}
	held := 0
	for kind := range e.kinds.Range {
		held += len(kind.(string))
	}
	if held == 0 || held > maxKindBytes {
		t.Errorf("holds %d bytes of names, want some and at most %d", held, maxKindBytes)
	}
}
