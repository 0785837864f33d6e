package parse_test

import (
	"sync/atomic"
	"testing"

	"github.com/statute/statute/internal/source/parse"
)

func TestATemplateIsToldFromABrokenFile(t *testing.T) {
	const broken = "a:\n  - b: 1\n   c: 2\n"
	for text, want := range map[string]bool{
		"a: {{ .Values.a }}":                        true,
		"{{- if .Values.a }}\na: 1\n{{- end }}":     true,
		"a:\n  b: 1\n  {{- toYaml . | nindent 2 }}": true,
		`a: "{{ include "name" . }}"`:               true,
		"a: {{ include \"a\" (dict\n  \"b\" 1) }}":  true,
		"{% if a %}\na: '{{ a }}'\n{% endif %}":     true,
		`{"a": {{ .a }}}`:                           true,
		broken:                                      false,
		broken + `d: "{{ $labels.pod }} is down"`:   false,
		"d: '{{ a }}'\n" + broken:                   false,
		"d: |\n  {{ range . }}\n  x\n" + broken:     false,
		"# {{ a }}\n" + broken:                      false,
		"d: pod {{ a }}\n" + broken:                 false,
	} {
		file, err := parse.NewParser(nil, new(atomic.Int64)).Parse(t.Context(), "a.yaml", []byte(text))
		if err == nil {
			t.Fatalf("%q parses", text)
		}
		if got := parse.Diagnose(t.Context(), file, err).TemplateLine > 0; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}
