package schema_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/schema"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/test/testtool"
)

func documents(t *testing.T, texts ...string) []engine.Document {
	t.Helper()
	file, err := parse.Parse(t.Context(), "test.yaml", []byte("---\n"+strings.Join(texts, "\n---\n")))
	testtool.Check(t, err)
	return file.Documents
}

func crd(spec string) string {
	return `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: queues.example.com},
  spec: {group: example.com, names: {kind: Queue}, versions: [{name: v1, served: true,
    schema: {openAPIV3Schema: {type: object, properties: {spec: ` + spec + `}}}}]}}`
}

func queue(spec string) string {
	return `{apiVersion: example.com/v1, kind: Queue, metadata: {name: a}, spec: ` + spec + `}`
}

func stored(object string) string {
	return strings.Replace(object, "{name: a}", "{name: a, namespace: default, uid: u}", 1)
}

// faultsOf returns those of the last document, each as "PROBLEM PATH".
func faultsOf(t *testing.T, input engine.Input) []string {
	t.Helper()
	var found []string
	for _, fact := range input.Documents[len(input.Documents)-1].Facts {
		var fault struct {
			Problem string
			Path    engine.Path
		}
		if fact.Index == "schema.faults" {
			testtool.Check(t, json.Unmarshal([]byte(ast.NewTerm(fact.Value).String()), &fault))
			found = append(found, fault.Problem+" "+fault.Path.String())
		}
	}
	return found
}

func TestFaults(t *testing.T) {
	const (
		sized  = `{type: object, properties: {size: {type: integer, maximum: 5}, zone: {type: string}}}`
		fixed  = `{type: object, x-kubernetes-validations: [{rule: "has(self.zone) == has(oldSelf.zone)"}], properties: {zone: {type: string}, size: {type: integer}}}`
		nested = `{type: object, properties: {limits: ` + sized + `}}`
		pod    = `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: %s}`
	)
	for name, c := range map[string]struct {
		input    []string
		previous string
		want     []string
	}{
		"a mistyped field of a built-in kind": {input: []string{fmt.Sprintf(pod, `{containers: {title: a}}`)}, want: []string{"type spec.containers"}},
		"an inlined struct and a quantity": {
			input: []string{fmt.Sprintf(pod, `{volumes: [{name: a, emptyDir: {sizeLimit: 1GB, sise: 1}}]}`)},
			want:  []string{"format spec.volumes[0].emptyDir.sizeLimit", "unknown spec.volumes[0].emptyDir.sise"},
		},
		"nulls, a status and SOPS": {input: []string{`{apiVersion: v1, kind: Secret, metadata: {name: a, other: null}, data: null, status: 1, sops: {mac: m}}`}},
		"a key with dots": {
			input: []string{crd(`{type: object, additionalProperties: ` + sized + `}`), queue(`{a.b/c: {size: 6, d.e: 1}}`)},
			want:  []string{`unknown spec["a.b/c"]["d.e"]`, `range spec["a.b/c"].size`},
		},
		"a default meets a requirement": {input: []string{crd(`{type: object, required: [a], properties: {a: {type: string, default: b}}}`), queue(`{}`)}},
		"a rule that does not compile":  {input: []string{crd(`{type: object, x-kubernetes-validations: [{rule: "newer(self)"}]}`), queue(`{}`)}},
		"either copy of a CRD":          {input: []string{crd(sized), crd(nested), queue(`{limits: {size: 1}}`)}},
		"an object from a cluster":      {input: []string{crd(sized), stored(queue(`{size: 6}`))}},
		"a field removed":               {input: []string{crd(fixed), queue(`{size: 1}`)}, previous: queue(`{zone: a}`), want: []string{"change spec"}},
		"a field that the cluster set":  {input: []string{crd(fixed), queue(`{size: 1}`)}, previous: stored(queue(`{zone: a}`))},
		"a fault that the cluster has":  {input: []string{crd(sized), queue(`{size: 6, zone: a}`)}, previous: stored(queue(`{size: 6}`))},
		"a fault that a file had":       {input: []string{crd(sized), queue(`{size: 6, zone: a}`)}, previous: queue(`{size: 6}`), want: []string{"range spec.size"}},
		"a map that is emptied":         {input: []string{crd(nested), queue(`{limits: {}}`)}, previous: queue(`{limits: {size: 1}}`), want: []string{"emptied spec.limits"}},
		"what only the experimental channel has": {input: []string{`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute,
  metadata: {name: a}, spec: {rules: [{retry: {attempts: 2}}]}}`}},
	} {
		t.Run(name, func(t *testing.T) {
			input, unchecked, err := new(schema.Validator).Annotate(t.Context(), engine.Input{Documents: documents(t, c.input...)}, documents(t, c.previous))
			testtool.Check(t, err)
			if got := faultsOf(t, input); !slices.Equal(got, c.want) || len(unchecked) > 0 {
				t.Errorf("got %q and no schema for %q, want %q", got, unchecked, c.want)
			}
		})
	}
}

func TestEveryGatewayAPISchemaLoads(t *testing.T) {
	names, err := fs.Glob(os.DirFS("gatewayapi/experimental"), "*/*.json")
	testtool.Check(t, err)
	if len(names) == 0 {
		t.Fatal("there are no schemas")
	}
	for _, name := range names {
		group, file, _ := strings.Cut(strings.TrimSuffix(name, ".json"), "/")
		kind, version, _ := strings.Cut(file, "_")
		object := fmt.Sprintf(`{apiVersion: %s/%s, kind: %s, metadata: {name: a}, spec: 1}`, group, version, kind)
		input, _, err := new(schema.Validator).Annotate(t.Context(), engine.Input{Documents: documents(t, object)}, nil)
		testtool.Check(t, err)
		if got := faultsOf(t, input); !slices.Equal(got, []string{"type spec"}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestSchemasAtAURL(t *testing.T) {
	const size = `{"type": "object", "properties": {"size": {"type": "integer"}}}`
	files := map[string]string{
		"/catalog/example.com/queue_v1.json": `{"type": "object", "properties": {"spec": ` + size + `}}`,
		"/crds.yaml":                         "# CRDs\n" + crd(size),
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if content, ok := files[r.URL.Path]; ok {
			fmt.Fprint(w, content)
		} else {
			http.NotFound(w, r)
		}
	}))
	defer server.Close()

	for _, location := range []string{"/catalog", "/crds.yaml", "/catalog/{{.Group}}/{{.ResourceKind}}_{{.ResourceAPIVersion}}.json"} {
		cache := t.TempDir()
		for _, run := range []struct {
			name            string
			network         bool
			faults, notices int
		}{{"before any fetch", false, 0, 1}, {"with the network", true, 1, 0}, {"from the cache", false, 1, 0}} {
			catalog, err := schema.OpenCatalog(t.Context(), server.URL+location, fetch.New(fetch.Options{Network: run.network, CacheDir: cache}))
			testtool.Check(t, err)
			objects := documents(t, `{apiVersion: example.com/v1, kind: Other, metadata: {name: a}}`, queue(`{size: large}`))
			input, unchecked, err := (&schema.Validator{Catalogs: []*schema.Catalog{catalog}}).Annotate(t.Context(), engine.Input{Documents: objects}, nil)
			testtool.Check(t, err)
			if faults := faultsOf(t, input); len(faults) != run.faults || len(input.Notices) != run.notices || len(unchecked) != 2-run.faults {
				t.Errorf("%s %s: faults %q, notices %v, no schema for %q", location, run.name, faults, input.Notices, unchecked)
			}
		}
	}
}

func TestAManifestCannotNameAFileOutsideTheCatalog(t *testing.T) {
	folder := t.TempDir()
	testtool.Check(t, os.Mkdir(folder+"/catalog", 0o755))
	testtool.Check(t, os.WriteFile(folder+"/queue_v1.json", []byte(`{"type": "object"}`), 0o644))
	catalog, err := schema.OpenCatalog(t.Context(), folder+"/catalog", nil)
	testtool.Check(t, err)
	objects := documents(t, `{apiVersion: ../v1, kind: Queue, metadata: {name: a}}`)
	_, unchecked, err := (&schema.Validator{Catalogs: []*schema.Catalog{catalog}}).Annotate(t.Context(), engine.Input{Documents: objects}, nil)
	if err != nil || len(unchecked) != 1 {
		t.Errorf("the schema beside the catalog was read: %q, %v", unchecked, err)
	}
}

// FuzzSchema wants no crash, whatever a CRD and its resource hold.
func FuzzSchema(f *testing.F) {
	f.Add(`{type: object, required: [a], properties: {a: {type: string, default: b, pattern: "^b"}}}`, `{a: c}`)
	f.Add(`{type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [a], items: {type: object}}`, `[{a: 1}, {a: 1}]`)
	f.Add(`{type: object, additionalProperties: {x-kubernetes-int-or-string: true}, x-kubernetes-validations: [{rule: self == oldSelf}]}`, `{a: 1}`)
	f.Fuzz(func(t *testing.T, definition, spec string) {
		file, err := parse.Parse(t.Context(), "test.yaml", []byte("---\n"+crd(definition)+"\n---\n"+queue(spec)))
		if err != nil {
			t.Skip()
		}
		_, _, err = new(schema.Validator).Annotate(t.Context(), engine.Input{Documents: file.Documents}, documents(t, queue("{}")))
		testtool.Check(t, err)
	})
}
