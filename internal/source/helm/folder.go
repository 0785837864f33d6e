package helm

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"path"

	"helm.sh/helm/v4/pkg/chart/loader/archive"
	"helm.sh/helm/v4/pkg/ignore"
)

// folderReader is Helm's loader of folders, for an fs.FS.
type folderReader struct {
	fsys  fs.FS
	top   string
	rules *ignore.Rules
	files []*archive.BufferedFile
	size  int64
	seen  int
}

func readFolder(ctx context.Context, fsys fs.FS, dir string) ([]*archive.BufferedFile, error) {
	patterns, _ := fs.ReadFile(fsys, path.Join(dir, ignore.HelmIgnore)) // Most charts have none.
	rules, err := ignore.Parse(bytes.NewReader(patterns))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ignore.HelmIgnore, err)
	}
	rules.AddDefaults()
	r := &folderReader{fsys: fsys, top: dir, rules: rules}
	err = r.folder(ctx, ".")
	return r.files, err
}

func (r *folderReader) folder(ctx context.Context, dir string) error {
	entries, err := fs.ReadDir(r.fsys, path.Join(r.top, dir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := r.entry(ctx, path.Join(dir, entry.Name())); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// entry follows a link, as Helm does.
func (r *folderReader) entry(ctx context.Context, name string) error {
	if r.seen++; r.seen > maxChartFiles {
		return errChartTooLarge
	}
	info, err := fs.Stat(r.fsys, path.Join(r.top, name))
	switch {
	case err != nil:
		return err
	case r.rules.Ignore(name, info) || path.Base(name) == ".git":
		return nil
	case info.IsDir():
		return r.folder(ctx, name)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	}
	if r.size += info.Size(); r.size > maxChartBytes {
		return errChartTooLarge
	}
	content, err := fs.ReadFile(r.fsys, path.Join(r.top, name))
	r.files = append(r.files, &archive.BufferedFile{Name: name, Data: bytes.TrimPrefix(content, []byte("\ufeff"))})
	return err
}
