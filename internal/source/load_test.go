package source_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statute/statute/internal/source"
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
	_, err := source.Read(t.Context(), []string{folder}, source.Options{})
	if want := folder + "/dump.yaml: larger than 256 MiB, which is the limit"; err == nil || err.Error() != want {
		t.Errorf("got %v, want only %s", err, want)
	}
}

func TestEndlessPipe(t *testing.T) {
	_, err := source.Read(t.Context(), []string{parse.Stdin}, source.Options{Stdin: endless{}})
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
	if _, err := source.Read(ctx, []string{parse.Stdin}, source.Options{Stdin: reader}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
