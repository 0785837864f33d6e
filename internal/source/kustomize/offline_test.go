package kustomize_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/parse"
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
		"transformers: ['{apiVersion: builtin, kind: PatchTransformer, metadata: {name: a}, path: URL/patch.yaml}']",
		"transformers: ['{apiVersion: builtin, kind: PatchStrategicMergeTransformer, metadata: {name: a}, paths: [URL/patch.yaml]}']",
		"transformers: ['{apiVersion: builtin, kind: ReplacementTransformer, metadata: {name: a}, replacements: [{path: URL/a.yaml}]}']",
		"helmCharts: [{name: a, repo: URL}]",
	} {
		folder := t.TempDir()
		for name, content := range map[string]string{
			"kustomization.yaml": "namePrefix: rendered-\nresources: [service.yaml]\n" + strings.ReplaceAll(field, "URL", server.URL),
			"service.yaml":       "{apiVersion: v1, kind: Service, metadata: {name: web}}",
		} {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		set, err := source.Read(t.Context(), []string{folder}, source.Options{})
		if err != nil {
			t.Fatal(err)
		}
		repository, err := kustomize.Render(t.Context(), set, kustomize.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if notices := repository.Notices; len(notices) != 1 || notices[0].Source.Line != 3 {
			t.Errorf("%s: want one notice at its line, got %+v", field, notices)
		}
		if name := parse.Text(repository.Units[0].Documents[0].Value, "metadata", "name"); name != "rendered-web" {
			t.Errorf("%s: the rest was not rendered: %s", field, name)
		}
	}
}
