package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/output"
)

func newRender() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render [FILE|DIR]...",
		Short: "Print the objects that a cluster would get",
		Long: `Prints an environment's objects as YAML, each under a comment that says where it
came from, and without the values of Secrets. If there are several environments
and none is named, it lists them. What failed or was not rendered goes to
standard error, and a build that fails gives exit 1.`,
		Example: `  statute render .
  statute render . --environment production | conftest test --combine -`,
	}
	input := addInputFlags(cmd)
	for _, moot := range []string{"cluster", "complete", "now", "no-suppress", "profile", "set"} {
		cobra.CheckErr(cmd.Flags().MarkHidden(moot))
	}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		job, err := input.prepare(cmd, paths)
		if err != nil {
			return err
		}
		if job.options.Cluster != nil {
			return fmt.Errorf("%s prints what files deploy, and reads no cluster", cmd.CommandPath())
		}
		planned, err := job.plan(cmd)
		if err != nil {
			return err
		}
		if err := output.Rendered(cmd.OutOrStdout(), cmd.ErrOrStderr(), planned); err != nil {
			return err
		}
		for _, environment := range planned.Environments {
			if len(environment.Failures) > 0 {
				return errViolations
			}
		}
		return nil
	}
	return cmd
}
