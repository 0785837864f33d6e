package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/statute/statute"
	"github.com/statute/statute/test/synth"
	"github.com/statute/statute/test/testtool"
)

// mergePatch is the sort that real overlays have most, and on which kustomize spends most.
const mergePatch = `  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: web}
      spec: {template: {spec: {containers: [{name: web, env: [{name: STAGE, value: production}]}]}}}
`

// BenchmarkUsualWork is what `make pgo` profiles, so that the compiler knows which code is hot.
func BenchmarkUsualWork(t *testing.B) {
	t.Chdir("../..")
	b := &bench{scale: 1, folder: t.TempDir(), inputs: map[string]*input{}}
	varied, err := b.generate(synth.Varied, 5000)
	testtool.Check(t, err)
	repository, err := b.writeRepository("repository")
	testtool.Check(t, err)
	overlays, err := filepath.Glob(filepath.Join(repository.path, "services", "*", "production", "kustomization.yaml"))
	testtool.Check(t, err)
	for _, overlay := range overlays {
		written, err := os.ReadFile(overlay)
		testtool.Check(t, err)
		testtool.Check(t, os.WriteFile(overlay, append(written, mergePatch...), 0o600))
	}
	evaluator, err := statute.New(t.Context(), statute.Options{})
	testtool.Check(t, err)

	for t.Loop() {
		report, err := evaluator.Eval(t.Context(), statute.Input{Paths: []string{varied.path}, Complete: true})
		testtool.Check(t, err)
		testtool.Check(t, varied.cluster.Check(report.Violations))
		// Rendering is to weigh about as much as the routes.
		for range 10 {
			report, err = evaluator.Eval(t.Context(), statute.Input{Paths: []string{repository.path}})
			testtool.Check(t, err)
			if len(report.Violations) != repository.planted() {
				t.Fatalf("it found %d faults, and %d were planted", len(report.Violations), repository.planted())
			}
		}
	}
}
