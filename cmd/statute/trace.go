package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/trace"
)

func newTrace() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "trace METHOD URL [FILE|DIR|-]...",
		Short: "Show where a request goes, and why",
		Long: `Follows a request through the Gateways, routes and Ingresses of the input. Nothing is sent.

Redirects are followed as far as the input serves them. A URL of localhost, on a port that no
listener has, is taken for a port-forward.

Exit status: 0 if a backend or a redirect answers, 1 if not or if eval has an error on the way.`,
		Example: `  statute trace GET https://shop.example.com/cart manifests/
  statute trace POST http://shop.example.com/api -H 'X-Canary: 1' --gateway edge/public --cluster
  statute trace GET http://localhost:8888/api -H 'Host: shop.example.com' --cluster`,
	}
	input := addInputFlags(cmd)
	format := addOutput(cmd, "text", "json", "yaml")
	style := addStyle(cmd)
	headers := cmd.Flags().StringArrayP("header", "H", nil, "a request header as `'NAME: VALUE'`; repeatable")
	gateway := cmd.Flags().String("gateway", "", "the Gateway as `NAMESPACE/NAME`, or an Ingress class (default the one that takes the request furthest)")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) < 2 {
			return errors.New("give a method and a URL, as in: statute trace GET http://example.com/ manifests/")
		}
		request, err := trace.ParseRequest(args[0], args[1], *headers)
		if err != nil {
			return err
		}
		job, err := input.prepare(cmd, args[2:])
		if err != nil {
			return err
		}
		result, err := job.run(cmd)
		if err != nil {
			return err
		}
		found, err := trace.Follow(cmd.Context(), result.Worlds, request, *gateway)
		if err != nil {
			return err
		}
		switch format.String() {
		case "json":
			err = output.JSON(cmd.OutOrStdout(), found)
		case "yaml":
			err = output.YAML(cmd.OutOrStdout(), found)
		default:
			err = output.TraceText(cmd.OutOrStdout(), found, *style)
		}
		if err == nil && found.Failed() {
			return errViolations
		}
		return err
	}
	return cmd
}
