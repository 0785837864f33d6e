package main

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/gitbase"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

func newDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff {OLD NEW | --base GIT_REF [FILE|DIR]...}",
		Short: "Show what a change breaks and fixes, and whose status it changes",
		Example: `  statute diff before/ after/
  statute diff --base origin/main -o markdown`,
	}
	input := addInputFlags(cmd)
	format := addOutput(cmd, "text", "json", "yaml", "markdown")
	failOn := addFailOn(cmd)
	style := addStyle(cmd)
	base := cmd.Flags().String("base", "", "compare the files on disk with the commit where HEAD parted from this git `ref`")
	completeFlag(cmd, "base", cobra.NoFileCompletions)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		paths, err := pathsAfterChange(args, *base)
		if err != nil {
			return err
		}
		job, err := input.prepare(cmd, paths)
		if err != nil {
			return err
		}
		after, err := job.run(cmd)
		if err != nil {
			return err
		}
		var before *engine.Report
		if *base != "" {
			before, err = job.reportAtCommit(cmd, *base)
		} else {
			before, err = job.reportOn(cmd, args[0])
		}
		if err != nil {
			return err
		}

		d, out := diff.Compare(before, after.Report), cmd.OutOrStdout()
		switch format.String() {
		case "json":
			err = output.JSON(out, d)
		case "yaml":
			err = output.YAML(out, d)
		case "markdown":
			err = output.DiffMarkdown(out, d, *style)
		default:
			err = output.DiffText(out, d, after.Excerpt, *style)
		}
		if err != nil {
			return err
		}
		return failOn.verdict(d.Introduced)
	}
	return cmd
}

func pathsAfterChange(args []string, base string) ([]string, error) {
	switch {
	case base == "" && len(args) != 2:
		return nil, errors.New("diff needs two paths, OLD and NEW, or --base GIT_REF")
	case base == "":
		return args[1:], nil
	case slices.Contains(args, parse.Stdin):
		return nil, errors.New("--base cannot take standard input, which git has no earlier version of")
	case len(args) == 0:
		return []string{"."}, nil
	}
	return args, nil
}

// reportOn judges an earlier version of the job's one path.
func (j job) reportOn(cmd *cobra.Command, old string) (*engine.Report, error) {
	j.options.Ignore = j.config.IgnoresLike(old, j.options.Paths[0])
	j.options.Paths, j.options.Environments = []string{old}, nil
	result, err := j.run(cmd)
	if err != nil {
		return nil, err
	}
	return result.Report, nil
}

// reportAtCommit judges the job's paths as they were.
func (j job) reportAtCommit(cmd *cobra.Command, ref string) (*engine.Report, error) {
	ctx, stop := untilSignalled(cmd.Context())
	defer stop()
	workdir, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	// Or the change that repairs a broken file could never pass.
	j.options.SkipBroken, j.options.URLs = true, source.Remotes(workdir)
	report := &engine.Report{}
	err = gitbase.Within(ctx, ref, func(base *gitbase.Copy) (err error) {
		if j.options.Inventory, err = base.Paths(j.options.Inventory); err != nil {
			return err
		}
		if j.options.Paths, err = base.Paths(j.options.Paths); err != nil || len(j.options.Paths) == 0 {
			return err
		}
		result, err := j.run(cmd)
		switch {
		case source.FoundNothing(err):
			// The change adds the first manifests.
		case err != nil:
			return fmt.Errorf("at %s: %w", ref, err)
		default:
			report = result.Report
		}
		return nil
	})
	return report, err
}
