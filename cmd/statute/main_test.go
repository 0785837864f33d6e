package main

import (
	"errors"
	"flag"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite docs/reference/rules.md and the scripts' expected output")

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"statute": main, "kubectl-statute": main, "kubectl_complete-statute": main})
}

// TestScripts runs testdata/script. There $REPO is the root of this repository,
// `exits N PROGRAM ARG...` is exec with a check of the exit status, and `shows PAGE`
// checks that standard output holds the first text block of a Markdown page.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"shows": shows, "exits": exits},
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			return nil
		},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG]...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func shows(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: shows PAGE")
	}
	_, rest, _ := strings.Cut(ts.ReadFile(args[0]), "```text\n")
	block, _, _ := strings.Cut(rest, "```")
	if block == "" || !strings.Contains(ts.ReadFile("stdout"), block) {
		ts.Fatalf("the output lacks what %s shows:\n%s", args[0], block)
	}
}
