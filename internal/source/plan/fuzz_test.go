package plan_test

import (
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/plan"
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
		planned := files{"app/kustomization.yaml": kustomization, "app/a.yaml": objects, "other.yaml": "a: 1"}.planWith(t, plan.Options{SkipBroken: true})
		for _, environment := range planned.Environments {
			for _, document := range environment.Documents {
				for _, path := range []engine.Path{nil, {"metadata", "namespace"}, {"spec", "ports", 1, "port"}} {
					if at := document.Locator.Locate(path); at.File == "" || at.Line < 1 {
						t.Fatalf("%s of %s is at %+v", path, document.Value, at)
					}
				}
			}
		}
	})
}
