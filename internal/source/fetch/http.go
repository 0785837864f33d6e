package fetch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// keepFiles is how long a plain file is trusted. Its URL does not say whether it can change.
	keepFiles    = 24 * time.Hour
	maxRedirects = 10
)

// File returns what is at a URL. If the server has nothing there, the error is fs.ErrNotExist.
func (f *Fetcher) File(ctx context.Context, url string) ([]byte, error) {
	local, remote, err := f.locate(url)
	if err == nil && local == "" {
		local, err = f.file(ctx, remote)
	}
	if err != nil {
		return nil, failed(url, err)
	}
	content, err := os.ReadFile(local)
	if errors.Is(err, fs.ErrNotExist) {
		err = fs.ErrNotExist
	}
	return content, failed(url, err)
}

// file caches a 404 as a folder with no file, so that a later run gets the same answer.
func (f *Fetcher) file(ctx context.Context, url string) (string, error) {
	if err := checkHTTP(url); err != nil {
		return "", err
	}
	dir, err := f.get(ctx, request{url: url, keep: keepFiles, resolve: func(ctx context.Context) (string, func(string) error, error) {
		content, err := f.httpGet(ctx, url)
		if errors.Is(err, fs.ErrNotExist) {
			return "none", func(string) error { return nil }, nil
		}
		return digestOf(content), func(dir string) error { return os.WriteFile(filepath.Join(dir, "file"), content, 0o600) }, err
	}})
	return filepath.Join(dir, "file"), err
}

func digestOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

func checkHTTP(url string) error {
	if !strings.HasPrefix(url, "https://") && !strings.HasPrefix(url, "http://") {
		return errors.New("it is no http or https URL, and no plugin is run")
	}
	return nil
}

// statusError is an answer other than 200.
type statusError int

func (e statusError) Error() string {
	text := fmt.Sprintf("the server answered %d %s", int(e), http.StatusText(int(e)))
	if e == http.StatusUnauthorized || e == http.StatusForbidden {
		text += "; log in with `helm repo add --username`"
	}
	return text
}

func (e statusError) Is(target error) bool {
	return target == fs.ErrNotExist && e == http.StatusNotFound
}

func (f *Fetcher) httpGet(ctx context.Context, url string) ([]byte, error) {
	logins, err := f.logins()
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Client{Transport: logins, CheckRedirect: checkRedirect}).Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, statusError(response.StatusCode)
	}
	if response.ContentLength > maxDownloadBytes {
		return nil, errTooLarge
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxDownloadBytes+1))
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the reply was cut short")
	case len(content) > maxDownloadBytes:
		return nil, errTooLarge
	}
	return content, err
}

// checkRedirect is stricter than Go's own rule, which keeps a login for another port or a subdomain.
func checkRedirect(request *http.Request, via []*http.Request) error {
	if len(via) >= maxRedirects {
		return fmt.Errorf("it redirects more than %d times", maxRedirects)
	}
	if !sameServer(request.URL, via[0].URL) {
		request.Header.Del("Authorization")
		request.Header.Del("Referer")
	}
	return nil
}
