package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// Files tells of changes to whatever a run has looked at on disk.
type Files struct {
	watcher *fsnotify.Watcher
	changed chan struct{}

	mutex sync.Mutex
	// touched holds each path that was looked at, and whether it was listed. It outlasts a run, which may fail early.
	touched map[string]bool
	// watched holds the folders that this run has added. One that was deleted has to be added again.
	watched map[string]bool
	failure error
}

// NewFiles returns one that watches nothing yet. Close it.
func NewFiles() (*Files, error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	f := &Files{watcher: watcher, changed: make(chan struct{}, 1), touched: map[string]bool{}, watched: map[string]bool{}}
	go f.listen()
	return f, nil
}

// Close ends the watching.
func (f *Files) Close() error { return f.watcher.Close() }

// Touch must be called before a path is looked at, so that no change to it falls in between.
func (f *Files) Touch(path string, isListed bool) {
	path, _ = filepath.Abs(path)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	_, isKnown := f.touched[path]
	f.watchFor(path)
	if isListed {
		f.touched[path] = true
		f.add(path)
	}
	// An edit shows where a link leads, and not where the link is.
	if !isKnown {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			f.watchFor(target)
		}
	}
}

// watchFor watches the folder of a path, or else the nearest above it that exists.
func (f *Files) watchFor(path string) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, isKnown := f.touched[path]; !isKnown {
			f.touched[path] = false
		}
		if f.add(filepath.Dir(path)) {
			return
		}
	}
}

// add says whether the folder exists.
func (f *Files) add(folder string) bool {
	if f.watched[folder] {
		return true
	}
	err := f.watcher.Add(folder)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return false
	}
	if f.watched[folder] = true; err != nil && !errors.Is(err, fs.ErrPermission) {
		f.failure = fmt.Errorf("cannot watch %s: %w", folder, err)
	}
	return true
}

// endRun returns why something that the run looked at is not watched, or nil.
func (f *Files) endRun() error {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	clear(f.watched)
	return f.failure
}

func (f *Files) listen() {
	for {
		select {
		case event, open := <-f.watcher.Events:
			if !open {
				return
			}
			if !f.matters(event) {
				continue
			}
		case <-f.watcher.Errors: //nolint:errcheck // Whatever it says, events were lost, so everything is read again.
		}
		select {
		case f.changed <- struct{}{}:
		default:
		}
	}
}

// matters is false for writes to a file that nothing read, such as this program's own output.
func (f *Files) matters(event fsnotify.Event) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	_, wasTouched := f.touched[event.Name]
	return wasTouched || f.touched[filepath.Dir(event.Name)] && event.Has(fsnotify.Create|fsnotify.Remove|fsnotify.Rename)
}
