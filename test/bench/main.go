// Command bench measures Statute against its peers and prints each ratio beside its target.
// Run it as `make bench`, which builds what it needs. A missed target is marked, and a wrong finding is a failure.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
)

type bench struct {
	statute, conftest, kubectl string
	helm, kustomize, earlier   string
	scale                      float64
	runs                       int

	// folder holds the inputs and outputs, and is removed at the end.
	folder string
	inputs map[string]*input
	missed int
}

func main() {
	var names []string
	for _, g := range groups {
		names = append(names, g.name)
	}
	b := &bench{inputs: map[string]*input{}}
	chosen := flag.String("groups", strings.Join(names, ","), "the comparisons to make")
	flag.Float64Var(&b.scale, "scale", 1, "multiplies every size; the targets are meant for 1")
	flag.IntVar(&b.runs, "runs", 3, "the fewest runs of each program, of which the median counts")
	flag.StringVar(&b.statute, "statute", "bin/statute", "the program to measure")
	flag.StringVar(&b.conftest, "conftest", "bin/tools/conftest", "the conftest to compare with")
	flag.StringVar(&b.kubectl, "kubectl", "kubectl", "the kubectl to compare with")
	flag.StringVar(&b.helm, "helm", "bin/tools/helm", "the helm to compare with")
	flag.StringVar(&b.kustomize, "kustomize", "bin/tools/kustomize", "the kustomize to compare with")
	flag.StringVar(&b.earlier, "earlier", "5f52a6e", "the commit of the release to compare with")
	flag.Parse()

	if err := b.run(strings.Split(*chosen, ","), names); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func (b *bench) run(chosen, known []string) (err error) {
	for _, name := range chosen {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%q is none of the groups %s", name, strings.Join(known, ", "))
		}
	}
	if b.scale <= 0 || b.runs < 1 {
		return errors.New("-scale and -runs must be above 0")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if b.folder, err = os.MkdirTemp("", "statute-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)

	fmt.Printf("%s/%s, %d CPUs. Wall time and peak resident memory, each the median of %d runs or more.\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.runs)
	for _, g := range groups {
		if !slices.Contains(chosen, g.name) {
			continue
		}
		fmt.Printf("\n%s: %s\n", g.name, g.title)
		if err := g.run(ctx, b); err != nil {
			return fmt.Errorf("%s: %w", g.name, err)
		}
	}
	fmt.Printf("\nTargets missed: %d\n", b.missed)
	return nil
}
