// Package change evaluates the files before and after a change, and blames
// the change for what it breaks and for nothing else.
package change

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
)

// Change is the files on disk, and where to find them as they were.
type Change struct {
	Engine *engine.Engine
	Base   Base
	// Config is the statute.yaml after the change, and Options are what it and the flags come to.
	Config  *config.Config
	Options evaluate.Options
	// ConfigFile is where that file is, or would be if the change has deleted it. It is "" if none is wanted.
	ConfigFile string
	// OptionsUnder returns what the same flags come to under another statute.yaml.
	OptionsUnder func(*config.Config) (evaluate.Options, error)
}

// Evaluate returns what the change does, and the result for the files after it.
func (c Change) Evaluate(ctx context.Context) (*diff.Diff, *evaluate.Result, error) {
	c.Options.SkipBroken, c.Options.Caches = true, c.Options.NewCaches()
	planned, err := evaluate.Plan(ctx, c.Engine, c.Options)
	if err != nil {
		return nil, nil, err
	}
	settings := c.earlierSettings()
	before, err := c.evaluateBase(ctx, settings)
	if err != nil {
		return nil, nil, err
	}
	if err := c.newlyBroken(before.Plan, planned); err != nil {
		return nil, nil, err
	}
	after, err := c.evaluateAfter(ctx, planned, before, c.Options)
	if err != nil {
		return nil, nil, err
	}

	d := diff.Compare(before.Report, after.Report, c.Base.Renamed)
	d.Unchanged += len(planned.Broken)
	c.leaveOutConcealed(d, before, after)
	return d, after, c.showHidden(ctx, d, before, after, settings)
}

// evaluateBase uses the settings after the change, so that a stricter rule blames nothing on it.
// But the earlier environments know where their folders were.
func (c Change) evaluateBase(ctx context.Context, earlier *settings) (*evaluate.Result, error) {
	options := c.Options
	if earlier != nil && len(options.Environments) > 0 && len(earlier.options.Environments) > 0 && options.Environment == "" {
		options.Environments = earlier.options.Environments
	}
	// The change may add the first manifests.
	result := &evaluate.Result{Plan: &plan.Plan{}, Report: &engine.Report{}}
	err := c.Base.Within(options, func(options evaluate.Options) error {
		if len(options.Paths)+len(options.Environments) == 0 {
			return nil
		}
		found, err := evaluate.Run(ctx, c.Engine, options)
		if err == nil {
			result = found
		} else if !source.FoundNothing(err) && !errors.Is(err, plan.ErrNoSuchEnvironment) {
			return fmt.Errorf("%s: %w", c.Base, err)
		}
		return nil
	})
	return result, err
}

// newlyBroken returns the errors of the files that the change leaves unable to parse.
func (c Change) newlyBroken(before, after *plan.Plan) error {
	var faults []error
	for _, broken := range after.Broken {
		if !slices.ContainsFunc(before.Broken, func(old *parse.Error) bool { return c.Base.Renamed(old.File) == broken.File }) {
			faults = append(faults, broken)
		}
	}
	return errors.Join(faults...)
}

// evaluateAfter tells the rules which objects the change removes, since that shows them to be missing,
// and whatever else a pack remembers of the base.
func (c Change) evaluateAfter(ctx context.Context, planned *plan.Plan, before *evaluate.Result, options evaluate.Options) (*evaluate.Result, error) {
	anywhere := idsIn(planned.Environments)
	for _, environment := range planned.Environments {
		// An environment that is new, or has another name, lacks only what no environment still has.
		earlier, kept := before.Environments, anywhere
		if i := indexOf(earlier, environment.Name); i >= 0 {
			earlier, kept = earlier[i:i+1], idsIn([]*plan.Environment{environment})
			remembered, err := evaluate.AskForFacts(ctx, c.Engine, before.Worlds[i], "remembered")
			if err != nil {
				return nil, err
			}
			environment.Facts = append(environment.Facts, remembered...)
		}
		for id := range idsIn(earlier) {
			if !kept[id] {
				environment.Facts = append(environment.Facts, source.Fact{Index: "diff.removed", Key: id.String(), Value: true})
			}
		}
	}
	options.Previous, options.Similar = before, before
	return evaluate.Evaluate(ctx, c.Engine, planned, options)
}

func idsIn(environments []*plan.Environment) map[source.ID]bool {
	ids := map[source.ID]bool{}
	for _, environment := range environments {
		for _, document := range environment.Documents {
			if document.ID.Name != "" && !document.Borrowed {
				ids[document.ID] = true
			}
		}
	}
	return ids
}

func indexOf(environments []*plan.Environment, name string) int {
	return slices.IndexFunc(environments, func(e *plan.Environment) bool { return e.Name == name })
}
