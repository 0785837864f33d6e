package plan_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
)

func TestNothingIsFetched(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		t.Errorf("fetched %s", request.URL)
	}))
	defer server.Close()

	for _, field := range []string{
		"bases: ['URL/repo//base?ref=main']",
		"components: [URL/repo//component]",
		"patches: [{path: URL/patch.yaml}]",
		"patchesStrategicMerge: [URL/patch.yaml]",
		"patchesJson6902: [{path: URL/patch.yaml, target: {kind: Service}}]",
		"replacements: [{path: URL/replacement.yaml}]",
		"configurations: [URL/configuration.yaml]",
		"crds: [URL/crd.json]",
		"openapi: {path: URL/schema.json}",
		"configMapGenerator: [{name: a, files: [b=URL/file]}]",
		"secretGenerator: [{name: a, envs: [URL/file]}]",
		"generators: [URL/generator.yaml]",
		"validators: [URL/validator.yaml]",
		"generators: ['{apiVersion: builtin, kind: ConfigMapGenerator, metadata: {name: a}, FILES: [b=URL/file]}']",
		"transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: URL/patch.yaml}']",
		"transformers: ['{apiVersion: builtin, kind: PatchStrategicMergeTransformer, metadata: {name: a}, paths: [URL/patch.yaml]}']",
		"transformers: ['{apiVersion: builtin, kind: ReplacementTransformer, metadata: {name: a}, replacements: [{path: URL/a.yaml}]}']",
		"helmCharts: [{name: a, repo: URL}]",
	} {
		got := summary(files{
			"kustomization.yaml": "namePrefix: rendered-\nresources: [service.yaml]\n" + strings.ReplaceAll(field, "URL", server.URL),
			"service.yaml":       service("web"),
		}.plan(t))
		if want := []string{"default: default/rendered-web", "input/unrendered kustomization.yaml:3"}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", field, got)
		}
	}
}
