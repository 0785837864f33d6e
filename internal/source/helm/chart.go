// Package helm renders charts in process, with Helm's own library, into
// documents that point at the values that gave their fields.
package helm

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/once"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
)

// Charts loads each chart once. It is safe for concurrent use.
type Charts struct {
	fetcher     *fetch.Fetcher
	kubeVersion string
	locals      once.Map[source.Location, *Chart]
	remotes     once.Map[[3]string, *Chart]
	// runs holds the output for each chart and values, since environments and the sides of a diff repeat them.
	runs once.Map[[sha256.Size]byte, *printed]
}

// NewCharts returns a loader that gets remote charts, dependencies and schemas from a
// fetcher. Its charts are rendered for a version of Kubernetes, which may be empty.
func NewCharts(fetcher *fetch.Fetcher, kubeVersion string) *Charts {
	return &Charts{fetcher: fetcher, kubeVersion: kubeVersion}
}

// Chart is a chart with its dependencies. It is safe for concurrent use.
type Chart struct {
	root   *part
	loader *Charts
	// defaults is the chart's own values.yaml, if the user can edit it.
	defaults Values
	// apiTexts are the templates that may name an API for Capabilities, if any of them reads that.
	apiTexts []byte
	// digest is that of all its files.
	digest []byte
	// schemas and crds hold what is the same for every release.
	schemas once.Map[*part, *schema]
	crds    once.Map[*common.File, []engine.Document]
}

// part is a chart or a subchart.
type part struct {
	// loaded is never rendered itself, since Helm changes what it renders.
	loaded *chart.Chart
	// dir is the chart's folder as findings print it. It is empty for an archive or a remote chart.
	dir string
	// from is zero for a subchart in charts/.
	from     source.Location
	children []*part
	// whyAbsent is set for a dependency that could not be had.
	whyAbsent *Error
}

// Name is the name in Chart.yaml.
func (c *Chart) Name() string { return c.root.loaded.Name() }

// IsLibrary says whether the chart only holds definitions for others.
func (c *Chart) IsLibrary() bool { return c.root.loaded.Metadata.Type == "library" }

// Values reads one of the chart's files as a layer of values.
func (c *Chart) Values(ctx context.Context, name string) (Values, error) {
	if file := c.root.from.Join(name); c.root.dir != "" && file.IsFile() {
		return ReadValues(ctx, file)
	}
	content, ok := c.File(name)
	if !ok {
		return Values{}, &Error{Reason: "the chart has no file " + name, cause: source.ErrNoPath}
	}
	return ParseValues(ctx, "", content)
}

// File returns one of the chart's files, such as a second file of values.
func (c *Chart) File(name string) ([]byte, bool) { return c.root.file(path.Clean(name)) }

func (p *part) file(name string) ([]byte, bool) {
	for _, file := range p.loaded.Raw {
		if file.Name == name {
			return file.Data, true
		}
	}
	return nil, false
}

// Used lists the folders or archives that the chart and its local dependencies were read from.
func (c *Chart) Used() (used []source.Location) {
	for p := range c.root.all {
		if p.from.Repository != nil {
			used = append(used, filesOf(p.from)...)
		}
	}
	return used
}

// all yields a chart and all the subcharts below it.
func (p *part) all(yield func(*part) bool) {
	for queue := []*part{p}; len(queue) > 0 && yield(queue[0]); {
		queue = append(queue[1:], queue[0].children...)
	}
}

// Local loads the chart in a folder or an archive. If there is no such path, its error is source.ErrNoPath.
func (c *Charts) Local(ctx context.Context, at source.Location) (*Chart, error) {
	return c.locals.Get(at, func() (*Chart, error) {
		root, err := c.local(ctx, at, 0)
		if failure, ok := errors.AsType[*Error](err); ok && !errors.Is(err, source.ErrNoPath) {
			failure.used = filesOf(at)
		}
		return c.finish(ctx, root, err)
	})
}

// filesOf is all of a chart's folder, unless that is the whole repository, which may hold other things.
func filesOf(at source.Location) (files []source.Location) {
	if at.Path != "." {
		return []source.Location{at}
	}
	for _, name := range []string{"Chart.yaml", "values.yaml", "values.schema.json", "templates", "charts", "crds"} {
		files = append(files, at.Join(name))
	}
	return files
}

// Remote loads a chart from a Helm repository or an OCI registry. The version may be a range,
// or empty for the newest. With no name, the repository is the URL of the chart itself.
func (c *Charts) Remote(ctx context.Context, repository, name, version string) (*Chart, error) {
	return c.remotes.Get([3]string{repository, name, version}, func() (*Chart, error) {
		root, err := c.remote(ctx, repository, name, version, 0)
		return c.finish(ctx, root, err)
	})
}

func (c *Charts) finish(ctx context.Context, root *part, err error) (*Chart, error) {
	if err != nil {
		return nil, err
	}
	digest := sha256.New()
	for p := range root.all {
		p.meter()
		for _, file := range p.loaded.Raw {
			fmt.Fprintf(digest, "%q %d %d\n%s", file.Name, len(p.children), len(file.Data), file.Data)
		}
	}
	loaded := &Chart{root: root, loader: c, digest: digest.Sum(nil), apiTexts: root.apiTexts()}
	if root.dir != "" {
		loaded.defaults, _ = loaded.Values(ctx, "values.yaml") // It need not have any.
	}
	return loaded, nil
}

func (c *Charts) remote(ctx context.Context, repository, name, version string, depth int) (*part, error) {
	found, err := c.fetcher.Chart(ctx, repository, name, version)
	if err != nil {
		return nil, unavailable(err)
	}
	// A checkout's chart may depend on folders beside it, so the tree is the whole disk.
	top := filepath.VolumeName(found) + string(filepath.Separator)
	disk := source.NewRepository(os.DirFS(top), top)
	disk.Remote = true
	loaded, err := c.local(ctx, disk.At(filepath.ToSlash(strings.TrimPrefix(found, top))), depth)
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.Unrendered = true // The fault may lie with the copy at hand.
	}
	return loaded, err
}

func (c *Charts) local(ctx context.Context, at source.Location, depth int) (*part, error) {
	shown := at.Name()
	if at.Repository.Remote {
		shown = ""
	}
	if at.IsFile() {
		loaded, err := loadArchive(at)
		if err != nil {
			return nil, loadError(err, engine.Source{File: shown})
		}
		p := newPart(loaded, "")
		p.from = at
		return p, nil
	}
	if !at.Join("Chart.yaml").IsFile() {
		return nil, &Error{Reason: "there is no chart at " + at.Name(), cause: source.ErrNoPath}
	}
	files, err := readFolder(ctx, at.Repository, at.Path)
	if err != nil {
		return nil, loadError(err, engine.Source{})
	}
	loaded, err := loader.LoadFiles(files)
	if err != nil {
		return nil, loadError(err, brokenFile(shown, err))
	}
	p := newPart(loaded, shown)
	p.from = at
	return p, c.addDependencies(ctx, p, depth)
}

func loadArchive(at source.Location) (*chart.Chart, error) {
	packed, err := at.ReadFile()
	if err != nil {
		return nil, err
	}
	return loader.LoadArchive(bytes.NewReader(packed))
}

func newPart(loaded *chart.Chart, dir string) *part {
	p := &part{loaded: loaded, dir: dir}
	for _, child := range loaded.Dependencies() {
		p.children = append(p.children, newPart(child, p.folderOf(child)))
	}
	// Helm lists subcharts in the order of a map.
	slices.SortFunc(p.children, func(a, b *part) int { return strings.Compare(a.loaded.Name(), b.loaded.Name()) })
	return p
}

// folderOf finds the folder below charts/ that a subchart came from, which need not have its name.
func (p *part) folderOf(child *chart.Chart) string {
	own, _ := (&part{loaded: child}).file("Chart.yaml")
	for _, file := range p.loaded.Raw {
		if isSubchart, _ := path.Match("charts/*/Chart.yaml", file.Name); isSubchart && p.dir != "" && bytes.Equal(file.Data, own) {
			return path.Join(p.dir, path.Dir(file.Name))
		}
	}
	return ""
}
