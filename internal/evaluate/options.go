package evaluate

import (
	"context"
	"io"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/schema"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/helm"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/plan"
)

// Options say what to evaluate.
type Options struct {
	// Paths and Inventory hold files, folders, and "-" for Stdin.
	Paths, Inventory []string
	// Environments, if there are any, take the place of Paths.
	Environments []plan.Declared
	// Environment, if set, names the only one to evaluate.
	Environment string
	Stdin       io.Reader
	// Repository and URLs are as in source.Options.
	Repository *source.Repository
	URLs       []string
	Settings   engine.Settings
	// Ignore, if set, leaves out files and folders that were found by walking.
	Ignore func(path string) bool
	// SkipBroken puts the files that do not parse in Plan.Broken. They are otherwise an error.
	SkipBroken bool
	// Cluster, if set, is evaluated when there are no files, and is otherwise inventory that the files overlay.
	Cluster Cluster
	// Fetcher gets remote sources. A nil one has none.
	Fetcher *fetch.Fetcher
	// KubeVersion is the version of the cluster, such as 1.34, or empty if that is not known.
	KubeVersion string
	// Caches may be shared between runs that have this Fetcher and KubeVersion, which then do the same work once.
	Caches Caches
	// Touched is as in source.Options.
	Touched func(path string, isListed bool)
	// Validator holds the schemas, and may be shared between runs. If it is nil, there are the built-in ones and the input's.
	Validator *schema.Validator
	// Previous, if set, is the result for an earlier version of the same files, whose objects these update.
	Previous *Result
	// Similar, if set, is the result for much the same input, by the same engine. Verdicts that still hold are taken from it.
	Similar *Result
	// Progress may be nil.
	Progress func(phase string, done, total int)
}

// Caches hold what was parsed and rendered, by its content. The zero value holds nothing.
type Caches struct {
	parsed *source.ParseCache
	builds *kustomize.Cache
	charts *helm.Charts
}

// NewCaches returns empty ones for these options.
func (o *Options) NewCaches() Caches {
	return Caches{new(source.ParseCache), new(kustomize.Cache), helm.NewCharts(o.Fetcher, o.KubeVersion)}
}

// WithoutCharts returns those that options with another Fetcher or KubeVersion may share.
func (c Caches) WithoutCharts() Caches { return Caches{parsed: c.parsed, builds: c.builds} }

// Cluster is a cluster.Snapshot or a cluster.Follower.
type Cluster interface {
	Read(ctx context.Context, eng *engine.Engine, files engine.Input, progress func(phase string, done, total int)) (engine.Input, error)
	Counterparts(ctx context.Context, files engine.Input) (engine.Input, error)
}

func (o *Options) hasFiles() bool { return len(o.Paths)+len(o.Environments) > 0 }

func (o *Options) progress(phase string, done, total int) {
	if o.Progress != nil {
		o.Progress(phase, done, total)
	}
}
