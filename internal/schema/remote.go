package schema

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"sync"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/parse"
)

// remote reads a catalog through the cache. A file that cannot be had does not end the run: it is noted, and taken as absent.
type remote struct {
	fetcher *fetch.Fetcher

	mutex sync.Mutex
	// failure is the first in order of text, so that every run names the same.
	failure error
	hadAny  bool
}

func (r *remote) read(ctx context.Context, url string) ([]byte, error) {
	content, err := r.fetcher.File(ctx, url)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch {
	case err == nil:
		r.hadAny = true
		return content, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case !errors.Is(err, fs.ErrNotExist) && (r.failure == nil || err.Error() < r.failure.Error()):
		r.failure = err
	}
	return nil, fs.ErrNotExist
}

func (r *remote) readCRDs(ctx context.Context, url string) ([]engine.Document, error) {
	content, err := r.fetcher.File(ctx, url)
	if err != nil {
		r.failure = err
		return nil, ctx.Err()
	}
	file, err := parse.Parse(ctx, path.Base(url), content)
	if err != nil {
		return nil, err
	}
	return file.Documents, nil
}

// notices takes a nil receiver. The cache does not hold what a catalog lacks, so a miss there counts only if all are misses.
func (r *remote) notices() []engine.Notice {
	if r == nil {
		return nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	isMiss := errors.Is(r.failure, fetch.ErrNotFetched)
	if r.failure == nil || isMiss && r.hadAny {
		return nil
	}
	fix := "check the URL that --schemas gives"
	if isMiss {
		fix = "run once with --fetch"
	}
	return []engine.Notice{{Rule: "input/unrendered", Key: "schemas", Message: "schemas were not read: " + r.failure.Error(), Fix: fix}}
}
