package workloadtest

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/policies"
	"github.com/statute/statute/test/testtool"
)

var sharedEngine = sync.OnceValues(func() (*engine.Engine, error) { return engine.New(policies.FS) })

// predict returns the workload pack's errors on a whole cluster, by namespace.
func predict(t *testing.T, objects []any) map[string][]engine.Violation {
	t.Helper()
	file := testtool.Must(parse.Parse(t.Context(), "cluster.json", testtool.Must(json.Marshal(objects))))
	input := engine.Input{Documents: file.Documents, Settings: engine.Settings{Complete: true}}
	found := map[string][]engine.Violation{}
	for _, v := range testtool.Must(testtool.Must(sharedEngine()).Evaluate(t.Context(), input)).Report().Violations {
		if v.Rule == "input/not-judged" {
			t.Fatal(v.Message)
		}
		if v.Severity == engine.Error && strings.HasPrefix(v.Rule, "workload/") {
			found[v.Resource.Namespace] = append(found[v.Resource.Namespace], v)
		}
	}
	return found
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

// seldom picks one time in so many, and otherwise gives the zero value.
func seldom[T any](r *rand.Rand, oneIn int, from ...T) (picked T) {
	if r.IntN(oneIn) == 0 {
		return pick(r, from...)
	}
	return picked
}
