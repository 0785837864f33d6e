package main

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"github.com/statute/statute/test/synth"
)

const (
	usualSize   = 10_000
	example     = "testdata/shop"
	unvalidated = "--validate=false"
)

var groups = []struct {
	name, title string
	run         func(context.Context, *bench) error
}{
	{"varied", "statute eval on routes that all differ, against kubectl annotate --local, which only reads", variedAgainstKubectl},
	{"earlier", "statute eval on a small example, against an earlier release", againstEarlierRelease},
	{"repository", "statute eval on a GitOps repository, against only rendering it with kustomize and helm in turn", againstRendering},
	{"diff", "statute diff --base there after a change to one file, against statute eval", diffAgainstEval},
	{"watch", "the answer of statute eval --watch there to a change to one file, against a cold run", watchAgainstEval},
	{"wait", "statute wait on a real API server, from a Pod's becoming ready to its exit, against a second", waitLatency},
	{"conftest", "statute eval --validate=false, against conftest test --combine with an empty policy", againstEmptyConftest},
	{"kubectl", "statute eval --validate=false on inputs that repeat themselves, against kubectl annotate --local", againstKubectl},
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

func variedAgainstKubectl(ctx context.Context, b *bench) error {
	in, err := b.generate(synth.Varied, usualSize)
	if err != nil {
		return err
	}
	kubectl := job{b.kubectlAnnotate, in}
	return errors.Join(
		b.compare(ctx, "not validating", job{b.statuteEval(b.statute, unvalidated), in}, kubectl, timeRatio(2.5, 1.5), peakMiB(450, 250)),
		b.compare(ctx, "validating", job{b.statuteEval(b.statute), in}, kubectl, timeRatio(5.5, 3), peakMiB(450, 250)))
}

func againstEarlierRelease(ctx context.Context, b *bench) error {
	if exec.CommandContext(ctx, "git", "cat-file", "-e", b.earlier).Run() != nil {
		fmt.Printf("  not measured: this clone lacks the commit %s\n", b.earlier)
		return nil //nolint:nilerr // The other groups can still be measured.
	}
	const build = `mkdir "$1" && git archive "$0" | tar -x -C "$1" && go -C "$1" build -o statute ./cmd/statute`
	folder := filepath.Join(b.folder, "earlier")
	if output, err := exec.CommandContext(ctx, "sh", "-c", build, b.earlier, folder).CombinedOutput(); err != nil {
		return fmt.Errorf("building %s: %w\n%s", b.earlier, err, output)
	}
	in := &input{path: example}
	return b.compare(ctx, example, job{b.statuteEval(b.statute), in}, job{b.statuteEval(filepath.Join(folder, "statute")), in}, timeRatio(1.25, 0.5))
}

func againstEmptyConftest(ctx context.Context, b *bench) error {
	ours, theirs := b.statuteEval(b.statute, unvalidated), b.emptyConftest
	if err := b.onShapes(ctx, routeShapes, usualSize, ours, theirs, timeRatio(0.75, 0), memoryRatio(0.6)); err != nil {
		return err
	}
	return b.onShapes(ctx, []synth.Shape{synth.Fleet, synth.Workloads}, usualSize, ours, theirs, timeRatio(0.75, 0))
}

func againstKubectl(ctx context.Context, b *bench) error {
	ours, theirs := b.statuteEval(b.statute, unvalidated), b.kubectlAnnotate
	if err := b.onShapes(ctx, routeShapes, usualSize, ours, theirs, timeRatio(2.5, 1.5), peakMiB(450, 250)); err != nil {
		return err
	}
	return b.onShapes(ctx, []synth.Shape{synth.Fleet, synth.Workloads}, usualSize, ours, theirs, timeRatio(2.5, 1.5))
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
	if !areInstalled("egctl") {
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
