package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/statute/statute/test/testcluster"
)

const (
	createTurns = 40
	// createsInTurn is enough that the webhook's work on each stored route slows its own side, and not the other.
	createsInTurn = 25
	changes       = 20_000
	clients       = 50
)

func webhookInCluster(ctx context.Context, b *bench) (err error) {
	r, err := b.startCluster(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, r.cluster.Stop()) }()
	replica, err := r.install(ctx)
	if replica != nil {
		defer func() { err = errors.Join(err, replica.Stop()) }()
	}
	if err != nil {
		return err
	}
	bare, err := b.startCluster(ctx)
	if err != nil {
		return err
	}
	if err := errors.Join(b.compareCreates(ctx, r, bare), bare.cluster.Stop()); err != nil {
		return err
	}
	return r.churn(ctx, replica)
}

// compareCreates goes to two like clusters in turn, so that a change in the machine's load falls on both.
func (b *bench) compareCreates(ctx context.Context, guarded, bare *clusterRun) error {
	var samples [2][]float64
	for range b.scaled(createTurns) {
		for side, r := range []*clusterRun{guarded, bare} {
			for range createsInTurn {
				elapsed, err := r.create(ctx)
				if err != nil {
					return err
				}
				samples[side] = append(samples[side], elapsed.Seconds())
			}
		}
	}
	with, without := median(samples[0]), median(samples[1])
	b.report(fmt.Sprintf("%-18s median %.2f ms  against %.2f ms with no webhook", "create", with*1000, without*1000),
		cost{seconds: with}, cost{seconds: without}, timeRatio(2, 0))
	return nil
}

func (r *clusterRun) create(ctx context.Context) (time.Duration, error) {
	var route unstructured.Unstructured
	r.created++
	if err := route.UnmarshalJSON([]byte(newRoute(r.created, "site-0"))); err != nil {
		return 0, err
	}
	start := time.Now()
	_, err := r.routesIn(route.GetNamespace()).Create(ctx, &route, metav1.CreateOptions{})
	return time.Since(start), err
}

// churn changes routes from many clients at once, in four parts, and watches the webhook's memory.
func (r *clusterRun) churn(ctx context.Context, replica *testcluster.Replica) error {
	var (
		failures []error
		peaks    [4]float64
		mutex    sync.Mutex
		group    errgroup.Group
	)
	group.SetLimit(clients)
	total := max(r.scaled(changes), len(peaks))
	for i := range total {
		group.Go(func() error {
			route := r.routes[i%len(r.routes)]
			patch := fmt.Appendf(nil, `[{"op": "replace", "path": "/spec/rules/0/matches/0/path/value", "value": "/change-%d"}]`, i)
			if _, err := r.routesIn(route.Namespace).Patch(ctx, route.Name, types.JSONPatchType, patch, metav1.PatchOptions{}); err != nil {
				mutex.Lock()
				defer mutex.Unlock()
				failures = append(failures, err)
			}
			return nil
		})
		if i%max(total/200, 1) == 0 {
			resident, err := replica.Metric(ctx, "process_resident_memory_bytes")
			if err != nil {
				return errors.Join(err, group.Wait())
			}
			part := i * len(peaks) / total
			peaks[part] = max(peaks[part], resident/(1<<20))
		}
	}
	if err := errors.Join(group.Wait(), replica.Stop()); err != nil {
		return err
	}

	verdict := "ok"
	if len(failures) > 0 {
		verdict = fmt.Sprint("MISSED: ", failures[0])
		r.missed++
	}
	fmt.Printf("  %-18s %d of %d calls failed (at most 0) %s\n", fmt.Sprint(clients, " clients"), len(failures), total, verdict)
	peak := max(peakBytes(replica.Usage())/(1<<20), slices.Max(peaks[:]))
	r.report(fmt.Sprintf("%-18s peak at %d routes, with the shipped GOMEMLIMIT", "memory", len(r.routes)), cost{mib: peak}, cost{}, peakMiB(512, 0))
	r.report(fmt.Sprintf("%-18s %.0f MiB in the last quarter of the changes  against %.0f MiB in the second", "flat", peaks[3], peaks[1]),
		cost{mib: peaks[3]}, cost{mib: peaks[1]}, memoryRatio(1.1))
	return nil
}
