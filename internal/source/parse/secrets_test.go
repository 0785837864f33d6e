package parse_test

import (
	"strings"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

const secret = "hunter2"

func TestExcerptsHoldNoSecret(t *testing.T) {
	for name, text := range map[string]string{
		"block.yaml":     "data:\n  a: hunter2\n  b: |\n    hunter2\nname: shown",
		"flow.yaml":      "{data: {a: hunter2}, name: shown, password: hunter2}",
		"wrapped.yaml":   "{data: {a: x,\n  b: hunter2}, name: shown}",
		"repeated.yaml":  "{data: {a: hunter2}, name: shown, data: {}}",
		"anchor.yaml":    "a: &a hunter2\nb: &b [*a]\nname: shown\ndata: {c: *b}",
		"env.yaml":       "env: [{name: DB_PASSWORD, value: hunter2}]\nname: shown",
		"address.yaml":   "repo: https://me:hunter2@example.com\nname: shown",
		"embedded.yaml":  "patch: '{stringData: {a: hunter2}}'\nname: shown",
		"separator.yaml": "a: \"\u2028\"\ndata:\n  b: hunter2\nname: shown",
		"minified.json":  `{"é":{"kubectl.kubernetes.io/last-applied-configuration":"hunter2"},"name":"shown","bmcCredentials":{"a":"hunter2"}}`,
	} {
		file := mustParse(t, name, text)
		for line := range 7 {
			for column := range len(text) {
				if excerpt, _, _, _ := file.Excerpt(line, column); strings.Contains(excerpt, secret) {
					t.Fatalf("%s:%d:%d shows %s", name, line, column, excerpt)
				}
			}
		}
		if got := underlined(file, 0, engine.Path{"name"}); !strings.Contains(got, "shown") {
			t.Errorf("%s: the field beside the secret came out as %s", name, got)
		}
	}
}

func TestErrorsHoldNoSecret(t *testing.T) {
	for name, text := range map[string]string{
		"alias.yaml":  "stringData: {a: *hunter2}",
		"tag.yaml":    "data: {a: !!int hunter2}",
		"key.yaml":    "data: {a: {{hunter2}}}",
		"bare.json":   `{"data": {"a": @hunter2}}`,
		"escape.json": `{"data": {"a": "\uhunter2"}}`,
	} {
		_, err := parse.Parse(t.Context(), name, []byte(text))
		if err == nil || strings.Contains(err.Error(), "hunt") || strings.Contains(err.Error(), "'h'") {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLongLineIsClipped(t *testing.T) {
	filler := strings.Repeat("é", 5000)
	file := mustParse(t, "a.json", `{"a":"`+filler+`","port":80,"b":"`+filler+`"}`)
	at := file.Documents[0].Locator.Locate(engine.Path{"port"})
	line, start, end, ok := file.Excerpt(at.Line, at.Column)
	if !ok || line[start:end] != "80" || len(line) > 200 || strings.ToValidUTF8(line, "") != line {
		t.Errorf("got %q, %d to %d", line, start, end)
	}
}
