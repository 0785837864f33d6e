package change

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/gitbase"
	"github.com/statute/statute/internal/plainfile"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/plan"
)

// Base is the files before a change.
type Base interface {
	// Within calls visit with options whose paths are the base's.
	Within(options evaluate.Options, visit func(evaluate.Options) error) error
	// ReadFile reads the earlier version of a file, by the name that it has after the change.
	ReadFile(name string) ([]byte, error)
	// Renamed returns the name that a file of the base has after the change.
	Renamed(name string) string
	// String is as in "at origin/main".
	String() string
}

// Commit is a base in Git.
type Commit struct {
	Ref string
	*gitbase.Copy
}

// Within moves the working directory to the copy, so that files have their usual names.
func (c Commit) Within(options evaluate.Options, visit func(evaluate.Options) error) error {
	options.URLs = source.Remotes(c.Workdir)
	return c.Enter(func() error {
		options.Paths, options.Inventory = c.Paths(options.Paths), c.Paths(options.Inventory)
		options.Environments = relocated(options.Environments, c.Paths)
		return visit(options)
	})
}

// Renamed changes nothing, since a commit's files have their usual names.
func (Commit) Renamed(name string) string { return name }

func (c Commit) String() string { return "at " + c.Ref }

// Folder is a base that lies beside the new version. Either may be a single file.
type Folder struct {
	Old, New string
	Config   *config.Config
}

// Within keeps the inventory that was given, which both sides share.
func (f Folder) Within(options evaluate.Options, visit func(evaluate.Options) error) error {
	options.Paths, options.Ignore = []string{f.Old}, f.Config.IgnoresLike(f.Old, f.New)
	options.Environments = relocated(options.Environments, func(paths []string) []string {
		moved := make([]string, len(paths))
		for i, path := range paths {
			moved[i] = move(path, f.New, f.Old)
		}
		return existing(moved)
	})
	return visit(options)
}

// ReadFile takes a file outside the new folder to be the same on both sides.
func (f Folder) ReadFile(name string) ([]byte, error) {
	return plainfile.Read(move(name, f.New, f.Old))
}

// Renamed moves a name from the old folder to the new.
func (f Folder) Renamed(name string) string { return move(name, f.Old, f.New) }

func (f Folder) String() string { return "in " + f.Old }

func move(path, from, to string) string {
	if path == from {
		return to
	}
	if below, err := filepath.Rel(from, path); err == nil && filepath.IsLocal(below) {
		return filepath.Join(to, below)
	}
	return path
}

func existing(paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Stat(path)
		return errors.Is(err, os.ErrNotExist)
	})
}

// relocated leaves out the environments that have no path left.
func relocated(environments []plan.Declared, locate func([]string) []string) (found []plan.Declared) {
	for _, e := range environments {
		if e.Paths, e.Inventory = locate(e.Paths), locate(e.Inventory); len(e.Paths) > 0 {
			found = append(found, e)
		}
	}
	return found
}
