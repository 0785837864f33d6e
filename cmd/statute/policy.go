package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/policy"
)

// policyFlags choose the policies. Every command that needs an engine gets it here.
type policyFlags struct{ options policy.Options }

func addPolicyFlags(cmd *cobra.Command) *policyFlags {
	p := &policyFlags{}
	flags := cmd.Flags()
	flags.StringArrayVar(&p.options.Sources, "policy", nil, "policies of your own, from a `source`: a folder, a bundle or oci://REFERENCE; repeatable")
	flags.Func("policy-key", "`file` of the public key that every policy source must be signed with", p.setKey)
	flags.StringVar(&p.options.Algorithm, "policy-key-alg", policy.DefaultAlgorithm, "the `algorithm` of that key")
	flags.DurationVar(&p.options.Timeout, "policy-timeout", policy.DefaultTimeout, "how long a rule of your own may take over one object")
	flags.BoolVar(&p.options.NoCache, "no-rule-cache", false, "evaluate every built-in rule afresh for each object, which is slower and gives the same report")
	completeFlag(cmd, "policy-key-alg", cobra.NoFileCompletions)
	completeFlag(cmd, "policy-timeout", cobra.NoFileCompletions)
	return p
}

// setKey refuses an empty name, so that an unset variable in a script cannot turn verification off.
func (p *policyFlags) setKey(file string) error {
	if p.options.Key = file; file == "" {
		return errors.New("it needs the name of a file")
	}
	return nil
}

func (p *policyFlags) engine(ctx context.Context) (*engine.Engine, error) {
	set, err := policy.Load(ctx, p.options)
	if err != nil {
		return nil, err
	}
	return set.Engine()
}
