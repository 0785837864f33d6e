package main

import (
	"testing"

	"github.com/statute/statute"
	"github.com/statute/statute/test/synth"
	"github.com/statute/statute/test/testtool"
)

// BenchmarkUsualWork is what `make pgo` profiles, so that the compiler knows which code is hot.
func BenchmarkUsualWork(t *testing.B) {
	t.Chdir("../..")
	b := &bench{scale: 1, folder: t.TempDir(), inputs: map[string]*input{}}
	varied, err := b.generate(synth.Varied, 5000)
	testtool.Check(t, err)
	repository, err := b.writeRepository("repository")
	testtool.Check(t, err)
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
