package plan_test

import (
	"fmt"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/plan"
)

// Whatever the files hold, each fuzzer wants no crash, and a place for every rendered object.

func FuzzRender(f *testing.F) {
	const service = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}"
	f.Add("{resources: [a.yaml], namespace: b, namePrefix: c-, labels: [{pairs: {d: e}}]}", service)
	f.Add("resources: [a.yaml]\npatches:\n- target: {kind: Service}\n  patch: |\n    - {op: add, path: /spec/ports/-, value: {port: 1}}", service)
	f.Add("{resources: [.], configMapGenerator: [{name: a, files: [a.yaml], literals: [a=b]}], patchesStrategicMerge: [a.yaml]}", service)
	f.Add("{transformers: [a.yaml]}", "{apiVersion: builtin, kind: PatchTransformer, patch: '[{op: remove, path: /a}]'}")
	f.Add("resources: [a.yaml]", "{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: a}, spec: {path: app, namePrefix: a}}")
	f.Fuzz(func(t *testing.T, kustomization, objects string) {
		files{"app/kustomization.yaml": kustomization, "app/a.yaml": objects, "other.yaml": "a: 1"}.wantPlaces(t)
	})
}

func FuzzChart(f *testing.F) {
	const template = "{apiVersion: v1, kind: Service, metadata: {name: {{ .Values.name | quote }}}, spec: {ports: {{ toJson .Values.ports }}}}"
	f.Add(template, "{name: a, ports: [{port: 80}, {port: 81}]}", `{"properties": {"name": {"type": "string"}}}`, "{values: {name: b}}")
	f.Add(`{{ range until 2 }}{{ tpl $.Values.text $ }}{{ end }}`, "text: '# {{ .Release.Name }}'", `{"required": ["a"]}`, "{targetNamespace: b}")
	f.Add(template, "name: a", "{}", `{valuesFrom: [{kind: ConfigMap, name: a, targetPath: 'a[0].b'}], postRenderers: [{kustomize: {images: [{name: a}]}}]}`)
	f.Fuzz(func(t *testing.T, template, values, schema, spec string) {
		files{
			"web/Chart.yaml": "{apiVersion: v2, name: web, version: 1.0.0}", "web/templates/a.yaml": template,
			"web/values.yaml": values, "web/values.schema.json": schema, "source.yaml": gitRepository("own", ownURL),
			"release.yaml": "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: a, namespace: flux-system}\nspec:\n" +
				"  chart: {spec: {chart: web, sourceRef: {kind: GitRepository, name: own}}}\n  <<: " + spec,
		}.wantPlaces(t)
	})
}

func FuzzApplicationSet(f *testing.F) {
	const template = `template: {metadata: {name: %q}, spec: {source: {repoURL: ` + ownURL + `, path: %q}, destination: {name: in-cluster}}}`
	const folders = `{git: {repoURL: ` + ownURL + `, directories: [{path: "apps/*"}]}}`
	f.Add(`{generators: [` + folders + `], ` + fmt.Sprintf(template, "{{path.basename}}", "{{path}}") + `}`)
	f.Add(`{goTemplate: true, templatePatch: "spec: {}", generators: [{matrix: {generators: [{list: {elements: [{a: b}]}}, ` + folders + `]}}], ` +
		fmt.Sprintf(template, "{{.a | upper}}", "{{.path.path}}") + `}`)
	f.Add(`{generators: [{merge: {mergeKeys: [a], generators: [{list: {elementsYaml: "[{a: b}]"}}, {clusters: {}}]}, selector: {}}], ` +
		fmt.Sprintf(template, "{{a}}", "apps/a") + `}`)
	f.Fuzz(func(t *testing.T, spec string) {
		files{
			"apps/a/a.yaml": service("a"),
			"set.yaml":      "apiVersion: argoproj.io/v1alpha1\nkind: ApplicationSet\nmetadata: {name: a, namespace: argocd}\nspec: " + spec,
		}.wantPlaces(t)
	})
}

func FuzzFleetYAML(f *testing.F) {
	f.Add("{namespace: a, targetCustomizations: [{name: b, clusterSelector: {}, yaml: {overlays: [b]}}]}", "spec: {ports: [{port: 1}]}", "*.md")
	f.Add(`{helm: {chart: ., values: {a: '${ .ClusterLabels.a }'}, valuesFiles: [a.yaml]}, dependsOn: [{name: a}]}`, "[{op: add, path: /a, value: 1}]", "a.*")
	f.Fuzz(func(t *testing.T, fleetYAML, patch, ignore string) {
		files{"app/fleet.yaml": fleetYAML, "app/a.yaml": service("a"), "app/overlays/b/a_patch.yaml": patch, "app/.fleetignore": ignore}.wantPlaces(t)
	})
}

func (f files) wantPlaces(t *testing.T) {
	t.Helper()
	for _, environment := range f.planWith(t, plan.Options{SkipBroken: true}).Environments {
		for _, document := range environment.Documents {
			for _, path := range []engine.Path{nil, {"metadata", "namespace"}, {"spec", "ports", 1, "port"}} {
				if at := document.Locator.Locate(path); at.File == "" || at.Line < 1 {
					t.Fatalf("%s of %s is at %+v", path, document.Value, at)
				}
			}
		}
	}
}
