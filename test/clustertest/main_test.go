package clustertest

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/statute/statute/test/testcluster"
)

const root = "../.."

// The tests take turns on one cluster, since it has one registration.
var (
	statute   string
	shared    *testcluster.Cluster
	shipped   testcluster.Command
	authority *testcluster.Authority
)

func TestMain(m *testing.M) {
	if err := run(context.Background(), m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, m *testing.M) (err error) {
	folder, err := os.MkdirTemp("", "statute-clustertest-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	statute = filepath.Join(folder, "statute")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", statute, root+"/cmd/statute").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	if authority, err = testcluster.NewAuthority(folder); err != nil {
		return err
	}
	if shared, err = testcluster.Start(root, folder); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, shared.Stop()) }()
	if err := shared.InstallGatewayAPI(ctx); err != nil {
		return err
	}
	if shipped, err = shared.Deploy(ctx, statute, "enforce"); err != nil {
		return err
	}
	if _, err := shared.Kubectl(ctx, gatewayClass, "apply", "-f", "-"); err != nil {
		return err
	}
	m.Run()
	return nil
}

// noteSources has go test run these tests again when the program changes. Its cache
// knows of the files that a test reads, but not of those that TestMain or a subprocess does.
func noteSources(t *testing.T) {
	t.Helper()
	check(t, readSourceFolders())
}

// The cache takes a folder that was read to stand for the size and time of every file in it.
var readSourceFolders = sync.OnceValue(func() error {
	_, err := os.Stat(filepath.Join(root, "go.mod"))
	for _, folder := range []string{"cmd", "deploy", "engine", "internal", "policies", ".opa"} {
		err = errors.Join(err, filepath.WalkDir(filepath.Join(root, folder), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	return err
})

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, passes func() error) {
	t.Helper()
	check(t, testcluster.Eventually(t.Context(), passes))
}

// holds fails unless the text has every part, and none that is given after a "!".
func holds(text string, parts ...string) error {
	for _, part := range parts {
		if unwanted, negated := strings.CutPrefix(part, "!"); strings.Contains(text, unwanted) == negated {
			return fmt.Errorf("want %q in:\n%s", part, text)
		}
	}
	return nil
}

func writeFile(t *testing.T, path, content string) string {
	t.Helper()
	check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}
