package fetch

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/statute/statute/internal/source"
)

// Resolve implements source.Resolver, for Git repositories and oci:// artifacts. A revision may be "semver:RANGE".
func (f *Fetcher) Resolve(ctx context.Context, url, revision string) (*source.Repository, error) {
	ref := Ref{Name: revision}
	if allowed, ok := strings.CutPrefix(revision, "semver:"); ok {
		ref = Ref{SemVer: allowed}
	} else if strings.HasPrefix(revision, "sha256:") {
		ref = Ref{Commit: revision}
	}
	get := f.Git
	if strings.HasPrefix(url, "oci://") {
		get = f.Artifact
	}
	dir, err := get(ctx, url, ref)
	if errors.Is(err, ErrNotFetched) {
		return nil, source.ErrElsewhere
	} else if err != nil {
		return nil, err
	}
	return once(f, dir, func() (*source.Repository, error) {
		if found, ok := f.replace(url); ok && !IsURL(found.to) {
			return source.NewRepository(os.DirFS(dir), filepath.ToSlash(filepath.Join(found.to, strings.TrimSuffix(found.rest, ".git")))), nil
		}
		name := strings.Join(steps(url), "/")
		if ref.String() != "" {
			name += "@" + ref.String()
		}
		repository := source.NewRepository(os.DirFS(dir), name)
		repository.Remote = true
		return repository, nil
	})
}
