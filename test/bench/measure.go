package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// leastSampling makes short jobs run more often, since one hiccup would decide their ratio.
const leastSampling = 2 * time.Second

type job struct {
	program program
	input   *input
}

type cost struct{ seconds, mib float64 }

// compare runs two jobs in turn, so that a change in the machine's load falls on both, and prints a line.
func (b *bench) compare(ctx context.Context, label string, ours, theirs job, targets ...target) error {
	var costs [2][]cost
	for start := time.Now(); len(costs[0]) < b.runs || time.Since(start) < leastSampling; {
		for side, j := range []job{ours, theirs} {
			spent, err := b.measure(ctx, j)
			if err != nil {
				return err
			}
			costs[side] = append(costs[side], spent)
		}
	}
	our, their := medianCost(costs[0]), medianCost(costs[1])
	b.report(fmt.Sprintf("%-18s %6.2f s %5.0f MiB  against %6.2f s %5.0f MiB", label, our.seconds, our.mib, their.seconds, their.mib), our, their, targets...)
	return nil
}

// report prints figures, and how they stand against their targets.
func (b *bench) report(figures string, our, their cost, targets ...target) {
	fmt.Print("  ", figures)
	for _, t := range targets {
		verdict, met := t.assess(our, their)
		if !met {
			b.missed++
		}
		fmt.Print("   ", verdict)
	}
	fmt.Println()
}

func (b *bench) measure(ctx context.Context, j job) (cost, error) {
	c, err := j.program(j.input)
	if err != nil {
		return cost{}, err
	}
	output, err := os.Create(filepath.Join(b.folder, "output"))
	if err != nil {
		return cost{}, err
	}
	defer output.Close()

	var stderr bytes.Buffer
	process := exec.CommandContext(ctx, c.args[0], c.args[1:]...)
	process.Dir, process.Stdout, process.Stderr = c.folder, output, &stderr
	// Nothing here needs a cluster, so none of the user's is on offer.
	process.Env = append(os.Environ(), "KUBECONFIG="+os.DevNull)
	start := time.Now()
	err = process.Run()
	elapsed := time.Since(start)

	if c.finds && process.ProcessState.ExitCode() == 1 {
		err = nil
	}
	if err == nil && c.check != nil {
		if _, err = output.Seek(0, io.SeekStart); err == nil {
			err = c.check(output)
		}
	}
	if err != nil {
		return cost{}, fmt.Errorf("%s: %w\n%s", process, err, &stderr)
	}
	return cost{seconds: elapsed.Seconds(), mib: peakBytes(process.ProcessState) / (1 << 20)}, nil
}

func medianCost(costs []cost) cost {
	var seconds, mib []float64
	for _, c := range costs {
		seconds, mib = append(seconds, c.seconds), append(mib, c.mib)
	}
	return cost{median(seconds), median(mib)}
}

func median(values []float64) float64 {
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
