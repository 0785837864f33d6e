package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/schema"
)

// validationFlags say which schemas objects are checked against.
type validationFlags struct {
	validate bool
	schemas  []string
}

func addValidationFlags(cmd *cobra.Command) *validationFlags {
	in := &validationFlags{}
	cmd.Flags().BoolVar(&in.validate, "validate", true, "check objects as the API server would, against their schemas and its own rules")
	cmd.Flags().StringArrayVar(&in.schemas, "schemas", nil, "`path` or URL of CRDs, or of JSON Schemas as kubeconform reads them; repeatable")
	return in
}

func (in *validationFlags) apply(cmd *cobra.Command, j *job) error {
	if cmd.Flags().Changed("validate") {
		j.options.Settings.Parameters[schema.Parameter] = in.validate
	}
	j.options.Validator = &schema.Validator{KubeVersion: j.options.KubeVersion}
	for _, location := range slices.Concat(in.schemas, j.config.Schemas) {
		catalog, err := schema.OpenCatalog(cmd.Context(), location, j.options.Fetcher)
		if err != nil {
			return fmt.Errorf("--schemas: %w", err)
		}
		j.options.Validator.Catalogs = append(j.options.Validator.Catalogs, catalog)
	}
	return nil
}
