package source

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync"

	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/source/parse"
)

const (
	maxFileBytes = 256 << 20
	// A file up to maxKeptBytes is read once, however many builds use it.
	maxKeptBytes = 64 << 10
)

var errTooLarge = fmt.Errorf("larger than %d MiB, which is the limit", maxFileBytes>>20)

// ReadFile reads a file, within the limit on its size. The content must not be changed.
func (l Location) ReadFile() ([]byte, error) {
	info, err := fs.Stat(l.Repository.FS, l.Path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, plainfile.ErrNotRegular
	case info.Size() > maxFileBytes:
		return nil, errTooLarge
	case info.Size() <= maxKeptBytes:
		return l.Repository.contents.Get(l.Path, func() ([]byte, error) { return l.read(info) })
	}
	return l.read(info)
}

func (l Location) read(info fs.FileInfo) ([]byte, error) {
	file, err := l.Repository.Open(l.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readLimited(file, int(info.Size()))
}

func (l Location) isEmpty() bool {
	info, err := fs.Stat(l.Repository.FS, l.Path)
	return err == nil && info.Size() == 0
}

// beginsAsManifest looks at the start of a file that could not be read whole.
func (l Location) beginsAsManifest() bool {
	file, err := l.Repository.Open(l.Path)
	if err != nil {
		return true
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, 1<<20))
	return err != nil || parse.LooksLikeManifest(head)
}

func (r *Reader) openPipe(ctx context.Context, name string) {
	if r.pipes[name] != nil {
		return
	}
	r.pipes[name] = sync.OnceValues(func() (*parse.File, error) {
		// A pipe may stay silent for ever, so the wait for it must be one that can be given up.
		var content []byte
		done := make(chan error, 1)
		go func() {
			var err error
			content, err = r.drain(name)
			done <- err
		}()
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case err := <-done:
			if err == nil && len(content) == 0 {
				err = errors.New("no input: the pipe is empty; did the command before it fail?")
			}
			if err != nil {
				return nil, fileError(name, err)
			}
			return parse.NewParser(r.options.Seen, &r.documents).Parse(ctx, name, content)
		}
	})
}

func (r *Reader) drain(name string) ([]byte, error) {
	if name == parse.Stdin {
		if r.options.Stdin == nil {
			return nil, nil
		}
		return readLimited(r.options.Stdin, 0)
	}
	pipe, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer pipe.Close()
	return readLimited(pipe, 0)
}

func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &parse.Error{File: name, Cause: err.Error()}
}

// readLimited reads in pieces, so that endless input costs no more memory than the limit.
func readLimited(from io.Reader, expected int) ([]byte, error) {
	var pieces [][]byte
	for size, total := expected+bytes.MinRead, 0; ; size = min(total, 4<<20) {
		piece := make([]byte, size)
		n, err := io.ReadFull(from, piece)
		pieces, total = append(pieces, piece[:n]), total+n
		switch {
		case total > maxFileBytes:
			return nil, errTooLarge
		case err == nil:
		case !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF):
			return nil, err
		case len(pieces) == 1:
			return pieces[0], nil
		default:
			return bytes.Join(pieces, nil), nil
		}
	}
}
