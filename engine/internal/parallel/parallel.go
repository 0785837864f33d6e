// Package parallel spreads work over the cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Do calls work for 0 to count-1 on every core, and stops at the first error.
func Do(ctx context.Context, count int, work func(i int) error) error {
	if count == 1 && ctx.Err() == nil {
		return work(0)
	}
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(count, runtime.GOMAXPROCS(0)) {
		group.Go(func() (err error) {
			// No caller could recover from a panic on this goroutine.
			defer func() {
				if cause := recover(); cause != nil {
					err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
				}
			}()
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := work(i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
