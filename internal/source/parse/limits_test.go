package parse_test

import (
	"strings"
	"testing"

	"github.com/statute/statute/internal/source/parse"
)

func TestPastALimit(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.yaml", strings.Repeat("kind: A\n---\n", 500_001), "more than 500000 documents"},
		{"a.yaml", "---\nitems:\n" + strings.Repeat("- kind: A\n", 500_001), "a.yaml:1: more than 500000 items"},
		{"a.json", "{\"items\":\n[" + strings.Repeat("{},", 500_001) + "{}]}", "a.json:2: more than 500000 items"},
		{"a.yaml", "a: 1\n---\n[" + strings.Repeat("{a: [[b]]},", 1_000_001) + "]", "a.yaml:2: one YAML document has more than"},
		{"a.yaml", "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]", "a.yaml:2: excessive aliasing"},
	} {
		if _, err := parse.Parse(t.Context(), c.name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
