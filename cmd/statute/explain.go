package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/explain"
	"github.com/statute/statute/internal/output"
)

func newExplain() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain KIND/[NAMESPACE/]NAME [FILE|DIR|-]...",
		Short: "Show one resource's verdict, and what it depends on",
		Example: `  statute explain httproute/shop/web manifests/
  kubectl get gateways,httproutes,services -A -o yaml | statute explain gateway/edge`,
	}
	input := addInputFlags(cmd)
	format := addOutput(cmd, "text", "json", "yaml")
	style := addStyle(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return errors.New("name the resource to explain, as KIND/[NAMESPACE/]NAME")
		}
		name, err := explain.ParseName(args[0])
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("namespace") {
			name.Namespace = input.namespace
		}
		job, err := input.prepare(cmd, args[1:])
		if err != nil {
			return err
		}
		job.options.Settings.Glances = format.String() == "text"
		result, err := job.run(cmd)
		if err != nil {
			return err
		}
		explanation, err := explain.Explain(cmd.Context(), name, result.Report, result.Worlds, job.engine.Packs())
		if err != nil {
			return err
		}
		switch format.String() {
		case "json":
			return output.JSON(cmd.OutOrStdout(), explanation)
		case "yaml":
			return output.YAML(cmd.OutOrStdout(), explanation)
		}
		return output.ExplanationText(cmd.OutOrStdout(), explanation, result.Excerpt, *style)
	}
	return cmd
}
