package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/baseline"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/source/parse"
)

func newEval() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [FILE|DIR|-]...",
		Short: "Compute the status of resources and report violations",
		Example: `  statute eval manifests/
  helm template ./chart | statute eval --inventory platform/ -
  statute eval --cluster -o json
  statute eval --watch .`,
	}
	var names []string
	for _, format := range output.Formats {
		names = append(names, format.Name)
	}
	input := addInputFlags(cmd)
	chosen := addOutput(cmd, names...)
	failOn := addFailOn(cmd)
	style := addStyle(cmd)
	cmd.Flags().String("baseline", "", "`file` of violations to accept, or \"\" for none (default the one that the settings name)")

	watching := cmd.Flags().Bool("watch", false, "keep running, and show what each change to the files or the cluster breaks and fixes")
	metricsAddr := cmd.Flags().String("metrics-addr", "", "with --watch, the `address` at which to serve /metrics")

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		format := output.Formats[chosen.index]
		if *watching {
			return (&watcher{cmd: cmd, input: input, paths: paths, format: format, style: *style}).loop(*metricsAddr)
		} else if *metricsAddr != "" {
			return errors.New("--metrics-addr needs --watch; for one run, use -o prometheus")
		}
		job, err := input.prepare(cmd, paths)
		if err != nil {
			return err
		}
		job.options.Settings.Glances = format.Glances
		result, err := job.runAgainstBaseline(cmd)
		if err != nil {
			return err
		}
		if err := format.Write(cmd.OutOrStdout(), job.evaluation(result, *style)); err != nil {
			return err
		}
		return failOn.verdict(result.Report.Violations)
	}
	return cmd
}

// runAgainstBaseline leaves out of the report what the baseline accepts, if there is one.
func (j *job) runAgainstBaseline(cmd *cobra.Command) (_ *evaluate.Result, err error) {
	var accepted *baseline.Baseline
	if file := baselineFile(cmd, j); file != "" {
		if accepted, err = baseline.Read(file); err != nil {
			return nil, err
		}
	}
	result, err := j.run(cmd)
	if err == nil && accepted != nil {
		accepted.Apply(result.Report, j.options.Settings.Severities)
	}
	return result, err
}

// evaluation is what the formats may show of a result.
func (j job) evaluation(result *evaluate.Result, style output.Style) *output.Evaluation {
	var environments []string
	for _, environment := range result.Environments {
		environments = append(environments, environment.Name)
	}
	return &output.Evaluation{
		Subject:      j.subject(),
		Time:         j.options.Settings.Now,
		Environments: environments,
		FileNames:    result.FileNames,
		Report:       result.Report,
		Worlds:       result.Worlds,
		Packs:        j.engine.Packs(),
		Files:        result.Files,
		SkippedFiles: result.SkippedFiles,
		Coverage:     result.Coverage,
		Config:       j.config.File,
		Excerpt:      result.Excerpt,
		Rules:        j.engine.Rules,
		Version:      version(),
		Style:        style,
	}
}

// subject names the input as its owner would.
func (j job) subject() string {
	var names []string
	for _, path := range j.options.Paths {
		if folder, err := filepath.Abs(path); err == nil && filepath.Clean(path) == "." {
			path = filepath.Base(folder)
		} else if path == parse.Stdin {
			path = "standard input"
		}
		names = append(names, path)
	}
	if j.options.Cluster != nil {
		names = append(names, "the cluster")
	}
	return cmp.Or(strings.Join(names, ", "), j.config.File, "standard input")
}

func addStyle(cmd *cobra.Command) *output.Style {
	style := output.StyleFor(cmd.OutOrStdout())
	cmd.Flags().BoolVar(&style.All, "all", false, "do not fold repeats and healthy things")
	return &style
}
