package evaluate_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/policies"
)

const repository = "../../testdata/repository"

var sharedEngine = sync.OnceValues(func() (*engine.Engine, error) { return engine.New(policies.FS) })

func run(t *testing.T, paths ...string) *evaluate.Result {
	t.Helper()
	eng, err := sharedEngine()
	if err != nil {
		t.Fatal(err)
	}
	result, err := evaluate.Run(t.Context(), eng, evaluate.Options{Paths: paths})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// healthy is all that the repository has against it.
var healthy = []string{
	"warning input/unrendered infrastructure/base/kustomization.yaml",
	"info workload/not-in-input infrastructure/base/certificate.yaml",
}

func summary(v engine.Violation, folder string) string {
	return string(v.Severity) + " " + v.Rule + " " + strings.TrimPrefix(v.Source.File, folder+"/")
}

func TestHealthyRepository(t *testing.T) {
	result := run(t, repository)
	var got []string
	for _, v := range result.Report.Violations {
		got = append(got, summary(v, repository))
	}
	if !slices.Equal(got, healthy) {
		t.Errorf("violations:\n%s", strings.Join(got, "\n"))
	}
	if len(result.Worlds) != 2 {
		t.Errorf("%d worlds, want staging and production", len(result.Worlds))
	}
}

func TestPlantedFaults(t *testing.T) {
	const storefront = "apps/storefront/"
	for _, fault := range []struct{ name, file, before, after, rule string }{
		{"backend in a base", storefront + "base/route.yaml", "    - name: storefront", "    - name: storefrnt", "gateway/backend-not-found"},
		{"target port", storefront + "base/route.yaml", "port: 80", "port: 8080", "gateway/backend-port"},
		{"quoted port", storefront + "base/route.yaml", "port: 80", `port: "80"`, "input/invalid-field"},
		{"section", storefront + "base/route.yaml", "sectionName: https", "sectionName: tls", "gateway/no-matching-parent"},
		{"field", storefront + "base/route.yaml", "sectionName: https", "sectionname: https", "input/unknown-field"},
		{"repeated key", storefront + "base/service.yaml", "targetPort: 8080", "name: web", "input/build-failed"},
		{"merge patch", storefront + "overlays/production/hostname.yaml", "hostnames:\n    - shop.example.com", "hostnames: [shop.example.net]", "gateway/no-matching-hostname"},
		{"inline patch in a component", storefront + "components/search/kustomization.yaml", "port: 9200", "port: 9300", "gateway/backend-port"},
		{"missing resource", storefront + "overlays/staging/kustomization.yaml", "patchesStrategicMerge:\n  - hostname.yaml", "patchesStrategicMerge: [hostname.yaml, gone.yaml]", "input/build-failed"},
		{"JSON patch", "infrastructure/production/listeners.yaml", "port: 80", "port: http", "input/invalid-field"},
		{"listener in a JSON patch", "infrastructure/production/listeners.yaml", "protocol: HTTP", "protocol: HTPP", "gateway/listener-invalid"},
		{"parent under Flux", "apps/dashboards/graphs.yaml", "- name: edge", "- name: egde", "gateway/parent-not-found"},
		{"kind", "apps/dashboards/uptime.yaml", "kind: HTTPRoute", "kind: HttpRoute", "input/unknown-kind"},
		{"version", "apps/dashboards/uptime.yaml", "k8s.io/v1", "k8s.io/v1alpha2", "input/old-api-version"},
	} {
		t.Run(fault.name, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			file := filepath.Join(folder, fault.file)
			line := plant(t, folder, file, fault.before, fault.after)

			var added []engine.Violation
			for _, v := range run(t, folder).Report.Violations {
				if !slices.Contains(healthy, summary(v, folder)) {
					added = append(added, v)
				}
			}
			if len(added) != 1 || added[0].Rule != fault.rule || added[0].Source.File != file || added[0].Source.Line != line {
				t.Errorf("want only %s at %s:%d, got %+v", fault.rule, fault.file, line, added)
			}
		})
	}
}

// plant copies the repository into a folder, makes one edit, and returns its line.
func plant(t *testing.T, folder, file, before, after string) int {
	t.Helper()
	if err := os.CopyFS(folder, os.DirFS(repository)); err != nil {
		t.Fatal(err)
	}
	content, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	head, tail, found := strings.Cut(string(content), before)
	if !found {
		t.Fatalf("%s does not hold %q", file, before)
	}
	if err := os.WriteFile(file, []byte(head+after+tail), 0o644); err != nil {
		t.Fatal(err)
	}
	return 1 + strings.Count(head, "\n")
}
