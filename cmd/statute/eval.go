package main

import (
	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/baseline"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/output"
)

func newEval() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval [FILE|DIR|-]...",
		Short: "Compute the status of resources and report violations",
		Example: `  statute eval manifests/
  helm template ./chart | statute eval --inventory platform/ -
  statute eval --cluster -o json`,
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

	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		format := output.Formats[chosen.index]
		job, err := input.prepare(cmd, paths)
		if err != nil {
			return err
		}
		job.options.Settings.Glances = format.Glances
		var accepted *baseline.Baseline
		if file := baselineFile(cmd, job); file != "" {
			if accepted, err = baseline.Read(file); err != nil {
				return err
			}
		}
		result, err := job.run(cmd)
		if err != nil {
			return err
		}
		if accepted != nil {
			accepted.Apply(result.Report, job.options.Settings.Severities)
		}
		err = format.Write(cmd.OutOrStdout(), job.evaluation(result, *style))
		if err != nil {
			return err
		}
		return failOn.verdict(result.Report.Violations)
	}
	return cmd
}

// evaluation is what the formats may show of a result.
func (j job) evaluation(result *evaluate.Result, style output.Style) *output.Evaluation {
	return &output.Evaluation{
		Report:       result.Report,
		Worlds:       result.Worlds,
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

func addStyle(cmd *cobra.Command) *output.Style {
	style := output.StyleFor(cmd.OutOrStdout())
	cmd.Flags().BoolVar(&style.All, "all", false, "do not fold repeats and healthy things")
	return &style
}
