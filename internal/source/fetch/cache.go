package fetch

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// cache is a folder with three in it. content/ has a folder for each revision
// of a source, which never changes. wanted/ has a file for each version or
// range that was asked for, which names its content. Both are written in
// partial/ and then renamed, so another process sees all or nothing.
type cache struct {
	dir string
	err error
}

// abandonedAfter is when a download is taken to have been killed.
const abandonedAfter = 24 * time.Hour

func newCache(dir string) cache {
	if dir == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return cache{err: fmt.Errorf("there is no cache folder, so give --cache-dir: %w", err)}
		}
		dir = filepath.Join(user, "statute")
	}
	dir, err := filepath.Abs(filepath.Join(dir, "v1"))
	return cache{dir, err}
}

func entryName(url, version string) string {
	return fmt.Sprintf("%.16x", sha256.Sum256([]byte(withoutLogins(url)+"\n"+version)))
}

func (c cache) find(url, wanted string) (dir string, age time.Duration, ok bool) {
	pointer := filepath.Join(c.dir, "wanted", entryName(url, wanted))
	info, statErr := os.Stat(pointer)
	name, readErr := os.ReadFile(pointer)
	if errors.Join(c.err, statErr, readErr) != nil || len(name) != len(entryName(url, wanted)) {
		return "", 0, false
	}
	dir = filepath.Join(c.dir, "content", filepath.Base(string(name)))
	return dir, max(time.Since(info.ModTime()), 0), isFolder(dir)
}

func (c cache) store(url, wanted, revision string, write func(dir string) error) (string, error) {
	work, err := c.newPartial()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)

	name := entryName(url, revision)
	dir, staged, pointer := filepath.Join(c.dir, "content", name), filepath.Join(work, "content"), filepath.Join(work, "pointer")
	if !isFolder(dir) {
		if err := os.Mkdir(staged, 0o700); err != nil {
			return "", err
		}
		if err := write(staged); err != nil {
			return "", err
		}
		// Another process may have been quicker.
		if err := os.Rename(staged, dir); err != nil && !isFolder(dir) {
			return "", err
		}
	}
	if err := os.WriteFile(pointer, []byte(name), 0o600); err != nil {
		return "", err
	}
	return dir, os.Rename(pointer, filepath.Join(c.dir, "wanted", entryName(url, wanted)))
}

func (c cache) newPartial() (string, error) {
	if c.err != nil {
		return "", c.err
	}
	for _, name := range []string{"content", "wanted", "partial"} {
		if err := os.MkdirAll(filepath.Join(c.dir, name), 0o700); err != nil {
			return "", err
		}
	}
	partial := filepath.Join(c.dir, "partial")
	entries, _ := os.ReadDir(partial)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandonedAfter {
			_ = os.RemoveAll(filepath.Join(partial, entry.Name())) // It only takes up room.
		}
	}
	return os.MkdirTemp(partial, "")
}

func isFolder(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
