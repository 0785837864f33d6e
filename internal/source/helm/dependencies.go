package helm

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/chart/common"
	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/parse"
)

// maxDependencyDepth ends a chain of charts that depend on each other.
const maxDependencyDepth = 10

// addDependencies does what `helm dependency build` would, for those that are not in charts/.
func (c *Charts) addDependencies(ctx context.Context, p *part, depth int) error {
	for _, wanted := range p.loaded.Metadata.Dependencies {
		if p.has(wanted) {
			continue
		}
		child, err := c.dependency(ctx, p.from, p.locked(wanted), depth+1)
		if failure, ok := errors.AsType[*Error](err); ok {
			failure.Reason = fmt.Sprintf("dependency %s: %s", wanted.Name, failure.Reason)
			if failure.At.File == "" && p.dir != "" {
				failure.At = p.placeOf(ctx, wanted)
			}
			if errors.Is(failure.cause, source.ErrNoPath) {
				failure.cause = nil // The chart itself is there.
			}
			if !failure.Unrendered {
				return failure
			}
			child = absent(wanted, failure)
		}
		p.children = append(p.children, child)
	}
	return nil
}

// absent stands for a dependency that is not at hand, which does no harm to a release that switches it off.
func absent(wanted *chart.Dependency, why *Error) *part {
	wanted.Version = "0.0.0-absent"
	metadata := &chart.Metadata{APIVersion: chart.APIVersionV2, Name: wanted.Name, Version: wanted.Version}
	return &part{loaded: &chart.Chart{Metadata: metadata, Raw: []*common.File{{Name: "Chart.yaml"}}}, whyAbsent: why}
}

// checkPresent fails if a subchart that is switched on is not at hand.
func (in *instance) checkPresent() error {
	if in.part.whyAbsent != nil {
		return in.part.whyAbsent
	}
	for _, child := range in.children() {
		if err := child.checkPresent(); err != nil {
			return err
		}
	}
	return nil
}

func (p *part) has(wanted *chart.Dependency) bool {
	return slices.ContainsFunc(p.children, func(child *part) bool {
		return child.loaded.Name() == wanted.Name &&
			(wanted.Repository == "" || wanted.Version == "" || chartutil.IsCompatibleRange(wanted.Version, child.loaded.Metadata.Version))
	})
}

// locked narrows a dependency's version to the one in Chart.lock.
func (p *part) locked(wanted *chart.Dependency) *chart.Dependency {
	if p.loaded.Lock != nil {
		for _, pinned := range p.loaded.Lock.Dependencies {
			if pinned != nil && pinned.Name == wanted.Name && pinned.Repository == wanted.Repository && chartutil.IsCompatibleRange(wanted.Version, pinned.Version) {
				return pinned
			}
		}
	}
	return wanted
}

func (c *Charts) dependency(ctx context.Context, from source.Location, wanted *chart.Dependency, depth int) (*part, error) {
	relative, isLocal := strings.CutPrefix(wanted.Repository, "file://")
	switch {
	case depth > maxDependencyDepth:
		return nil, &Error{Reason: "charts depend on each other in a circle"}
	case wanted.Repository == "":
		return nil, &Error{Reason: "it is in Chart.yaml, but not in charts/, and names no repository"}
	case isLocal && (path.IsAbs(relative) || !fs.ValidPath(from.Join(relative).Path)):
		return nil, &Error{Reason: relative + " is outside the files that were given", Unrendered: true}
	case isLocal:
		return c.local(ctx, from.Join(relative), depth)
	}
	child, err := c.remote(ctx, wanted.Repository, wanted.Name, wanted.Version, depth)
	if errors.Is(err, fetch.ErrNotFetched) {
		if beside, ok := published(from.Repository, from.Path, wanted); ok {
			return c.local(ctx, from.Repository.At(beside), depth)
		}
	}
	return child, err
}

// published finds a dependency in the same charts/ folder as the chart that
// wants it. A repository of charts names its own by the URL where it publishes
// them, so only the exact version will do.
func published(fsys fs.FS, dir string, wanted *chart.Dependency) (string, bool) {
	for dir != "." && path.Base(dir) != "charts" {
		dir = path.Dir(dir)
	}
	if dir == "." {
		return "", false
	}
	for _, found := range fetch.ChartsIn(fsys, dir) {
		if found.Name == wanted.Name && found.Version == wanted.Version {
			return found.Path, true
		}
	}
	return "", false
}

// placeOf finds a dependency's entry in Chart.yaml.
func (p *part) placeOf(ctx context.Context, wanted *chart.Dependency) engine.Source {
	name := path.Join(p.dir, "Chart.yaml")
	content, _ := p.file("Chart.yaml")
	file, err := parse.Parse(ctx, name, content)
	if err != nil || len(file.Documents) == 0 {
		return engine.Source{File: name, Line: 1}
	}
	return file.Documents[0].Locator.Locate(engine.Path{"dependencies", slices.Index(p.loaded.Metadata.Dependencies, wanted)})
}
