// Package evaluate takes paths to a report: it has them planned, and has the engine evaluate each environment.
package evaluate

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/schema"
	"github.com/statute/statute/internal/source/plan"
)

// Run is Plan and then Evaluate.
func Run(ctx context.Context, eng *engine.Engine, opts Options) (*Result, error) {
	start := time.Now()
	planned, err := Plan(ctx, eng, opts)
	if err != nil {
		return nil, err
	}
	reading := time.Since(start)
	result, err := Evaluate(ctx, eng, planned, opts)
	if err != nil {
		return nil, err
	}
	result.Reading += reading
	return result, nil
}

// Evaluate evaluates each environment of a plan, and merges their reports.
func Evaluate(ctx context.Context, eng *engine.Engine, planned *plan.Plan, opts Options) (*Result, error) {
	start, result := time.Now(), &Result{Plan: planned}
	opts.Validator = cmp.Or(opts.Validator, &schema.Validator{KubeVersion: opts.KubeVersion})
	e := &evaluation{ctx: ctx, engine: eng, options: opts, plan: planned}
	if err := e.readCluster(); err != nil {
		return nil, err
	}
	result.Reading = time.Since(start)

	environments := e.environments()
	// Much of evaluating one environment takes a single core, so the next ones are prepared meanwhile.
	go e.prepareAhead(environments)
	for i, environment := range environments {
		opts.progress("evaluating", i, len(environments))
		if err := e.evaluateOnce(environment); err != nil {
			return nil, err
		}
	}
	if err := e.share(environments); err != nil {
		return nil, err
	}
	if err := e.verifyUnplaced(environments); err != nil {
		return nil, err
	}
	if err := e.checkNotEmpty(environments); err != nil {
		return nil, err
	}
	for _, environment := range environments {
		result.redact(environment.report.Violations)
		result.Worlds, result.Reports = append(result.Worlds, environment.world), append(result.Reports, environment.report)
	}
	result.Report = merge(environments)
	result.Evaluating = time.Since(start) - result.Reading
	return result, nil
}

// evaluation is the state of one call of Evaluate.
type evaluation struct {
	ctx     context.Context
	engine  *engine.Engine
	options Options
	plan    *plan.Plan
	// live is what the cluster holds, and notices are the findings that belong to no environment.
	live    []engine.Document
	notices []engine.Notice
	// last is the world that was evaluated last, or nil.
	last *engine.World
	// compiling is started by the first input that is prepared.
	compiling sync.Once
}

// environment is one that is being evaluated.
type environment struct {
	*plan.Environment
	// twin is an earlier one with the same objects, or nil.
	twin *environment
	// firstInput is what it is first evaluated with.
	firstInput func() (prepared, error)
	world      *engine.World
	report     *engine.Report
}

func (e *evaluation) readCluster() error {
	e.notices = slices.Clone(e.plan.Notices)
	if e.options.Cluster == nil {
		return nil
	}
	files := engine.Input{Settings: e.options.Settings}
	for _, environment := range e.plan.Environments {
		for _, document := range environment.Documents {
			files.Documents = append(files.Documents, document.Document.Document)
		}
	}
	live, err := e.options.Cluster.Read(e.ctx, e.engine, files, e.options.Progress)
	if err != nil {
		return err
	}
	if e.options.hasFiles() && schema.IsOn(files.Settings) {
		named, err := e.options.Cluster.Counterparts(e.ctx, files)
		if err != nil {
			return err
		}
		live.Documents, live.Notices = slices.Concat(live.Documents, named.Documents), slices.Concat(live.Notices, named.Notices)
	}
	if e.live = slices.Clone(live.Documents); e.options.hasFiles() {
		for i := range e.live {
			e.live[i].Inventory, e.live[i].Notices = true, nil
		}
	}
	e.options.Settings, e.notices = live.Settings, append(e.notices, live.Notices...)
	return nil
}

// evaluate takes the environment as it now is, with any facts that it has been given.
func (e *evaluation) evaluate(environment *environment) error {
	input, err := e.prepare(environment.Environment)
	if err != nil {
		return err
	}
	return e.judge(environment, input)
}

func (e *evaluation) judge(environment *environment, input prepared) (err error) {
	if similar := cmp.Or(environment.world, e.options.Similar.worldOf(environment.Name), e.last); similar != nil {
		environment.world, err = similar.Revise(e.ctx, input.Input)
	} else {
		environment.world, err = e.engine.Evaluate(e.ctx, input.Input)
	}
	if e.last = environment.world; err != nil {
		return err
	}
	environment.report = environment.world.Report()
	environment.report.KindsWithoutSchema = input.withoutSchema
	return nil
}

// checkNotEmpty adds a notice if the files' every document was skipped, and nothing else says why.
func (e *evaluation) checkNotEmpty(environments []*environment) error {
	if len(e.options.Paths) == 0 || slices.ContainsFunc(environments, func(other *environment) bool { return !e.holdsNoObject(other) }) {
		return nil
	}
	e.notices = append(e.notices, engine.Notice{
		Rule:    "input/no-objects",
		Source:  engine.Source{File: e.options.Paths[0]},
		Message: "the input holds no object, so nothing was checked",
		Fix:     "check the path, or the command that made the input: it must print YAML or JSON, as `kubectl get -o yaml` and `az … -o json` do. To fail on this, pass --fail-on warning",
	})
	return e.evaluate(environments[0])
}

func (e *evaluation) holdsNoObject(environment *environment) bool {
	own := 0
	for _, document := range environment.Documents {
		if !document.Inventory {
			own++
		}
	}
	switch report := environment.report; {
	case len(environment.Failures) > 0:
		return false
	case own == 0:
		return true
	// What inventory holds is skipped too, so only without it do the counts compare.
	case len(e.live)+len(environment.Documents) > own:
		return report.Summary.Skipped >= own && len(report.Resources) == 0
	default:
		return report.Summary.Skipped == own
	}
}
