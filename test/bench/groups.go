package main

import (
	"context"
	"fmt"
	"os/exec"

	"github.com/statute/statute/test/synth"
)

const (
	usualSize = 10_000
	example   = "testdata/shop"
)

var groups = []struct {
	name, title string
	run         func(context.Context, *bench) error
}{
	{"conftest", "statute eval, against conftest test --combine with an empty policy", againstEmptyConftest},
	{"kubectl", "statute eval, against kubectl annotate --local, which only reads", againstKubectl},
	{"growth", "statute eval, against itself on a tenth of the objects", growth},
	{"large", "the same, from ten times as many routes", largeGrowth},
	{"overlays", "statute eval on kustomize overlays, against itself on a tenth of the applications", overlayGrowth},
	{"stress", "the same, where every route misses its backend, or needs a grant or a selector of its own", stressGrowth},
	{"conftest-growth", "conftest with Statute's policies, against itself on a tenth of the objects", conftestGrowth},
	{"packs", "statute eval, against a build without the mesh and bmc packs", idlePacks},
	{"example", "statute eval, against conftest with the same policies", exampleAgainstConftest},
	{"helm", "statute eval on releases of one chart, against helm template for each in turn", againstHelm},
	{"egctl", "statute eval, against egctl x translate", againstEgctl},
	{"webhook", "the webhook's answer about a new route, over TLS, against itself with a hundredth of the routes", webhookLatency},
	{"webhook-cluster", "the webhook as shipped, behind a real API server", webhookInCluster},
}

var routeShapes = []synth.Shape{synth.Routes, synth.OneGateway, synth.Policies}

func againstEmptyConftest(ctx context.Context, b *bench) error {
	ours, theirs := b.statuteEval(b.statute), b.emptyConftest
	if err := b.onShapes(ctx, routeShapes, usualSize, ours, theirs, timeRatio(0.75, 0), memoryRatio(0.6)); err != nil {
		return err
	}
	return b.onShapes(ctx, []synth.Shape{synth.Fleet, synth.Workloads}, usualSize, ours, theirs, timeRatio(0.75, 0))
}

func againstKubectl(ctx context.Context, b *bench) error {
	ours, theirs := b.statuteEval(b.statute), b.kubectlAnnotate
	if err := b.onShapes(ctx, routeShapes, usualSize, ours, theirs, timeRatio(2, 1), peakMiB(400, 250)); err != nil {
		return err
	}
	return b.onShapes(ctx, []synth.Shape{synth.Fleet, synth.Workloads}, usualSize, ours, theirs, timeRatio(2, 1))
}

func growth(ctx context.Context, b *bench) error {
	return b.tenfold(ctx, synth.Shapes, usualSize, b.statuteEval(b.statute), timeRatio(12, 0))
}

func largeGrowth(ctx context.Context, b *bench) error {
	shapes := []synth.Shape{synth.Routes, synth.OneGateway}
	return b.tenfold(ctx, shapes, 10*usualSize, b.statuteEval(b.statute), timeRatio(12, 10))
}

func stressGrowth(ctx context.Context, b *bench) error {
	return b.tenfold(ctx, synth.Stresses, 2000, b.statuteEval(b.statute), timeRatio(12, 0))
}

func conftestGrowth(ctx context.Context, b *bench) error {
	return b.tenfold(ctx, synth.Shapes, 3000, b.conftestWithRulebook, timeRatio(12, 0))
}

func idlePacks(ctx context.Context, b *bench) error {
	lean, err := b.buildWithout(ctx, "mesh", "bmc")
	if err != nil {
		return err
	}
	// The target is "no slower", and two runs of one program differ by a few percent.
	return b.onShapes(ctx, []synth.Shape{synth.Routes}, usualSize, b.statuteEval(b.statute), b.statuteEval(lean), timeRatio(1.05, 1))
}

func exampleAgainstConftest(ctx context.Context, b *bench) error {
	in := &input{path: example}
	return b.compare(ctx, example, job{b.statuteEval(b.statute), in}, job{b.conftestWithRulebook, in}, timeRatio(0.5, 0.2))
}

func againstEgctl(ctx context.Context, b *bench) error {
	if egctl, _ := exec.LookPath("egctl"); egctl == "" {
		fmt.Println("  not measured: egctl is not on PATH")
		return nil
	}
	return b.onShapes(ctx, []synth.Shape{synth.Routes}, 100, b.statuteEval(b.statute), egctlTranslate, timeRatio(0, 0))
}

// onShapes compares two programs on the same input.
func (b *bench) onShapes(ctx context.Context, shapes []synth.Shape, size int, ours, theirs program, targets ...target) error {
	for _, shape := range shapes {
		in, err := b.generate(shape, size)
		if err != nil {
			return err
		}
		if err := b.compare(ctx, in.name, job{ours, in}, job{theirs, in}, targets...); err != nil {
			return err
		}
	}
	return nil
}

// tenfold compares a program with itself on a tenth of the input.
func (b *bench) tenfold(ctx context.Context, shapes []synth.Shape, size int, p program, limit target) error {
	for _, shape := range shapes {
		large, err := b.generate(shape, size)
		if err != nil {
			return err
		}
		small, err := b.generate(shape, size/10)
		if err != nil {
			return err
		}
		if err := b.compare(ctx, large.name, job{p, large}, job{p, small}, limit); err != nil {
			return err
		}
	}
	return nil
}
