package fetch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"helm.sh/helm/v4/pkg/chart/loader/archive"
)

const chartFile = "chart.tgz"

// Chart returns the absolute path of a chart's archive or folder. The repository
// is a Helm repository or an oci:// one; with no name, it is the chart's own URL.
func (f *Fetcher) Chart(ctx context.Context, repository, name, version string) (string, error) {
	address := strings.TrimSuffix(strings.TrimSuffix(f.unalias(repository), "/")+"/"+name, "/")
	local, remote, err := f.locate(address)
	switch {
	case err != nil:
	case local != "":
		found, _ := f.replace(address)
		local, err = chartBelow(found.to, local, cmp.Or(name, path.Base(address)), version)
	default:
		local, err = f.remoteChart(ctx, remote, version)
	}
	return local, failed(address, err)
}

// unalias reads a dependency's @name as Helm does.
func (f *Fetcher) unalias(repository string) string {
	name := strings.TrimPrefix(strings.TrimPrefix(repository, "@"), "alias:")
	if name == repository || f == nil {
		return repository
	}
	known, _ := f.logins() // Without them the name stays, and is refused as no URL.
	if i := slices.IndexFunc(known, func(l login) bool { return l.Name == name }); i >= 0 {
		return known[i].URL
	}
	return repository
}

func (f *Fetcher) remoteChart(ctx context.Context, address, version string) (string, error) {
	s := request{url: address, wanted: version}
	if isExact(version) {
		s.keep = forever
	}
	switch err := checkHTTP(address); {
	case strings.HasPrefix(address, "oci://"):
		s = ociRequest(address, chartRef(version), saveChart)
	case err != nil:
		return "", err
	case strings.Contains(path.Base(address), ".tgz") || strings.HasSuffix(address, ".tar.gz"):
		s.keep, s.resolve = keepFiles, func(ctx context.Context) (string, func(string) error, error) {
			packed, err := f.httpGet(ctx, address)
			return digestOf(packed), func(dir string) error { return saveChart(packed, dir) }, err
		}
	default:
		s.resolve = func(ctx context.Context) (string, func(string) error, error) {
			return f.fromIndex(ctx, address, version)
		}
	}
	dir, err := f.get(ctx, s)
	return filepath.Join(dir, chartFile), err
}

// saveChart keeps out of the cache what Helm would not load.
func saveChart(packed []byte, dir string) error {
	if _, err := archive.LoadArchiveFiles(bytes.NewReader(packed)); err != nil {
		return fmt.Errorf("it is not a chart's archive: %w", err)
	}
	return os.WriteFile(filepath.Join(dir, chartFile), packed, 0o600)
}

// index is what is needed of a repository's index.yaml.
type index struct {
	Entries map[string][]indexEntry `yaml:"entries"`
}

type indexEntry struct {
	Version string   `yaml:"version"`
	URLs    []string `yaml:"urls"`
	Digest  string   `yaml:"digest"`
}

func (f *Fetcher) index(ctx context.Context, repository string) (*index, error) {
	return once(f, repository, func() (*index, error) {
		content, err := f.httpGet(ctx, repository+"index.yaml")
		if err != nil {
			return nil, fmt.Errorf("index.yaml: %w", err)
		}
		var read index
		if yaml.Unmarshal(content, &read) != nil || read.Entries == nil {
			return nil, errors.New("its index.yaml is not the index of a Helm repository")
		}
		return &read, nil
	})
}

func (f *Fetcher) fromIndex(ctx context.Context, address, wanted string) (string, func(string) error, error) {
	repository, name := path.Split(address)
	listed, err := f.index(ctx, repository)
	if err != nil {
		return "", nil, err
	}
	entries, versions := map[string]indexEntry{}, []string{}
	for _, entry := range listed.Entries[name] {
		if len(entry.URLs) > 0 {
			entries[entry.Version], versions = entry, append(versions, entry.Version)
		}
	}
	if len(versions) == 0 {
		return "", nil, errors.New("the repository has no such chart")
	}
	version, err := newest(versions, wanted)
	entry := entries[version]
	return version + " " + entry.Digest, func(dir string) error { return f.saveEntry(ctx, repository, entry, dir) }, err
}

func (f *Fetcher) saveEntry(ctx context.Context, repository string, entry indexEntry, dir string) error {
	base, err := url.Parse(repository)
	if err == nil {
		base, err = base.Parse(entry.URLs[0])
	}
	if err != nil {
		return err
	}
	// A mirror's index may still name the original.
	_, remote, _ := f.locate(base.String())
	if remote = cmp.Or(remote, base.String()); strings.HasPrefix(remote, "oci://") {
		_, write, err := ociRequest(remote, Ref{Name: entry.Version}, saveChart).resolve(ctx)
		if err != nil {
			return err
		}
		return write(dir)
	}
	packed, err := f.httpGet(ctx, remote)
	if err != nil {
		return err
	}
	if digest := strings.TrimPrefix(entry.Digest, "sha256:"); digest != "" && digest != digestOf(packed) {
		return errors.New("the archive does not have the digest that index.yaml gives")
	}
	return saveChart(packed, dir)
}
