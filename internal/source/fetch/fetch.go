// Package fetch gets remote charts, repositories and files into a cache. It
// makes no request unless it is told that it may.
package fetch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"
)

const (
	maxDownloadBytes = 256 << 20
	maxUnpackedBytes = 1 << 30
	maxUnpackedFiles = 200_000
	defaultTimeout   = 2 * time.Minute
	maxParallel      = 8
)

// ErrNotFetched says that a source is not in the cache, and that no request was allowed.
var ErrNotFetched = errors.New("it is not in the cache")

var errTooLarge = fmt.Errorf("it is larger than %d MiB, which is the limit", maxDownloadBytes>>20)

// Options say where sources may come from. The zero value reads the user's cache and makes no request.
type Options struct {
	// Network allows requests.
	Network bool
	// CacheDir is statute in the user's cache folder if empty.
	CacheDir string
	// Replacements maps a URL, or the start of one, to a local folder or to a mirror's URL.
	Replacements map[string]string
	// Progress is given a line for each download, one call at a time.
	Progress func(line string)
	// Timeout bounds the fetching of one source; two minutes if zero.
	Timeout time.Duration
}

// Fetcher is safe for concurrent use. A nil one has no cache and makes no request.
type Fetcher struct {
	options Options
	cache   cache
	slots   chan struct{}
	logins  func() (logins, error)
	// asked holds the result of each question in this run, so that all who ask get one answer.
	asked    sync.Map
	progress sync.Mutex
}

// New does no I/O.
func New(options Options) *Fetcher {
	return &Fetcher{
		options: options, cache: newCache(options.CacheDir),
		slots: make(chan struct{}, maxParallel), logins: sync.OnceValues(readLogins),
	}
}

// Error says why a source could not be had.
type Error struct {
	// URL holds no password.
	URL   string
	Cause error
}

func (e *Error) Error() string { return e.URL + ": " + withoutLogins(e.Cause.Error()) }

func (e *Error) Unwrap() error { return e.Cause }

func failed(address string, cause error) error {
	if cause == nil {
		return nil
	}
	if request, ok := errors.AsType[*url.Error](cause); ok {
		cause = request.Err // Its own text repeats the URL, with any token in its query.
	}
	return &Error{withoutLogins(address), cause}
}

var loginInURL = regexp.MustCompile(`(https?|oci)://[^/\s]*@`)

func withoutLogins(text string) string { return loginInURL.ReplaceAllString(text, "$1://") }

// request is for something that can be kept in the cache.
type request struct {
	// url and wanted name it, as a repository and a version or a range do.
	url, wanted string
	// keep is how long the answer holds before the server is asked again.
	keep time.Duration
	// resolve returns the name of the content that is wanted now, and a function that writes it into a folder.
	resolve func(context.Context) (revision string, download func(dir string) error, err error)
}

// forever is for what names content that does not change.
const forever = time.Duration(1<<63 - 1)

// get returns the cache's folder for a source.
func (f *Fetcher) get(ctx context.Context, s request) (string, error) {
	if f == nil {
		return "", ErrNotFetched
	}
	return once(f, s.url+"\n"+s.wanted, func() (string, error) {
		cached, age, ok := f.cache.find(s.url, s.wanted)
		switch {
		case ok && (!f.options.Network || age < s.keep):
			return cached, nil
		case !f.options.Network:
			return "", ErrNotFetched
		}
		dir, err := f.download(ctx, s)
		if err != nil && ok && ctx.Err() == nil {
			f.tell("using the cached copy of " + failed(s.url, err).Error())
			return cached, nil
		}
		return dir, err
	})
}

func (f *Fetcher) download(ctx context.Context, s request) (dir string, err error) {
	select {
	case f.slots <- struct{}{}:
		defer func() { <-f.slots }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	timeout := cmp.Or(f.options.Timeout, defaultTimeout)
	ctx, cancel := context.WithTimeoutCause(ctx, timeout, fmt.Errorf("it took more than %s, which is the limit", timeout))
	defer cancel()

	f.tell("fetching " + withoutLogins(s.url) + " " + s.wanted)
	revision, write, err := s.resolve(ctx)
	if err == nil {
		dir, err = f.cache.store(s.url, s.wanted, revision, write)
	}
	if err != nil {
		return "", cmp.Or(context.Cause(ctx), err)
	}
	return dir, nil
}

func (f *Fetcher) tell(line string) {
	if f.options.Progress != nil {
		f.progress.Lock()
		defer f.progress.Unlock()
		f.options.Progress(strings.TrimSpace(line))
	}
}

func once[T any](f *Fetcher, question string, answer func() (T, error)) (T, error) {
	first, _ := f.asked.LoadOrStore(fmt.Sprintf("%T %s", answer, question), sync.OnceValues(answer))
	return first.(func() (T, error))()
}
