package main

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
)

// job is an evaluation that is ready to run. A command may still adjust its options.
type job struct {
	engine  *engine.Engine
	config  *config.Config
	options evaluate.Options
	profile bool
	// client is nil without a cluster.
	client *cluster.Client
}

// run evaluates, with progress on a terminal.
func (j job) run(cmd *cobra.Command) (*evaluate.Result, error) {
	return j.profiled(cmd, func(ctx context.Context, options evaluate.Options) (*evaluate.Result, error) {
		return evaluate.Run(ctx, j.engine, options)
	})
}

// profiled is within for work that evaluates, and prints the profile if one was asked for.
func (j job) profiled(cmd *cobra.Command, work func(context.Context, evaluate.Options) (*evaluate.Result, error)) (result *evaluate.Result, err error) {
	if j.profile {
		j.options.Settings.Profile = new(engine.Profile)
	}
	err = j.within(cmd, func(ctx context.Context, options evaluate.Options) (err error) {
		result, err = work(ctx, options)
		return err
	})
	if err == nil && j.profile {
		err = output.Profile(cmd.ErrOrStderr(), result.Reading, result.Evaluating, j.options.Settings.Profile.Stages())
	}
	return result, err
}

// plan renders, and evaluates nothing.
func (j job) plan(cmd *cobra.Command) (planned *plan.Plan, err error) {
	err = j.within(cmd, func(ctx context.Context, options evaluate.Options) (err error) {
		planned, err = evaluate.Plan(ctx, j.engine, options)
		return err
	})
	return planned, err
}

// within does some work that shows progress and that a signal ends. With nothing
// else to read, the input is a pipe, or else the folder of the settings.
func (j job) within(cmd *cobra.Command, work func(context.Context, evaluate.Options) error) error {
	options := j.options
	if len(options.Paths)+len(options.Environments) == 0 && options.Cluster == nil {
		switch stdin, err := os.Stdin.Stat(); {
		case err == nil && stdin.Mode()&os.ModeCharDevice == 0:
			options.Paths = []string{parse.Stdin}
		case j.config.File != "":
			options.Paths = []string{filepath.Dir(j.config.File)}
		default:
			return errors.New("no input: name files or folders (. for this one), pipe manifests in, or pass --cluster")
		}
	}
	ctx, stop := untilSignalled(cmd.Context())
	defer stop()
	update, finish := output.Progress(cmd.ErrOrStderr())
	defer finish()
	options.Progress = update
	defer quietLibraries(cmd)()
	return work(ctx, options)
}

// quietLibraries hides kustomize's warnings of deprecated fields, which it writes to os.Stderr at each build.
func quietLibraries(cmd *cobra.Command) (restore func()) {
	cmd.SetErr(cmd.ErrOrStderr())
	stderr := os.Stderr
	null, err := os.OpenFile(os.DevNull, os.O_WRONLY, 0)
	if err != nil {
		return func() {}
	}
	os.Stderr = null
	return func() {
		os.Stderr = stderr
		_ = null.Close() // Nothing is lost with it.
	}
}
