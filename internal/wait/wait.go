// Package wait follows objects in a cluster until every pack finds them ready.
package wait

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
)

// tick is how often to look again without a change, since a grace may have run out.
const tick = 250 * time.Millisecond

// quiet takes the logs of watches, whose troubles show in Progress.
var quiet = slog.New(slog.DiscardHandler)

// Options say what to wait for.
type Options struct {
	Client   *cluster.Client
	Catalog  *cluster.Catalog
	Engine   *engine.Engine
	Settings engine.Settings
	// Targets need not exist yet. Selection, if set, adds those that have some labels.
	Targets   []Target
	Selection *Selection
	// Grace is how long a failure must last before it ends the wait.
	Timeout, Grace time.Duration
	// Show is told how things stand, after each change and now and then.
	Show func(Progress)
}

// Progress is how the targets stand.
type Progress struct {
	Targets []Node
	// Obstacle says why no verdict can be given just now, or is "".
	Obstacle string
	Elapsed  time.Duration
}

// Outcome is how the wait ended: Ready, Failed, or Waiting at the timeout.
type Outcome struct {
	State State
	Progress
	// Report is on the targets and what holds them up. It is nil if the cluster was never read.
	Report *engine.Report
}

type waiter struct {
	Options
	start     time.Time
	selection *selected
	follower  *follower
	// failingSince is by the id of a target.
	failingSince map[string]time.Time
}

// Run waits. An error means that it could not, or that the context ended.
func Run(ctx context.Context, options Options) (*Outcome, error) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	w := &waiter{Options: options, start: time.Now(), selection: options.Selection.follow(ctx, options.Client, options.Catalog)}
	timeout, ticker := time.After(options.Timeout), time.NewTicker(tick)
	defer ticker.Stop()

	for isLate := false; ; {
		outcome, err := w.look(ctx)
		if err != nil || outcome.State != Waiting || isLate {
			return outcome, err
		}
		w.Show(outcome.Progress)
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-timeout:
			isLate = true
		case <-ticker.C:
		case <-w.follower.changed():
		}
	}
}

func (w *waiter) look(ctx context.Context) (*Outcome, error) {
	outcome := &Outcome{State: Waiting, Progress: Progress{Elapsed: time.Since(w.start)}}
	selected, obstacle, err := w.selection.targets()
	if outcome.Obstacle = obstacle; err != nil || obstacle != "" {
		return outcome, err
	}
	targets := distinct(slices.Concat(w.Targets, selected))
	if !w.follower.covers(targets) {
		w.follower.stop()
		if w.follower, err = follow(ctx, w.Options, targets); err != nil {
			return nil, err
		}
	}
	if outcome.Obstacle, err = w.follower.obstacle(targets); err != nil {
		return nil, err
	}
	if outcome.Targets, outcome.Report, err = w.follower.assess(ctx, targets); err != nil {
		return nil, err
	}
	if outcome.Obstacle == "" && outcome.Targets != nil {
		outcome.State = w.verdict(outcome.Targets)
	}
	return outcome, nil
}

// verdict is Failed once a target has been failing, without a break, for all of the grace.
func (w *waiter) verdict(targets []Node) State {
	verdict, failingSince := Ready, map[string]time.Time{}
	for _, target := range targets {
		if target.State == Failed {
			since, known := w.failingSince[target.ID]
			if !known {
				since = time.Now()
			}
			if failingSince[target.ID] = since; time.Since(since) >= w.Grace {
				return Failed
			}
		}
		if target.State != Ready {
			verdict = Waiting
		}
	}
	w.failingSince = failingSince
	return verdict
}
