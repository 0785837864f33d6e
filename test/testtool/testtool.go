// Package testtool finds the programs that tests run.
package testtool

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Root is the top folder of the repository.
func Root(t testing.TB) string {
	t.Helper()
	goMod, err := exec.CommandContext(t.Context(), "go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatalf("finding the module: %v", err)
	}
	return filepath.Dir(strings.TrimSpace(string(goMod)))
}

// Path is the program that tools/NAME pins, which is built into bin/tools if it is
// not there. The variable STATUTE_TEST_NAME, in capitals, puts another in its place.
func Path(t testing.TB, name string) string {
	t.Helper()
	if other := os.Getenv("STATUTE_TEST_" + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))); other != "" {
		return other
	}
	root := Root(t)
	folder := filepath.Join(root, "bin", "tools")
	if built, err := exec.LookPath(filepath.Join(folder, name)); err == nil {
		return built
	}
	install := exec.CommandContext(t.Context(), "go", "-C", filepath.Join(root, "tools", name), "install", "tool")
	install.Env = append(os.Environ(), "GOBIN="+folder)
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("building %s: %v\n%s", name, err, output)
	}
	return filepath.Join(folder, name)
}

// Run returns what a program prints in a folder, and ends the test if it fails.
func Run(t testing.TB, dir, program string, args ...string) []byte {
	t.Helper()
	var stderr strings.Builder
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Stderr = dir, &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, output, &stderr)
	}
	return output
}
