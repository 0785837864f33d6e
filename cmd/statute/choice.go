package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/suggest"
)

// choice is a flag that takes one of a few words.
type choice struct {
	words []string
	index int
}

// addChoice adds a flag whose default is the first word.
func addChoice(cmd *cobra.Command, name, short, usage string, words ...string) *choice {
	c := &choice{words: words}
	cmd.Flags().VarP(c, name, short, usage+": "+strings.Join(words, ", "))
	completeFlag(cmd, name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
	return c
}

func addOutput(cmd *cobra.Command, formats ...string) *choice {
	return addChoice(cmd, "output", "o", "output `format`", formats...)
}

func completeFlag(cmd *cobra.Command, name string, complete cobra.CompletionFunc) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, complete))
}

func (c *choice) String() string { return c.words[c.index] }

func (*choice) Type() string { return "string" }

func (c *choice) Set(word string) error {
	if index := slices.Index(c.words, word); index >= 0 {
		c.index = index
		return nil
	}
	return errors.New(suggest.Hint(word, c.words))
}

// failOn is the flag that turns violations into exit 1.
type failOn struct{ *choice }

func addFailOn(cmd *cobra.Command) failOn {
	return failOn{addChoice(cmd, "fail-on", "", "least `severity` that gives exit 1", config.FailOn...)}
}

func (f failOn) verdict(violations []engine.Violation) error {
	least := engine.Severity(f.String()).Rank()
	if least > 0 && slices.ContainsFunc(violations, func(v engine.Violation) bool { return v.Severity.Rank() >= least }) {
		return errViolations
	}
	return nil
}
