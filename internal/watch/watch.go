// Package watch runs something again whenever the files or the cluster that it read change.
package watch

import (
	"cmp"
	"context"
	"time"
)

const (
	// settle is how long files must be left alone, since saving one is often several writes.
	settle = 10 * time.Millisecond
	// A cluster changes all the time, so a run that it causes waits at least clusterPause, and as long as the last one took.
	clusterPause = 500 * time.Millisecond
	// clockInterval is how often to run without a change, since verdicts depend on the time.
	clockInterval = 30 * time.Second
)

// Cause is why a run takes place.
type Cause int

// The causes.
const (
	Start Cause = iota
	FileChanged
	ClusterChanged
	TimePassed
)

// Loop calls run until it fails or the context ends. The run tells files what it looks at. cluster may be nil.
func Loop(ctx context.Context, files *Files, cluster <-chan struct{}, run func(context.Context, Cause) error) error {
	for cause := Start; ; {
		start := time.Now()
		if err := cmp.Or(run(ctx, cause), files.endRun()); err != nil {
			return err
		}
		cause = next(ctx, files.changed, cluster, max(clusterPause, time.Since(start)))
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
}

func next(ctx context.Context, files, cluster <-chan struct{}, pause time.Duration) Cause {
	paused, cause, due := time.Now().Add(pause), TimePassed, time.After(clockInterval)
	for {
		select {
		case <-ctx.Done():
			return cause
		case <-due:
			return cause
		case <-files:
			cause, due, cluster = FileChanged, time.After(settle), nil
		case <-cluster:
			cause, due, cluster = ClusterChanged, time.After(time.Until(paused)), nil
		}
	}
}
