package parse_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statute/statute/internal/source/parse"
)

func TestFileTooLarge(t *testing.T) {
	folder := t.TempDir()
	for name, head := range map[string]string{"dump.yaml": "apiVersion: v1\nkind: List\n", "data.json": "[1,"} {
		name = filepath.Join(folder, name)
		if err := errors.Join(os.WriteFile(name, []byte(head), 0o644), os.Truncate(name, 257<<20)); err != nil {
			t.Fatal(err)
		}
	}
	_, err := parse.Read(t.Context(), []string{folder}, parse.Options{})
	if want := folder + "/dump.yaml: larger than 256 MiB, which is the limit"; err == nil || err.Error() != want {
		t.Errorf("got %v, want only %s", err, want)
	}
}

func TestPastALimit(t *testing.T) {
	for _, c := range []struct{ name, text, want string }{
		{"a.yaml", strings.Repeat("kind: A\n---\n", 500_001), "more than 500000 documents"},
		{"a.yaml", "---\nitems:\n" + strings.Repeat("- kind: A\n", 500_001), "a.yaml:1: more than 500000 items"},
		{"a.json", "{\"items\":\n[" + strings.Repeat("{},", 500_001) + "{}]}", "a.json:2: more than 500000 items"},
		{"a.yaml", "a: 1\n---\n[" + strings.Repeat("{a: [[b]]},", 1_000_001) + "]", "a.yaml:2: one YAML document has more than"},
		{"a.yaml", "a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 100) + "]", "a.yaml:2: excessive aliasing"},
	} {
		if _, err := parse.Parse(t.Context(), c.name, []byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestEndlessPipe(t *testing.T) {
	_, err := parse.Read(t.Context(), []string{parse.Stdin}, parse.Options{Stdin: endless{}})
	if err == nil || !strings.Contains(err.Error(), "larger than 256 MiB") {
		t.Errorf("got %v", err)
	}
}

type endless struct{}

func (endless) Read(into []byte) (int, error) { return len(into), nil }

func TestSilentPipeCanBeGivenUp(t *testing.T) {
	reader, writer := io.Pipe()
	defer writer.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.Copy(writer, strings.NewReader("a: 1\n"))
		cancel()
	}()
	if _, err := parse.Read(ctx, []string{parse.Stdin}, parse.Options{Stdin: reader}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
