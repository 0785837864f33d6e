package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/wait"
)

func newWait() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "wait [FILE|DIR|KIND/[NAMESPACE/]NAME]... [-l SELECTOR]",
		Short: "Wait until objects in a cluster are ready, and say what holds them up",
		Long: `Follows the cluster until every object is ready at its current generation.
It exits 1 at the timeout, or sooner on a failure that will not heal.`,
		Example: `  kubectl apply -f manifests/ && statute wait manifests/
  statute wait deployment/shop/web httproute/shop/web --timeout 5m
  statute wait -n shop -l app=web`,
	}
	var options wait.Options
	input, format, style, flags := addInputFlags(cmd), addOutput(cmd, "text", "json", "yaml"), addStyle(cmd), cmd.Flags()
	selector := flags.StringP("selector", "l", "", "wait for the objects with these `labels`: those in the files, of the kinds named, or else in the namespace")
	flags.DurationVar(&options.Timeout, "timeout", 10*time.Minute, "how long to wait")
	flags.DurationVar(&options.Grace, "grace", 30*time.Second, "how long a failure must last before it ends the wait")
	for _, moot := range []string{"cluster", "complete", "inventory", "now", "profile", "schemas", "validate"} {
		cobra.CheckErr(flags.MarkHidden(moot))
	}

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == 0 && *selector == "":
			return errors.New("name what to wait for: files, folders, KIND/NAME, or -l SELECTOR")
		case options.Timeout <= 0 || options.Grace < 0:
			return errors.New("--timeout must be above 0, and --grace may not be below it")
		}
		if err := input.chooseTargets(cmd, args, *selector, &options); err != nil {
			return err
		}
		display := output.NewWaitDisplay(cmd.OutOrStdout(), *style)
		if format.String() != "text" {
			display = output.NewWaitDisplay(cmd.ErrOrStderr(), output.StyleFor(cmd.ErrOrStderr()))
		}
		options.Show = display.Show
		ctx, stop := untilSignalled(cmd.Context())
		defer stop()
		outcome, err := wait.Run(ctx, options)
		if err != nil {
			return err
		}
		if err := printOutcome(cmd, display, outcome, format.String()); err != nil || outcome.State == wait.Ready {
			return err
		}
		return errViolations
	}
	return cmd
}

func printOutcome(cmd *cobra.Command, display *output.WaitDisplay, outcome *wait.Outcome, format string) error {
	switch {
	case outcome.Report == nil:
		return display.End(outcome, nil)
	case format == "text":
		return display.End(outcome, &output.Evaluation{Report: outcome.Report})
	}
	write := map[string]func(io.Writer, any) error{"json": output.JSON, "yaml": output.YAML}[format]
	return errors.Join(display.End(outcome, nil), write(cmd.OutOrStdout(), outcome.Report))
}

// chooseTargets connects, and reads the arguments. One that names a file or folder is that.
func (in *inputFlags) chooseTargets(cmd *cobra.Command, args []string, labelled string, into *wait.Options) error {
	selector, err := labels.Parse(labelled)
	if err != nil {
		return fmt.Errorf("--selector: %w", err)
	}
	names := slices.DeleteFunc(slices.Clone(args), isPath)
	paths := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !isPath(arg) })
	in.cluster = true
	j, err := in.prepare(cmd, paths)
	if err != nil {
		return err
	}
	into.Client, into.Engine, into.Settings = j.client, j.engine, j.options.Settings
	if into.Catalog, err = j.client.Discover(cmd.Context()); err != nil {
		return err
	}
	if len(paths) > 0 {
		planned, err := j.plan(cmd)
		if err != nil {
			return err
		}
		if into.Targets, err = wait.Planned(planned, selector, into.Catalog); err != nil {
			return err
		}
	}
	namespace := cmp.Or(into.Settings.Namespace, "default")
	if labelled != "" && (len(paths) == 0 || len(names) > 0) {
		into.Selection = &wait.Selection{Namespace: namespace, Labels: labelled}
	}
	for _, name := range names {
		if err := addTarget(name, namespace, into); err != nil {
			return fmt.Errorf("%s: there is no such file, and %w", name, err)
		}
	}
	return nil
}

func isPath(arg string) bool {
	_, err := os.Lstat(arg)
	return err == nil || arg == parse.Stdin
}

// addTarget takes an object's name or, beside a selector, a kind.
func addTarget(name, namespace string, into *wait.Options) error {
	if into.Selection != nil && !strings.Contains(name, "/") {
		kind, err := into.Catalog.Resolve(name)
		into.Selection.Kinds = append(into.Selection.Kinds, kind)
		return err
	}
	target, err := wait.ParseTarget(name, namespace, into.Catalog)
	into.Targets = append(into.Targets, target)
	return err
}
