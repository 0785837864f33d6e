package parse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/encoding/unicode"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

func mustParse(t *testing.T, name, text string) *parse.File {
	t.Helper()
	file, err := parse.Parse(t.Context(), name, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func values(file *parse.File) *ast.Array {
	all := ast.NewArray()
	for _, document := range file.Documents {
		all = all.Append(ast.NewTerm(document.Value))
	}
	return all
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"booleans.yaml", `{a: yes, b: Off, c: "on", d: yEs, y: n, e: !!str no}`, `[{"a": true, "b": false, "c": "on", "d": "yEs", "true": false, "e": "no"}]`},
		{"numbers.yaml", `{a: 0120, b: 0x1F90, c: 80.0, d: 1e3, e: 0.5}`, `[{"a": 80, "b": 8080, "c": 80, "d": 1000, "e": 0.5}]`},
		{"strings.yaml", `{9090: 2026-01-02, b: !Ref x, c: ~}`, `[{"9090": "2026-01-02", "b": "x", "c": null}]`},
		{"merges.yaml", "a: &a {p: 1, q: 1}\nb: {q: 2, <<: [{r: 3, p: 3}, *a]}", `[{"a": {"p": 1, "q": 1}, "b": {"p": 3, "q": 1, "r": 3}}]`},
		{"repeats.yaml", "a: {p: 1}\nb: &b 1\na: {q: *b}", `[{"a": {"q": 1}, "b": 1}]`},
		{"empty.yaml", "---\n# note\n---\nnull\n---\n{kind: List}\n---\n{kind: PodList, items: null}\n---\n[a, [b], null]", `["a", "b"]`},
		{
			"lists.yaml", `{kind: List, items: [{apiVersion: v1, kind: PodList, items: [{}, {kind: Own}]}, {kind: AllowList}]}`,
			`[{"apiVersion": "v1", "kind": "Pod"}, {"kind": "Own"}, {"kind": "AllowList"}]`,
		},
		{"stream.json", `{"a": 1.0, "a": "\u00e9"} null [{"b": 1e400}, true]`, `[{"a": "é"}, {"b": "1e400"}, true]`},
		{parse.Stdin, `{"a": 1}{"a": 2}`, `[{"a": 1}, {"a": 2}]`},
	} {
		if got := values(mustParse(t, c.name, c.text)); got.Compare(ast.MustParseTerm(c.want).Value) != 0 {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

const located = `# note
kind: List
items:
- spec: &shared
    größe: [1, {name: a}]
    empty:
- other:
    <<: *shared
    own: 1
    own: 2
  alias: *shared
`

func TestPlaces(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(located)
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{located, "\ufeff" + located, strings.ReplaceAll(located, "\n", " \r\n"), utf16} {
		file := mustParse(t, "a.yaml", text)
		for _, c := range []struct {
			document int
			path     engine.Path
			want     string
		}{
			{0, nil, "4:3 spec"},
			{0, engine.Path{"spec", "größe"}, "5:5 größe"},
			{0, engine.Path{"spec", "größe", 1, "name"}, "5:23 a"},
			{0, engine.Path{"spec", "größe", 2, "name"}, "5:5 größe"},
			{0, engine.Path{"spec", "empty"}, "6:5 empty"},
			{1, engine.Path{"other", "own"}, "10:10 2"},
			{1, engine.Path{"other", "größe", 0}, "5:13 1"},
			{1, engine.Path{"alias", "empty"}, "6:5 empty"},
			{1, engine.Path{"alias", "absent"}, "11:10 *shared"},
		} {
			if got := underlined(file, c.document, c.path); got != c.want {
				t.Errorf("%s in %.20q: got %s, want %s", c.path, text, got, c.want)
			}
		}
	}
}

func TestPlacesInJSON(t *testing.T) {
	file := mustParse(t, "a.json", "[\r\n {\r\n  \"é\": [1, \"two\"],\r\n  \"b\":\r\n   {}}]")
	for want, path := range map[string]engine.Path{`3:3 "é"`: nil, `3:12 "two"`: {"é", 1}, `4:3 "b"`: {"b", "c"}} {
		if got := underlined(file, 0, path); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func underlined(file *parse.File, document int, path engine.Path) string {
	at := file.Documents[document].Locator.Locate(path)
	line, start, end, _ := file.Excerpt(at.Line, at.Column)
	return fmt.Sprintf("%d:%d %s", at.Line, at.Column, line[start:end])
}

func TestRepeatedKeys(t *testing.T) {
	var wide strings.Builder
	for i := range 40 {
		fmt.Fprintf(&wide, "k%d: 0\n", i%39)
	}
	for text, want := range map[string][]string{
		"kind: List\nitems:\n- {}\n- a: [{b: 1,\n    b: 2}]": {"5 a[0].b "},
		"kind: A\nspec: 1\nkind: B\nspec: 2":                 {"3 kind error"},
		"a: &a {b: 1}\nc: {<<: *a, b: 2}":                    nil,
		wide.String():                                        {"40 k0 "},
	} {
		var got []string
		for _, document := range mustParse(t, "a.yaml", text).Documents {
			for _, n := range document.Notices {
				got = append(got, fmt.Sprintf("%d %s %s", n.Source.Line, n.Path, n.Severity))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestErrors(t *testing.T) {
	doublings := []string{"a0: &a0 [x, x]"}
	for i := range 40 {
		doublings = append(doublings, fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i))
	}
	bomb := strings.Join(doublings, "\n")
	for _, c := range []struct{ name, text, want string }{
		{"a.yaml", "a: 1\n---\nb:\n\tc: 1", "a.yaml:4: found character that cannot start any token; indent with spaces"},
		{"a.yaml", "a: 1\nb: {{ .Value }}", "a.yaml:2: a map or a list is used as a key"},
		{"a.yaml", "a: &a [*a]", "a.yaml:1: an anchor's value contains itself"},
		{"a.yaml", "a: {<<: 1}", "a.yaml:1: << needs a map"},
		{"a.yaml", "a: *gone", "a.yaml:1: unknown anchor"},
		{"a.yaml", "a: &a 1\n---\nb: 1\nc: *a", "a.yaml:4: unknown anchor"},
		{"a.yaml", "a: 1\n---\nb: 1\n--- {c: 1}", "a.yaml:4: kubectl and kustomize allow only a comment after ---"},
		{"a.yaml", "a: 1\nb: .inf", "a.yaml:2: YAML reads this value as a number"},
		{"a.yaml", "a: 1\n~: 2", "a.yaml:2: YAML reads this key as null"},
		{"a.yaml", "{a: 1}\n---\n{b: [}", "a.yaml:"},
		{"a.json", "{\"a\": 1}\n---\nb:\n\tc: 1", "a.json:4: found character"},
		{"a.yaml", bomb, "excessive aliasing"},
		{"a.yaml", strings.Repeat("[", 300) + strings.Repeat("]", 300), "a.yaml:1: nested more than 200 levels"},
		{"a.yaml", "a: 1\n---\n[" + strings.Repeat("a,", 4_000_001), "a.yaml:2: one YAML document has more than"},
		{"a.json", strings.Repeat("[", 1<<20), "a.json:1: nested more than 200 levels"},
		{"a.json", "[" + strings.Repeat("1,", 600_000), "more than 500000 items"},
		{"a.json", strings.Repeat("{} ", 600_000), "more than 500000 documents"},
		{"a.json", "{}\n{\"a\":\n[1,", "a.json:3: the JSON ends in the middle"},
		{"a.json", "{\n\"a\": 1\n\"b\": 2}", "a.json:3: invalid character"},
	} {
		if _, err := parse.Parse(t.Context(), c.name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %s", c.text, err, c.want)
		}
	}
}

func TestHelmTemplate(t *testing.T) {
	file := mustParse(t, "a.yaml", "Pulled: x\n---\n# Source: c/templates/a.yaml\n\n# note\na: 1\n---\n# Source: c/templates/b.yaml\nb: 1\n---\nc: 1")
	var got []string
	for _, document := range file.Documents {
		got = append(got, document.Locator.Locate(nil).Template)
	}
	if want := []string{"", "c/templates/a.yaml", "c/templates/b.yaml", ""}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
