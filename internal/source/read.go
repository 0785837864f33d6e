package source

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// Options say how to read. The zero value works for paths other than standard input.
type Options struct {
	Stdin io.Reader
	// Repository, if set, holds the paths in place of the disk.
	Repository *Repository
	// URLs, if set, stand in for the Git remotes of what is on disk, as for a copy of a commit.
	URLs []string
	// Ignore leaves out files and folders that were found by walking.
	Ignore func(path string) bool
	// Seen is told of each document as it is parsed, from several goroutines.
	Seen func(engine.Document)
	// Touched is told of each path on disk before it is looked at, from several goroutines.
	Touched func(path string, isListed bool)
	// Parsed may be shared between readers, or be nil.
	Parsed *ParseCache
	// Progress is told of each file that is done, one call at a time.
	Progress func(done, total int)
}

// Reader reads the paths that a user gives. A file is parsed once, however often it is read.
type Reader struct {
	options Options
	// documents counts all that were parsed, for the limit on a whole input.
	documents    atomic.Int64
	repositories map[string]*Repository
	pipes        map[string]func() (*parse.File, error)
}

// NewReader returns a reader for one goroutine.
func NewReader(options Options) *Reader {
	return &Reader{options: options, repositories: map[string]*Repository{}, pipes: map[string]func() (*parse.File, error){}}
}

// Set is what some paths held.
type Set struct {
	// Files are in reading order.
	Files []*File
	// Folders are those that were given.
	Folders []Location
}

// File is a file that was given, or was found in a folder that was.
type File struct {
	// Location is zero for a pipe.
	Location Location
	Name     string
	// Named is false for a file that was found in a folder, which may not be meant for us.
	Named     bool
	Documents []engine.Document
	// Parsed is nil if there is an Err, and then Seems says what the file may be.
	Parsed *parse.File
	Err    error
	Seems  parse.Diagnosis
}

// Read reads files and folders, all of which must parse if they are named or look like manifests.
func Read(ctx context.Context, paths []string, options Options) (*Set, error) {
	set, err := NewReader(options).Read(ctx, paths)
	if err != nil {
		return nil, err
	}
	var errs []error
	for _, file := range set.Files {
		if file.IsBroken() {
			errs = append(errs, file.Err)
		}
	}
	return set, errors.Join(errs...)
}

// IsBroken says that the file does not parse, though it is meant for us and is no template.
func (f *File) IsBroken() bool {
	return f.Err != nil && (f.Named || f.Seems.Manifest && f.Seems.TemplateLine == 0)
}

// Read gives a path that is missing, and a file that does not parse, as a File with an Err.
func (r *Reader) Read(ctx context.Context, paths []string) (*Set, error) {
	set := r.walk(ctx, paths)
	var (
		workers  errgroup.Group
		progress sync.Mutex
		done     int
	)
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, file := range set.Files {
		workers.Go(func() error {
			if ctx.Err() != nil || r.documents.Load() > parse.MaxDocuments {
				return cmp.Or(ctx.Err(), parse.ErrTooMany)
			}
			r.fill(ctx, file)
			if errors.Is(file.Err, parse.ErrTooMany) {
				return parse.ErrTooMany
			}
			if r.options.Progress != nil {
				progress.Lock()
				defer progress.Unlock()
				done++
				r.options.Progress(done, len(set.Files))
			}
			return nil
		})
	}
	switch err := workers.Wait(); {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err != nil:
		return nil, &parse.Error{File: strings.Join(paths, ", "), Cause: err.Error()}
	}
	return set, nil
}

func (r *Reader) fill(ctx context.Context, file *File) {
	if file.Err != nil {
		return
	}
	var parsed *parse.File
	if file.Location.Repository == nil {
		parsed, file.Err = r.pipes[file.Name]()
	} else {
		parsed, file.Err = file.Location.parse(ctx)
	}
	switch {
	case file.Err == nil:
		file.Parsed, file.Documents = parsed, parsed.Documents
	case file.Named:
	case parsed != nil:
		file.Seems = parse.Diagnose(ctx, parsed, file.Err)
	default:
		file.Seems.Manifest = file.Location.beginsAsManifest()
	}
}

const nothingToRead = "no input: there is not one byte of YAML or JSON to read"

// CheckNotEmpty returns an error if the paths that gave the set hold not one byte.
func (s *Set) CheckNotEmpty(paths []string) error {
	if slices.ContainsFunc(s.Files, func(file *File) bool {
		return file.Err != nil || file.Location.Repository == nil || !file.Location.isEmpty()
	}) {
		return nil
	}
	return &parse.Error{File: strings.Join(paths, ", "), Cause: nothingToRead}
}

// FoundNothing reports whether an error says that the paths hold nothing to read.
func FoundNothing(err error) bool {
	failure, ok := errors.AsType[*parse.Error](err)
	return ok && failure.Cause == nothingToRead
}

// Repositories returns those that the paths were in.
func (r *Reader) Repositories() []*Repository { return slices.Collect(maps.Values(r.repositories)) }
