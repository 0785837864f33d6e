package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/statute/statute/internal/suggest"
)

func init() {
	// pflag writes this after every flag that takes no value.
	const noise = "[=true|false]"
	cobra.AddTemplateFunc("bareSwitches", strings.NewReplacer(noise, strings.Repeat(" ", len(noise))).Replace)
}

func newRoot(argv []string) *cobra.Command {
	root := &cobra.Command{
		Use:   "statute",
		Short: "Say what Kubernetes controllers will say, before you apply",
		Long: `Statute says what Kubernetes controllers will say about resources before you
apply them, and why afterwards, with the file, the line and a fix.

Exit status: 0 if all is well, 1 for violations, 2 for bad input, flags or policy.`,
		Version:       version(),
		Args:          known("command"),
		RunE:          showHelp,
		SilenceErrors: true,
		SilenceUsage:  true,
		// Flags after a mistyped command must not hide the real mistake.
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: len(argv) > 1 && !strings.HasPrefix(argv[1], "-")},
	}
	for _, command := range []*cobra.Command{newBaseline(), newDiff(), newEval(), newExplain(), newRender(), newTest(), newTrace(), newWait()} {
		command.PersistentPreRun = func(*cobra.Command, []string) { paceCollector() }
		root.AddCommand(command)
	}
	// A server keeps Go's own pace of collection, at which a large world costs a request no more than a small one.
	root.AddCommand(newWebhook(), newRules(), newVersion())
	// Left to cobra, an unknown shell gets the help text and exit 0, which the caller then sources.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args, completion.RunE = known("shell"), showHelp
	}
	root.SetFlagErrorFunc(explainFlagError)
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsages | bareSwitches"))
	root.SetVersionTemplate("statute {{.Version}}\n")

	args := argv[1:]
	switch strings.TrimSuffix(filepath.Base(argv[0]), ".exe") {
	case "kubectl_complete-statute":
		// kubectl runs a program of this name to complete a plugin's arguments.
		args = append([]string{cobra.ShellCompRequestCmd}, args...)
	case "kubectl-statute":
		root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: "kubectl statute"}
	}
	root.SetArgs(args)
	return root
}

func showHelp(cmd *cobra.Command, _ []string) error { return cmd.Help() }

// known refuses an argument that names no subcommand.
func known(noun string) cobra.PositionalArgs {
	return func(parent *cobra.Command, args []string) error {
		if len(args) == 0 {
			return nil
		}
		var names []string
		for _, command := range parent.Commands() {
			if !command.Hidden {
				names = append(names, command.Name())
			}
		}
		return suggest.Check(noun, args[0], names)
	}
}

func explainFlagError(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	// A long flag with one dash arrives as a run of short ones.
	typed := cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName())
	if len(typed) == 1 {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	}
	var names []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
	return fmt.Errorf("%w; %s", err, suggest.Hint("--"+typed, names))
}
