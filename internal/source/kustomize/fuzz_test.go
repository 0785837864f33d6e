package kustomize_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/kustomize"
)

// FuzzRender wants every rendered object to have a place, whatever the kustomization and its file hold.
func FuzzRender(f *testing.F) {
	const service = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}"
	f.Add("{resources: [a.yaml], namespace: b, namePrefix: c-, labels: [{pairs: {d: e}}]}", service)
	f.Add("resources: [a.yaml]\npatches:\n- target: {kind: Service}\n  patch: |\n    - {op: add, path: /spec/ports/-, value: {port: 1}}", service)
	f.Add("{resources: [.], configMapGenerator: [{name: a, files: [a.yaml], literals: [a=b]}], patchesStrategicMerge: [a.yaml]}", service)
	f.Add("{transformers: [a.yaml]}", "{apiVersion: builtin, kind: PatchTransformer, patch: '[{op: remove, path: /a}]'}")
	f.Add("resources: [a.yaml]", "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a}, spec: {path: app, namePrefix: a}}")
	f.Fuzz(func(t *testing.T, kustomization, objects string) {
		folder := t.TempDir()
		files := fstest.MapFS{"app/kustomization.yaml": {Data: []byte(kustomization)}, "app/a.yaml": {Data: []byte(objects)}}
		if err := os.CopyFS(folder, files); err != nil {
			t.Fatal(err)
		}
		set, err := source.Read(t.Context(), []string{folder}, source.Options{})
		if err != nil {
			return
		}
		repository, err := kustomize.Render(t.Context(), set, kustomize.Options{Paths: []string{folder}})
		if err != nil {
			t.Fatal(err)
		}
		for _, unit := range repository.Units {
			for _, document := range unit.Documents {
				for _, path := range []engine.Path{nil, {"metadata", "namespace"}, {"spec", "ports", 1, "port"}} {
					if at := document.Locator.Locate(path); at.File == "" || at.Line < 1 {
						t.Fatalf("%s of %s is at %+v", path, document.Value, at)
					}
				}
			}
		}
	})
}
