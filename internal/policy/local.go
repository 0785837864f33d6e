package policy

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxSize is the most that one source may hold, unpacked.
const maxSize = 32 << 20

var errTooLarge = fmt.Errorf("it holds more than %d MiB", maxSize>>20)

func isRego(name string) bool { return strings.HasSuffix(name, ".rego") }

func isTest(name string) bool { return strings.HasSuffix(name, "_test.rego") }

func readLocal(name string, v verifier) ([]file, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	if info.IsDir() {
		f := &folder{whole: v.isStrict()}
		if err := f.read(name, "", []fs.FileInfo{info}); err != nil {
			return nil, err
		}
		return v.admit(f.files)
	}
	content, err := readFile(name, maxSize)
	if err != nil {
		return nil, err
	}
	if isRego(name) {
		return v.admit([]file{{path: filepath.Base(name), name: name, content: content}})
	}
	return v.unpack(name, content)
}

func readFile(name string, limit int) ([]byte, error) {
	f, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	content, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	if len(content) > limit {
		return nil, errTooLarge
	}
	return content, err
}

// folder gathers files. It follows links and passes over hidden names,
// so that it sees each file of a mounted ConfigMap once.
type folder struct {
	// whole takes every file but a ConfigMap's copies, since a signature covers them all.
	whole bool
	files []file
	// size counts the bytes of what is surely needed, and otherSize those of the rest.
	size, otherSize int
}

func (f *folder) read(dir, below string, above []fs.FileInfo) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		base, name := entry.Name(), filepath.Join(dir, entry.Name())
		if strings.HasPrefix(base, "..") || strings.HasPrefix(base, ".") && !f.whole {
			continue
		}
		isWanted := f.whole || isRego(base) || isData(base)
		info, err := os.Stat(name)
		switch {
		case err != nil && isWanted:
			return err
		case err != nil:
		case info.IsDir() && !slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			if err := f.read(name, path.Join(below, base), append(above, info)); err != nil {
				return err
			}
		case !info.Mode().IsRegular():
		case isWanted:
			if err := f.add(name, path.Join(below, base), &f.size); err != nil {
				return err
			}
		case mayBeData(base):
			// It is most likely a sample, which must not keep the policies from loading.
			_ = f.add(name, path.Join(below, base), &f.otherSize)
		}
	}
	return nil
}

func (f *folder) add(name, path string, size *int) error {
	content, err := readFile(name, maxSize-*size)
	if err == nil {
		*size += len(content)
		f.files = append(f.files, file{path: path, name: name, content: content})
	}
	return err
}
