// Package plan takes paths to environments: the sets of objects that each cluster would get.
// It finds what is applied by hand, follows the delivery objects in that, and evaluates nothing.
package plan

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/helm"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/suggest"
)

// Options say what to plan.
type Options struct {
	// Paths and Inventory hold files, folders, and "-" for standard input.
	Paths, Inventory []string
	// Declared environments, if there are any, take the place of Paths.
	Declared []Declared
	// Only, if set, names the one environment that is wanted.
	Only    string
	Reading source.Options
	// SkipBroken puts the files that do not parse in Plan.Broken. They are otherwise an error.
	SkipBroken bool
	// Namespace is for objects that name none.
	Namespace string
	// ClusterScoped says whether a GROUP/Kind has no namespace. It is called from one goroutine.
	ClusterScoped func(kind string) bool

	// Builds may be shared between plans, or be nil.
	Builds *kustomize.Cache
	// Charts may be shared likewise, if it has this Fetcher and KubeVersion.
	Charts *helm.Charts
	// Fetcher gets remote sources. A nil one has none.
	Fetcher *fetch.Fetcher
	// KubeVersion is that of the cluster, or "" if it is not known.
	KubeVersion string
}

// Declared is an environment of statute.yaml.
type Declared struct {
	Name             string
	Paths, Inventory []string
	Variables        map[string]string
	ClusterLabels    map[string]string
}

// Plan is what some paths deploy.
type Plan struct {
	// Environments has at least one member.
	Environments []*Environment
	// Notices are the findings about files that belong to no one environment.
	Notices []engine.Notice
	// Broken holds the errors of the files that SkipBroken passed over.
	Broken []*parse.Error
	// Files counts those that were read, and SkippedFiles those that did not parse and were not meant for us.
	Files, SkippedFiles int
	// Coverage says how much of each sort of thing was rendered.
	Coverage []Coverage

	reader *source.Reader
	piped  map[string]*parse.File
}

// Coverage is as in "41 of 69 Helm releases rendered".
type Coverage struct {
	What            string
	Rendered, Total int
}

// Make reads and renders. An error about the input lists every broken file, one a line.
func Make(ctx context.Context, options Options) (*Plan, error) {
	if slices.Contains(options.Paths, parse.Stdin) && slices.Contains(options.Inventory, parse.Stdin) {
		return nil, errors.New("standard input cannot be both evaluated and inventory")
	}
	run := newRun(ctx, options)
	declared := options.Declared
	if len(declared) == 0 {
		declared = []Declared{{Paths: options.Paths}}
	}
	for _, d := range declared {
		// The clusters that a declared environment deploys to are named below it.
		if d.Name != "" && options.Only != "" && !strings.HasPrefix(options.Only+"/", d.Name+"/") {
			run.names = append(run.names, d.Name)
		} else if err := run.add(d); err != nil {
			return nil, err
		}
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(run.broken) > 0 && !options.SkipBroken {
		return nil, errors.Join(run.broken...)
	}
	if len(run.plan.Environments) == 0 {
		return nil, noSuchEnvironment{suggest.Check("environment", options.Only, run.names)}
	}
	return run.finish(), nil
}

// ErrNoSuchEnvironment matches the error for an Options.Only that names none.
var ErrNoSuchEnvironment = errors.New("no such environment")

type noSuchEnvironment struct{ hint error }

func (e noSuchEnvironment) Error() string { return fmt.Sprint("--environment: ", e.hint) }

func (noSuchEnvironment) Unwrap() error { return ErrNoSuchEnvironment }

// FileNames returns those of the user's files that were parsed, sorted.
func (p *Plan) FileNames() []string {
	names := slices.Collect(maps.Keys(p.piped))
	for _, repository := range p.reader.Repositories() {
		for _, file := range repository.Files() {
			names = append(names, file.Name)
		}
	}
	slices.Sort(names)
	return names
}

// File returns the parsed file that users know by a name, or nil.
func (p *Plan) File(name string) *parse.File {
	for _, repository := range p.reader.Repositories() {
		if file := repository.File(name); file != nil {
			return file
		}
	}
	return p.piped[name]
}
