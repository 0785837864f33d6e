package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/conftest"
	"github.com/statute/statute/test/synth"
)

// program says how to run something on an input.
type program func(*input) (command, error)

type command struct {
	args []string
	// folder is where to run it, or "" for here.
	folder string
	// finds says that exit status 1 means violations, not a failure.
	finds bool
	// check, if set, reads standard output, so that a wrong or idle run cannot pass for a fast one.
	check func(io.Reader) error
}

func (b *bench) statuteEval(binary string, flags ...string) program {
	return func(in *input) (command, error) {
		args := []string{binary, "eval", "-o", "json", "--complete", "--now", synth.Now, in.path}
		return command{args: append(args, flags...), finds: true, check: in.checkFaults(reportedViolations)}, nil
	}
}

func (b *bench) conftestWithRulebook(in *input) (command, error) {
	options, err := b.write("options.json", fmt.Appendf(nil, `{"now": %q, "complete": true}`, synth.Now))
	args := []string{b.conftest, "test", "--combine", "-p", "policies", "--data", options, "-o", "json", in.path}
	return command{args: args, finds: true, check: in.checkFaults(conftest.Violations)}, err
}

func (b *bench) emptyConftest(in *input) (command, error) {
	policy, err := b.write("empty.rego", []byte("package main\n"))
	return command{args: []string{b.conftest, "test", "--combine", "-p", policy, in.path}}, err
}

func (b *bench) kubectlAnnotate(in *input) (command, error) {
	check := func(output io.Reader) error {
		names := 0
		for lines := bufio.NewScanner(output); lines.Scan(); {
			names++
		}
		if names != in.cluster.Objects {
			return fmt.Errorf("it read %d of %d objects", names, in.cluster.Objects)
		}
		return nil
	}
	return command{args: []string{b.kubectl, "annotate", "--local", "-f", in.path, "a=b", "-o", "name"}, check: check}, nil
}

func egctlTranslate(in *input) (command, error) {
	return command{args: []string{"egctl", "x", "translate", "--from", "gateway-api", "--to", "gateway-api", "-f", in.path}}, nil
}

func (in *input) checkFaults(read func(io.Reader) ([]engine.Violation, error)) func(io.Reader) error {
	return func(output io.Reader) error {
		violations, err := read(output)
		if err != nil || in.cluster == nil {
			return err
		}
		return in.cluster.Check(violations)
	}
}

// reportedViolations passes over a report's resources a token at a time. Linux starts
// a child's peak memory at its parent's, so this process must never hold a whole report.
func reportedViolations(report io.Reader) ([]engine.Violation, error) {
	decoder := json.NewDecoder(report)
	for depth := 0; ; {
		token, err := decoder.Token()
		if err != nil {
			return nil, fmt.Errorf("looking for the report's violations: %w", err)
		}
		switch {
		case token == json.Delim('{'):
			depth++
		case token == json.Delim('}'):
			depth--
		case token == "violations" && depth == 1:
			var violations []engine.Violation
			err := decoder.Decode(&violations)
			return violations, err
		}
	}
}
