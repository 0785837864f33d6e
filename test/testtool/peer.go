package testtool

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Peer is a program of make/peers.mk or make/promtool.mk. Without it the test is skipped, or in CI it fails.
func Peer(t testing.TB, name string) string {
	t.Helper()
	program, err := exec.LookPath(filepath.Join(Root(t), "bin", "tools", name))
	switch {
	case err == nil:
	case os.Getenv("CI") != "":
		t.Fatalf("%v; make test installs it", err)
	default:
		t.Skipf("%v; make test installs it", err)
	}
	return program
}
