package source

import (
	"context"
	"errors"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// UnrenderedRule is the rule that reports what only another tool can turn into objects.
const UnrenderedRule = "input/unrendered"

// Options say how to read. The zero value works for paths other than Stdin.
type Options struct {
	Stdin io.Reader
	// Ignore leaves out files and folders that were found by walking.
	Ignore func(path string) bool
	// Seen is told of each document as it is parsed, from several goroutines.
	Seen func(engine.Document)
	// Progress is told of each file that is done, one call at a time.
	Progress func(done, total int)
	// MayBeEmpty accepts paths that hold not one byte, unless they are pipes.
	MayBeEmpty bool
	// SkipBroken passes over the files that would be an error.
	SkipBroken bool
}

// Set is what some paths held.
type Set struct {
	// Files are in reading order.
	Files []*parse.File
	// Notices are about templates and charts that were passed over.
	Notices []engine.Notice
	// Skipped counts the files found in folders that did not parse and were passed over.
	Skipped int
}

// outcome is what came of one entry: a file, an error, or neither if it is passed over.
type outcome struct {
	file   *parse.File
	notice *engine.Notice
	size   int
	err    error
}

// Read reads files and folders. Its error lists every broken file, one a line.
func Read(ctx context.Context, paths []string, opts Options) (*Set, error) {
	w := walk(ctx, paths, opts.Ignore)
	outcomes := readAll(ctx, w.entries, opts)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}

	set := &Set{Notices: w.notices}
	errs, size := w.errs, 0
	for _, o := range outcomes {
		size += o.size
		switch {
		case o.err != nil && (!opts.SkipBroken || errors.Is(o.err, parse.ErrTooMany)):
			errs = append(errs, o.err)
		case o.file != nil:
			set.Files = append(set.Files, o.file)
		default:
			set.Skipped++
		}
		if o.notice != nil {
			set.Notices = append(set.Notices, *o.notice)
		}
	}
	switch all := strings.Join(paths, ", "); {
	case slices.Contains(errs, parse.ErrTooMany):
		return nil, &parse.Error{File: all, Cause: parse.ErrTooMany.Error()}
	case len(errs) > 0:
		return nil, errors.Join(errs...)
	case size == 0 && len(paths) > 0 && len(set.Notices) == 0 && !opts.MayBeEmpty:
		return nil, &parse.Error{File: all, Cause: nothingToRead}
	}
	return set, nil
}

// Find reads one file as if it had been found in a folder. If it is passed
// over, there is no file, and there may be a notice that says why.
func Find(ctx context.Context, name string) (*parse.File, *engine.Notice, error) {
	o := entry{name: name}.read(ctx, parse.NewParser(nil, new(atomic.Int64)), nil)
	return o.file, o.notice, o.err
}

func readAll(ctx context.Context, entries []entry, opts Options) []outcome {
	outcomes := make([]outcome, len(entries))
	var (
		workers          sync.WaitGroup
		taken, documents atomic.Int64
		progress         sync.Mutex
		done             int
	)
	for range min(runtime.GOMAXPROCS(0), len(entries)) {
		workers.Go(func() {
			p := parse.NewParser(opts.Seen, &documents)
			for i := int(taken.Add(1)) - 1; i < len(entries) && ctx.Err() == nil && documents.Load() <= parse.MaxDocuments; i = int(taken.Add(1)) - 1 {
				outcomes[i] = entries[i].read(ctx, p, opts.Stdin)
				if opts.Progress != nil {
					progress.Lock()
					done++
					opts.Progress(done, len(entries))
					progress.Unlock()
				}
			}
		})
	}
	workers.Wait()
	return outcomes
}

const nothingToRead = "no input: there is not one byte of YAML or JSON to read"

// FoundNothing reports whether an error says that the paths hold nothing to read.
func FoundNothing(err error) bool {
	failure, ok := errors.AsType[*parse.Error](err)
	return ok && failure.Cause == nothingToRead
}
