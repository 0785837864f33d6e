package parse_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// FuzzParse wants an error that names the file, or documents whose every field has a place and a sound excerpt.
func FuzzParse(f *testing.F) {
	f.Add(located, false)
	f.Add("a: &a {kind: PodList, items: [{}, {b: 1, b: 2}]}\n---\n{<<: [*a], data: *a}\n---\n[*a, {? &k x : *k}]", false)
	f.Add("\xff\xfea\x00:\x00 \x001\x00", false)
	f.Add(`{"kind": "List", "items": [{"a": [1.5, null], "a": "\u00e9"}]} [true]`, true)
	f.Fuzz(func(t *testing.T, text string, isJSON bool) {
		name := map[bool]string{false: "a.yaml", true: "a.json"}[isJSON]
		file, err := parse.Parse(t.Context(), name, []byte(text))
		if err != nil {
			if _, ok := errors.AsType[*parse.Error](err); !ok || !strings.HasPrefix(err.Error(), name+":") {
				t.Fatalf("the error does not name the file: %v", err)
			}
			return
		}
		for _, document := range file.Documents {
			eachPath(document.Value, nil, func(path engine.Path) {
				at := document.Locator.Locate(path)
				line, start, end, ok := file.Excerpt(at.Line, at.Column)
				if at.Line < 1 || at.Column < 1 || ok && (start > end || end > len(line) || strings.Contains(line, "\n")) {
					t.Fatalf("%s is at %+v: %q, %d to %d", path, at, line, start, end)
				}
			})
		}
	})
}

func eachPath(value ast.Value, path engine.Path, visit func(engine.Path)) {
	visit(path)
	switch value := value.(type) {
	case ast.Object:
		value.Foreach(func(key, member *ast.Term) {
			eachPath(member.Value, append(path, string(key.Value.(ast.String))), visit)
		})
	case *ast.Array:
		for i := range value.Len() {
			eachPath(value.Elem(i).Value, append(path, i), visit)
		}
	}
}
