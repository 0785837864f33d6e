package installtest

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/statute/statute/test/testtool"
)

const module = "github.com/statute/statute"

// STATUTE_TEST_INSTALLED names a binary, such as one from an archive, to test in place of what go install builds.
func TestInstalledBinaryNeedsNoCheckout(t *testing.T) {
	t.Parallel()
	binary := os.Getenv("STATUTE_TEST_INSTALLED")
	if binary == "" {
		clone, bin := cloneModule(t), t.TempDir()
		run(t, clone, append(os.Environ(), "GOBIN="+bin), "go", "install", "./cmd/statute")
		testtool.Check(t, os.RemoveAll(clone))
		binary = filepath.Join(bin, "statute")
	}
	work := t.TempDir()
	testtool.Check(t, os.CopyFS(work, os.DirFS(filepath.Join(testtool.Root(t), "testdata"))))
	bare := []string{"HOME=" + work}

	for want, args := range map[string][]string{
		"error[gateway/":               {"eval", "--fail-on", "never", "shop"},
		"error[acme/no-dev-on-public]": {"eval", "--fail-on", "never", "--policy", "own-rules/policy", "own-rules/manifests"},
		"4 passed, 0 failed":           {"test", "--policy-timeout", "2m", "own-rules/policy"},
	} {
		if output := run(t, work, bare, binary, args...); !strings.Contains(output, want) {
			t.Errorf("statute %s did not say %q:\n%s", strings.Join(args, " "), want, output)
		}
	}
}

// go install MODULE@VERSION refuses a module that has either.
func TestModuleReplacesAndExcludesNothing(t *testing.T) {
	var file struct {
		Module           struct{ Path string }
		Replace, Exclude []json.RawMessage
	}
	testtool.Check(t, json.Unmarshal([]byte(run(t, testtool.Root(t), nil, "go", "mod", "edit", "-json")), &file))
	if file.Module.Path != module || len(file.Replace)+len(file.Exclude) > 0 {
		t.Errorf("module %s replaces %s and excludes %s", file.Module.Path, file.Replace, file.Exclude)
	}
}

func TestExamplesPassInAnotherModule(t *testing.T) {
	t.Parallel()
	root, other := testtool.Root(t), t.TempDir()
	testtool.Check(t, os.CopyFS(filepath.Join(other, "testdata"), os.DirFS(filepath.Join(root, "testdata"))))
	// With our requirements and sums, it builds from the module cache alone.
	for _, name := range []string{"example_test.go", "go.mod", "go.sum"} {
		copyFile(t, filepath.Join(root, name), filepath.Join(other, name))
	}
	run(t, other, nil, "go", "mod", "edit", "-module", "example.com/other", "-require", module+"@v0.0.0", "-replace", module+"="+root)

	if output := run(t, other, nil, "go", "test", "-v", "-vet", "off", "."); !strings.Contains(output, "--- PASS: Example ") {
		t.Errorf("the example did not run:\n%s", output)
	}
}

// cloneModule copies what a download of the module holds: no build output, no other module and no link.
func cloneModule(t *testing.T) string {
	root, clone := testtool.Root(t), t.TempDir()
	testtool.Check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains([]string{".git", "bin", "dist", "tools"}, name):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(clone, name), 0o755)
		case entry.Type().IsRegular() && name != ".git":
			copyFile(t, filepath.Join(root, name), filepath.Join(clone, name))
		}
		return nil
	}))
	return clone
}

func copyFile(t *testing.T, from, to string) {
	content, err := os.ReadFile(from)
	testtool.Check(t, err)
	testtool.Check(t, os.WriteFile(to, content, 0o644))
}

func run(t *testing.T, dir string, env []string, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir, command.Env = dir, env
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
	return string(output)
}
