// Package plainfile reads a file that may turn out to be a FIFO or a device, without waiting for it for ever.
package plainfile

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"github.com/statute/statute/internal/once"
)

// ErrNotRegular is the cause for what is neither a regular file nor a folder.
var ErrNotRegular = errors.New("is not a regular file")

// pipes give their text only once.
var pipes once.Map[string, []byte]

// Read is os.ReadFile for a regular file, or for a pipe that a shell passes as in `--config <(command)`.
func Read(name string) ([]byte, error) {
	if name == "/dev/stdin" || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/") {
		return pipes.Get(name, func() ([]byte, error) { return os.ReadFile(name) })
	}
	if info, err := os.Stat(name); err == nil && IsSpecial(info) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: ErrNotRegular}
	}
	return os.ReadFile(name)
}

// IsSpecial is true of what is neither a regular file nor a folder.
func IsSpecial(info fs.FileInfo) bool { return !info.Mode().IsRegular() && !info.IsDir() }
