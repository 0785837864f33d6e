package parse_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	kubeyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/statute/statute/internal/source/parse"
)

// writer writes manifests in all the ways that YAML allows, and a few that it does not.
type writer struct {
	*rand.Rand
	// maps and anchors are the anchors so far, those of earlier documents included.
	maps, anchors []string
}

var (
	scalars = strings.Split(`a|b c|yes|No|ON|y|n|yEs|true|False|~|null|"yes"|'no'|"a\tb\u00e9"|'it''s'|é|`+
		`0|80|-1|+5|0120|0o17|0x1F|0b11|089|1_000|80.0|.5|1e3|1.5e-7|1.10|12345678901234567890|1:30|`+
		`2026-01-02|2026-01-02T03:04:05Z|!!str 80|!!str yes|!!float 1|!!bool yes|!Ref x|!!binary aGk=|<<|=|"{{ a }}"`, "|")
	keys       = strings.Split(`a|b|c|d|a|b|c|d|"a"|y|on|"on"|No|true|9090|0x10|010|1.0|1.5|2026-01-02|"<<"|é`, "|")
	slips      = []string{".inf", "!!int x", "*nowhere", "[", "{<<: 1}", "{~: 1}", "{[a]: 1}", "@a"}
	separators = []string{"---\n", "---\n", "--- # note\n", "--- \n", "...\n---\n", "---\n# nothing\n---\n", "---\n\ufeff"}
)

func (w *writer) pick(from []string) string { return from[w.IntN(len(from))] }

// alias mostly names a recent anchor, which is likely to be in the same document.
func (w *writer) alias(from []string) string {
	return "*" + w.pick(from[max(0, len(from)-2):])
}

// value writes what follows a key or a dash. indent is "" within brackets.
func (w *writer) value(depth int, indent string) string {
	switch n := w.IntN(200); {
	case n == 0:
		return " " + w.pick(slips)
	case n < 12 && len(w.anchors) > 0:
		return " " + w.alias(w.anchors)
	case n < 24 && indent != "":
		return " " + w.pick([]string{"|", "|-", "|+", ">", ">-"}) + "\n" + indent + "one\n" + indent + "---"
	case n < 110 || depth == 0:
		return " " + w.pick(scalars)
	}
	if w.IntN(3) == 0 {
		indent = ""
	}
	isMap := w.IntN(3) > 0
	text := w.collection(depth-1, indent, isMap)
	if w.IntN(2) == 0 {
		return text
	}
	name := fmt.Sprint("x", len(w.anchors))
	if w.anchors = append(w.anchors, name); isMap {
		w.maps = append(w.maps, name)
	}
	return " &" + name + text
}

func (w *writer) collection(depth int, indent string, isMap bool) string {
	inner := indent + indent[:min(2, len(indent))]
	members := make([]string, 1+w.IntN(4))
	for i := range members {
		switch {
		case !isMap && indent == "":
			members[i] = w.value(depth, inner)
		case !isMap:
			members[i] = "-" + w.value(depth, inner)
		case len(w.maps) > 0 && w.IntN(8) == 0:
			members[i] = "<<: " + w.pick([]string{w.alias(w.maps), "[" + w.alias(w.maps) + ", {a: 1, d: 2}]", "{b: merged}"})
		default:
			members[i] = w.pick(keys) + ":" + w.value(depth, inner)
		}
	}
	switch {
	case indent != "":
		return "\n" + indent + strings.Join(members, "\n"+indent)
	case isMap:
		return " {" + strings.Join(members, " , ") + " }"
	}
	return " [" + strings.Join(members, " , ") + " ]"
}

func (w *writer) document(name int) string {
	if w.IntN(8) > 0 {
		w.maps, w.anchors = nil, nil
	}
	switch w.IntN(6) {
	case 0:
		return fmt.Sprintf(`{"apiVersion": "a/v1", "kind": "A",%s"metadata": {"name": "n%d"}, "spec": %s}`,
			w.pick([]string{" ", "\n", "\n\t"}), name, w.pick([]string{`[1.0, 1e3, null]`, `"\/"`, `"\ud83d\ude00"`, `{"y": 1, "y": 2}`, `[1,]`}))
	case 1:
		return fmt.Sprintf("{apiVersion: a/v1, kind: A, metadata: {name: n%d}, spec:%s }", name, w.value(3, ""))
	}
	return fmt.Sprintf("apiVersion: a/v1\nkind: A\nmetadata: {name: n%d}\nspec:%s", name, w.collection(3, "  ", true))
}

func (w *writer) file() string {
	text := w.pick([]string{"", "", "", "---\n", "# note\n", "\n"}) + w.document(0)
	for i := range w.IntN(3) {
		separator := w.pick(separators)
		if w.IntN(40) == 0 {
			separator = "--- "
		}
		text += "\n" + separator + w.document(i+1)
	}
	text += w.pick([]string{"", "\n", "\n---\n"})
	return strings.ReplaceAll(text, "\n", w.pick([]string{"\n", "\n", "\r\n"}))
}

// asKubectl reads a file with the decoder that kubectl gives every file to, whatever its name.
func asKubectl(text string) (documents []any, err error) {
	for decoder := kubeyaml.NewYAMLOrJSONDecoder(strings.NewReader(text), 4096); ; {
		var document any
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return documents, nil
		case err != nil:
			return nil, err
		case document != nil:
			documents = append(documents, document)
		}
	}
}

func asStatute(t *testing.T, name, text string) (documents []any, err error) {
	t.Helper()
	file, err := parse.Parse(t.Context(), name, []byte(text))
	if err != nil {
		return nil, err
	}
	for _, document := range file.Documents {
		at := document.Locator.Locate(nil)
		if line, _, _, _ := file.Excerpt(at.Line, at.Column); !strings.Contains(line, "apiVersion") {
			t.Fatalf("a document is said to start at line %d, %q, of:\n%s", at.Line, line, text)
		}
		value, err := ast.JSON(document.Value)
		if err != nil {
			t.Fatal(err)
		}
		encoded, err := json.Marshal(value)
		if err != nil {
			t.Fatal(err)
		}
		documents = append(documents, decoded(t, encoded))
	}
	return documents, nil
}

func decoded(t *testing.T, encoded []byte) (value any) {
	t.Helper()
	if err := json.Unmarshal(encoded, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// unsettled says whether kubectl's own answer varies: of the keys true and "true", or 1 and 1.0, it keeps either.
func unsettled(text string, first []any) bool {
	return slices.ContainsFunc(make([]int, 50), func(int) bool {
		again, _ := asKubectl(text)
		return !reflect.DeepEqual(first, again)
	})
}

func TestAgreesWithKubectl(t *testing.T) {
	const files = 800
	refused := 0
	for seed := range uint64(files) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
		text := w.file()
		want, wantErr := asKubectl(text)
		got, err := asStatute(t, w.pick([]string{"a.yaml", "a.json", parse.Stdin}), text)
		if wantErr != nil {
			refused++
		}
		// kubectl never sees a bad value that a later key replaces. Refusing that too loses nothing.
		isStricter := wantErr == nil && err != nil && (strings.Contains(text, ".inf") || strings.Contains(text, "{~: 1}"))
		if !isStricter && ((err == nil) != (wantErr == nil) || !reflect.DeepEqual(got, want) && !unsettled(text, want)) {
			t.Fatalf("seed %d:\n%s\ngot  %v, %v\nwant %v, %v", seed, text, got, err, want, wantErr)
		}
	}
	if refused < files/20 || refused > files/2 {
		t.Errorf("kubectl refused %d of %d files, so one side is hardly tested", refused, files)
	}
}

// Below a kustomization, yes is a string and a key beats a << after it. Reading kustomize's output must not undo that.
func TestKeepsWhatKustomizeBuilt(t *testing.T) {
	const files = 150
	built := 0
	for seed := range uint64(files) {
		w := &writer{Rand: rand.New(rand.NewPCG(seed, 1))}
		disk := filesys.MakeFsInMemory()
		text := w.document(0)
		if err := errors.Join(disk.WriteFile("a.yaml", []byte(text)), disk.WriteFile("kustomization.yaml", []byte("resources: [a.yaml]"))); err != nil {
			t.Fatal(err)
		}
		resources, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(disk, ".")
		if err != nil {
			continue
		}
		printed, err := resources.AsYaml()
		if err != nil {
			continue
		}
		want, err := asKubectl(string(printed))
		if err != nil {
			continue
		}
		built++
		encoded, err := resources.Resources()[0].MarshalJSON()
		if err != nil {
			t.Fatal(err)
		}
		if got, err := asStatute(t, "built", string(printed)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d, as YAML:\n%s\ngot  %v, %v\nwant %v", seed, printed, got, err, want)
		}
		if got, err := asStatute(t, "built", string(encoded)); err != nil || !reflect.DeepEqual(got, []any{decoded(t, encoded)}) {
			t.Fatalf("seed %d, as JSON:\n%s\ngot %v, %v", seed, encoded, got, err)
		}
	}
	if built < files/10 {
		t.Errorf("kustomize built only %d of %d files", built, files)
	}
}
