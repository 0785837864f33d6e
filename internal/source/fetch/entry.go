package fetch

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/statute/statute/internal/source"
)

// ResolveBase implements source.BaseResolver.
func (f *Fetcher) ResolveBase(ctx context.Context, entry string) (source.Location, error) {
	address, _, _ := strings.Cut(entry, "?")
	url, ref, dir, isBase := ParseBase(entry)
	isFile := slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(address))
	if isBase && !isFile {
		repository, err := f.Resolve(ctx, url, ref.Name)
		if err == nil {
			return repository.At(dir), nil
		} else if !strings.HasPrefix(address, "http") || errors.Is(err, source.ErrElsewhere) {
			return source.Location{}, err
		}
		// As in kustomize, an address with no extension may still be a file's.
		if at, fileErr := f.resolveFile(ctx, entry, address); fileErr == nil && address == entry {
			return at, nil
		}
		return source.Location{}, err
	}
	return f.resolveFile(ctx, entry, address)
}

func (f *Fetcher) resolveFile(ctx context.Context, url, address string) (source.Location, error) {
	content, err := f.File(ctx, url)
	if errors.Is(err, ErrNotFetched) {
		return source.Location{}, source.ErrElsewhere
	} else if err != nil {
		return source.Location{}, err
	}
	folder, name := path.Split(strings.Join(steps(address), "/"))
	repository := source.NewRepository(fstest.MapFS{name: {Data: content}}, folder)
	repository.Remote = true
	return repository.At(name), nil
}
