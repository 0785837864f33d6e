package rulebooktest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/conftest"
	"github.com/statute/statute/test/synth"
	"github.com/statute/statute/test/testtool"
)

func TestConftestAgreesWithTheEngine(t *testing.T) {
	program := testtool.Path(t, "conftest")
	rules := withoutTests(t)
	forEachExample(t, needsMoreThanConftest, func(t *testing.T, folder string) {
		for _, complete := range []bool{false, true} {
			settings := settingsFor(t, folder)
			settings.Complete = complete
			want := evaluated(t, read(t, folder), settings).Violations

			options := writeOptions(t, folder, complete)
			// Asking every package must find no more than asking main.
			everywhere := fmt.Sprint("--all-namespaces=", complete)
			output, failed := runConftest(t, program, rules, "--combine", everywhere, "--data", options, "-o", "json", folder)
			got := must(conftest.Violations(bytes.NewReader(output)))(t)

			if diff := difference(findings(want), findings(got)); diff != "" {
				t.Errorf("with complete=%t, only the engine (-) or only conftest (+) has:\n%s", complete, diff)
			}
			if hasError := slices.ContainsFunc(got, func(v engine.Violation) bool { return v.Severity == engine.Error }); failed != hasError {
				t.Errorf("with complete=%t, conftest failed: %t, but found an error: %t", complete, failed, hasError)
			}
		}
	})
}

func TestConftestWithoutCombineFailsAndSaysSo(t *testing.T) {
	program := testtool.Path(t, "conftest")
	// A JSON array arrives as a list, as combined files do.
	for _, path := range []string{"testdata/bystanders.yaml", examplesFolder + "/bmc/machines.json"} {
		output, failed := runConftest(t, program, policiesFolder, path)
		if !failed || !strings.Contains(string(output), "--combine") {
			t.Errorf("on %s conftest failed: %t, and said:\n%s", path, failed, output)
		}
	}
}

// withoutTests copies the policies as a bundle has them, which halves the time to compile them.
func withoutTests(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(policiesFolder)); err != nil {
		t.Fatal(err)
	}
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if err == nil && strings.HasSuffix(path, "_test.rego") {
			return os.Remove(path)
		}
		return err
	})
	return must(folder, err)(t)
}

// writeOptions lays the clock and completeness over an example's statute.yaml, for --data.
func writeOptions(t *testing.T, folder string, complete bool) string {
	t.Helper()
	options := map[string]any{}
	if file := configIn(folder); file != "" {
		if err := yaml.Unmarshal(must(os.ReadFile(file))(t), &options); err != nil {
			t.Fatal(err)
		}
	}
	options["now"], options["complete"] = synth.Now, complete

	file := filepath.Join(t.TempDir(), "options.json")
	if err := os.WriteFile(file, must(json.Marshal(options))(t), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func runConftest(t *testing.T, program, rules string, args ...string) (output []byte, failed bool) {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), program, append([]string{"test", "-p", rules}, args...)...)
	command.Stderr = &stderr
	output, err := command.Output()
	if len(output) == 0 || stderr.Len() > 0 {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	return output, err != nil
}

var beyondConftest = regexp.MustCompile(`^(kustomization|Chart)\.ya?ml$|\.rego$`)

// needsMoreThanConftest holds for an example that has to be rendered, or that brings rules of its own.
func needsMoreThanConftest(folder string) bool {
	found := false
	// A folder that cannot be walked fails when it is read.
	_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		found = found || beyondConftest.MatchString(filepath.Base(path))
		return err
	})
	return found
}
