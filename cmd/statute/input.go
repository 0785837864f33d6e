package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/evaluate"
)

// inputFlags say what to evaluate and how. Every command that evaluates takes them.
type inputFlags struct {
	*policyFlags
	*clusterFlags
	rendering   *renderFlags
	validation  *validationFlags
	config      string
	now         string
	inventory   []string
	environment string
	complete    bool
	namespace   string
	assignments []string
	noSuppress  bool
	profile     bool
}

func addInputFlags(cmd *cobra.Command) *inputFlags {
	in := &inputFlags{policyFlags: addPolicyFlags(cmd), clusterFlags: addClusterFlags(cmd), rendering: addRenderFlags(cmd)}
	flags := cmd.Flags()
	flags.StringVar(&in.config, "config", "", "settings `file`, or \"\" for none (default the nearest "+config.Name+")")
	flags.StringVar(&in.now, "now", "", "the `time` that policies see, in RFC 3339 (default the real one)")
	flags.StringArrayVar(&in.inventory, "inventory", nil, "`path` of objects that may be referred to but are not reported on; repeatable")
	flags.StringVar(&in.environment, "environment", "", "`name` of the only environment to take; statute render lists them")
	flags.BoolVar(&in.complete, "complete", false, "the input is the whole cluster, so a missing object is certainly missing")
	flags.StringVarP(&in.namespace, "namespace", "n", "default", "`name` of the namespace for objects that give none; with a cluster, that of its context")
	flags.StringArrayVar(&in.assignments, "set", nil, "a policy parameter as `PACK.KEY=VALUE`, where VALUE is YAML; repeatable")
	flags.BoolVar(&in.noSuppress, "no-suppress", false, "pay no heed to statute/ignore annotations")
	flags.BoolVar(&in.profile, "profile", false, "print the time taken by each stage and rule to standard error")
	in.validation = addValidationFlags(cmd)
	completeFlag(cmd, "set", in.completeParameter)
	completeFlag(cmd, "environment", cobra.NoFileCompletions)
	completeFlag(cmd, "now", cobra.NoFileCompletions)
	completeFlag(cmd, "namespace", cobra.NoFileCompletions)
	return in
}

// prepare builds the engine, reads the configuration and checks the flags.
func (in *inputFlags) prepare(cmd *cobra.Command, paths []string) (*job, error) {
	if file := in.configFile(cmd, paths); file != "" {
		policies, err := config.Policies(file)
		if err != nil {
			return nil, err
		}
		in.options.Sources = slices.Concat(policies, slices.DeleteFunc(in.options.Sources, func(s string) bool { return slices.Contains(policies, s) }))
	}
	eng, err := in.engine(cmd.Context())
	if err != nil {
		return nil, err
	}
	j, err := in.configure(cmd, eng, paths)
	if err != nil {
		return nil, err
	}
	if err := in.attach(j); err != nil {
		return nil, err
	}
	in.choosePaths(j)
	if flag := cmd.Flags().Lookup("fail-on"); flag != nil && !flag.Changed && j.config.FailOn != "" {
		return j, flag.Value.Set(j.config.FailOn)
	}
	return j, nil
}

// choosePaths adds what the settings say is to be read.
func (in *inputFlags) choosePaths(j *job) {
	paths := j.options.Paths
	j.options.Inventory, j.options.Environment = slices.Concat(j.config.Inventory, in.inventory), in.environment
	if len(paths) == 0 && (j.options.Cluster == nil || in.environment != "") || j.config.IsWhole(paths) {
		j.options.Environments = j.config.Environments
	}
}

// configFile is "" if there is none.
func (in *inputFlags) configFile(cmd *cobra.Command, paths []string) string {
	if cmd.Flags().Changed("config") {
		return in.config
	}
	return config.Find(paths)
}

func (in *inputFlags) configure(cmd *cobra.Command, eng *engine.Engine, paths []string) (_ *job, err error) {
	cfg := &config.Config{}
	if file := in.configFile(cmd, paths); file != "" {
		if cfg, err = config.Load(file, eng); err != nil {
			return nil, err
		}
	}
	return in.under(cmd, eng, cfg, paths)
}

// under returns the job that the flags ask for under some settings.
func (in *inputFlags) under(cmd *cobra.Command, eng *engine.Engine, cfg *config.Config, paths []string) (*job, error) {
	settings, err := in.overlay(cmd.Flags(), cfg.Settings)
	if err != nil {
		return nil, err
	}
	if err := eng.Check(settings); err != nil {
		return nil, err
	}
	j := &job{engine: eng, config: cfg, profile: in.profile, options: evaluate.Options{
		Paths:     paths,
		Inventory: in.inventory,
		Stdin:     cmd.InOrStdin(),
		Settings:  settings,
		Ignore:    cfg.Ignores,
	}}
	if err := in.rendering.apply(cmd, j); err != nil {
		return nil, err
	}
	return j, in.validation.apply(cmd, j)
}

// overlay lays the flags over what the configuration says.
func (in *inputFlags) overlay(flags *pflag.FlagSet, settings engine.Settings) (engine.Settings, error) {
	settings.Now, settings.NoSuppress = cmp.Or(settings.Now, time.Now()), in.noSuppress
	if flags.Changed("complete") {
		settings.Complete = in.complete
	}
	if flags.Changed("namespace") {
		settings.Namespace = in.namespace
	}
	if err := config.SetNow(&settings, in.now); err != nil {
		return settings, fmt.Errorf("--now %w", err)
	}
	if settings.Parameters == nil {
		settings.Parameters = map[string]any{}
	}
	for _, assignment := range in.assignments {
		name, value, err := config.ParseAssignment(assignment)
		if err != nil {
			return settings, fmt.Errorf("--set %q: %w", assignment, err)
		}
		settings.Parameters[name] = value
	}
	return settings, nil
}

func (in *inputFlags) completeParameter(cmd *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	eng, err := in.engine(cmd.Context())
	if err != nil {
		return nil, cobra.ShellCompDirectiveError
	}
	var names []cobra.Completion
	for _, parameter := range eng.Parameters() {
		names = append(names, cobra.CompletionWithDesc(parameter.Name+"=", parameter.Description))
	}
	return names, cobra.ShellCompDirectiveNoSpace | cobra.ShellCompDirectiveNoFileComp
}
