// Package plainfile reads a file that may turn out to be a FIFO or a device, without waiting for it for ever.
package plainfile

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"sync"
)

// ErrNotRegular is the cause for what is neither a regular file nor a folder.
var ErrNotRegular = errors.New("is not a regular file")

// pipes holds a function for each pipe, since one gives its text only once.
var pipes sync.Map

// Read is os.ReadFile for a regular file, or for a pipe that a shell passes as in `--config <(command)`.
func Read(name string) ([]byte, error) {
	if name == "/dev/stdin" || strings.HasPrefix(name, "/dev/fd/") || strings.HasPrefix(name, "/proc/self/fd/") {
		read, _ := pipes.LoadOrStore(name, sync.OnceValues(func() ([]byte, error) { return os.ReadFile(name) }))
		if read, ok := read.(func() ([]byte, error)); ok {
			return read()
		}
	}
	if err := Check(name); err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}

// Check refuses what exists, and is neither a regular file nor a folder.
func Check(name string) error {
	if info, err := os.Stat(name); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return &fs.PathError{Op: "open", Path: name, Err: ErrNotRegular}
	}
	return nil
}
