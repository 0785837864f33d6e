package policy

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/text/encoding/unicode"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testtool"
)

// sample denies every Pod with the message in its data file.
var sample = map[string]string{
	"pods.rego":        "# METADATA\n# title: No Pods\npackage statute.acme.rules.pods\n\nkinds := [\"/Pod\"]\n\ndeny contains data.words.refusal\n",
	"words/data.yaml":  "refusal: no pods\n",
	"README.md":        "Not Rego.\n",
	".hidden/old.rego": "package main\n\ndeny contains \"hidden\"\n",
}

func folderOf(t *testing.T, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		write(t, filepath.Join(folder, name), text)
	}
	return folder
}

func write(t *testing.T, name, text string) {
	testtool.Check(t, os.MkdirAll(filepath.Dir(name), 0o755))
	testtool.Check(t, os.WriteFile(name, []byte(text), 0o600))
}

// verdict returns the messages that a Pod gets, or the error.
func verdict(t *testing.T, opts Options) string {
	set, err := Load(t.Context(), opts)
	if err != nil {
		return err.Error()
	}
	eng, err := set.Engine()
	if err != nil {
		return err.Error()
	}
	pod := ast.MustParseTerm(`{"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {"containers": [{"name": "web", "image": "web"}]}}`)
	input := engine.Input{Documents: []engine.Document{{Value: pod.Value}}, Settings: engine.Settings{Packs: []string{"input"}}}
	var messages []string
	for _, v := range testtool.Must(eng.Evaluate(t.Context(), input)).Report().Violations {
		messages = append(messages, v.Message)
	}
	return strings.Join(messages, "; ")
}

func from(sources ...string) Options { return Options{Sources: sources} }

func expect(t *testing.T, opts Options, want string) {
	t.Helper()
	if got := verdict(t, opts); got != want {
		t.Errorf("%s gives %q, want %q", opts.Sources, got, want)
	}
}

func expectError(t *testing.T, opts Options, want string) {
	t.Helper()
	if got := verdict(t, opts); !strings.Contains(got, want) {
		t.Errorf("%s gives %q, want an error with %q", opts.Sources, got, want)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, save := range map[string]func(string) string{
		"CRLF":             strings.NewReplacer("\n", "\r\n").Replace,
		"BOM":              func(text string) string { return "\ufeff" + text },
		"no final newline": strings.TrimSpace,
		"UTF-16": func(text string) string {
			return testtool.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
		},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for name, text := range sample {
				files[name] = save(text)
			}
			opts := from(folderOf(t, files))
			expect(t, opts, "no pods")
			if rule := testtool.Must(testtool.Must(testtool.Must(Load(t.Context(), opts)).Engine()).Rules())[0]; rule.Title != "No Pods" {
				t.Errorf("the rule is described as %+v", rule)
			}
		})
	}
}

func TestMountedConfigMapIsReadOnceAndItsChangeIsSeen(t *testing.T) {
	folder := t.TempDir()
	mount := func(version, message string) string {
		write(t, filepath.Join(folder, version, "main.rego"), fmt.Sprintf("package main\ndefault message := %q\ndeny contains message\n", message))
		testtool.Check(t, os.RemoveAll(filepath.Join(folder, "..data")))
		testtool.Check(t, os.Symlink(version, filepath.Join(folder, "..data")))
		expect(t, from(folder), message)
		return testtool.Must(Load(t.Context(), from(folder))).Digest()
	}
	testtool.Check(t, os.Symlink("..data/main.rego", filepath.Join(folder, "main.rego")))
	testtool.Check(t, os.Symlink(".", filepath.Join(folder, "loop")))

	if first, same, changed := mount("..1", "old"), mount("..2", "old"), mount("..3", "new"); first != same || same == changed {
		t.Errorf("the digests are %s, %s for the same content, and %s for other", first, same, changed)
	}
}

func TestSourcesPastTheLimitAreRefused(t *testing.T) {
	large := strings.Repeat("#", maxSize/2+1)
	expectError(t, from(folderOf(t, map[string]string{"a.rego": large, "b.rego": large})), "more than 32 MiB")

	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	testtool.Must(zipper.Write(make([]byte, maxSize+1)))
	testtool.Check(t, zipper.Close())
	folder := folderOf(t, map[string]string{"large.tar.gz": packed.String(), "cut.tar.gz": packed.String()[:100]})
	expectError(t, from(filepath.Join(folder, "large.tar.gz")), "more than 32 MiB")
	expectError(t, from(filepath.Join(folder, "cut.tar.gz")), "the bundle is damaged")
}

func TestDataFilesMayNotOverlap(t *testing.T) {
	other := folderOf(t, map[string]string{"data.json": `{"words": {"refusal": "other"}}`})
	expectError(t, from(folderOf(t, sample), other), "data.json: another data file gives a value at the same place")
}

// This built-in is allowed, but a schema can name an address.
func TestSchemasAreNotFetched(t *testing.T) {
	var fetched atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fetched.Store(true)
		fmt.Fprint(w, "{}")
	}))
	defer server.Close()
	rule := fmt.Sprintf("package main\ndeny contains \"no schema\" if not json.match_schema(input, {\"$ref\": %q})\n", server.URL)
	expect(t, from(folderOf(t, map[string]string{"main.rego": rule})), "no schema")
	if fetched.Load() {
		t.Error("the policy reached the network")
	}
}

func TestKindsThatRulesNameAreReadFromACluster(t *testing.T) {
	eng := testtool.Must(testtool.Must(Load(t.Context(), from(folderOf(t, map[string]string{"a.rego": `package statute.acme.rules.owned
import data.statute.api.world
kinds := ["example.com/Widget", "example.org/*"]
deny contains "no owner" if not world.get("example.com/Team", "", input.spec.team)
`})))).Engine())
	kinds := testtool.Must(eng.Reads(t.Context(), engine.Input{}, false, func(string) bool { return false }))
	kinds = slices.DeleteFunc(kinds, func(kind string) bool { return !strings.HasPrefix(kind, "example.") })
	if !slices.Equal(kinds, []string{"example.com/Team", "example.com/Widget"}) {
		t.Errorf("it reads %q", kinds)
	}
}
