package plan

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/parse"
)

// run is the state of one call of Make.
type run struct {
	ctx     context.Context
	options Options
	plan    *Plan
	builder *kustomize.Builder
	tools   tools
	// names are those of all the environments, wanted or not.
	names  []string
	broken []error
	// templates are the files that only another tool can turn into objects.
	templates []source.Unrendered
	skipped   map[*source.File]bool
	scoped    map[string]bool
	ignored   map[source.Location]bool
}

func newRun(ctx context.Context, options Options) *run {
	options.Namespace = cmp.Or(options.Namespace, "default")
	r := &run{
		ctx: ctx, options: options, tools: newTools(options),
		plan:    &Plan{reader: source.NewReader(options.Reading), piped: map[string]*parse.File{}},
		skipped: map[*source.File]bool{}, scoped: map[string]bool{}, ignored: map[source.Location]bool{},
	}
	r.builder = &kustomize.Builder{Cache: cmp.Or(options.Builds, new(kustomize.Cache)), Bases: options.Fetcher, Charts: r.tools.charts}
	return r
}

// add plans a declared environment, or the paths, which have no name and may hold several.
func (r *run) add(d Declared) error {
	subject, err := r.planner(d, d.Paths)
	if err != nil {
		return err
	}
	if err := subject.set.CheckNotEmpty(d.Paths); err != nil && len(d.Paths) > 0 {
		return err
	}
	inventory, err := r.planner(d, slices.Concat(r.options.Inventory, d.Inventory))
	if err != nil {
		return err
	}
	for _, unit := range inventory.discover() {
		subject.inventory = append(subject.inventory, asInventory(unit.documents())...)
	}
	units := subject.discover()
	r.plan.Notices = append(r.plan.Notices, subject.notices...)
	r.templates = append(r.templates, subject.templates...)

	groups := []*group{{name: d.Name, has: map[*unit]bool{}}}
	if d.Name == "" {
		groups = subject.separate(units)
	} else {
		for _, u := range units {
			groups[0].add(u)
		}
	}
	for _, environment := range subject.environments(groups, d.Name != "") {
		r.names = append(r.names, environment.Name)
		if r.options.Only == "" || r.options.Only == environment.Name {
			r.plan.Environments = append(r.plan.Environments, environment)
		}
	}
	return nil
}

func (r *run) planner(d Declared, paths []string) (*planner, error) {
	set, err := r.plan.reader.Read(r.ctx, paths)
	if err != nil {
		return nil, err
	}
	for _, file := range set.Files {
		if file.Location.Repository == nil && file.Parsed != nil {
			r.plan.piped[file.Name] = file.Parsed
		}
	}
	return newPlanner(r, set, source.Settings{Namespace: r.options.Namespace, Variables: d.Variables, ClusterLabels: d.ClusterLabels}), nil
}

func (r *run) breaks(err error) {
	if !slices.Contains(r.broken, err) {
		r.broken = append(r.broken, err)
	}
}

func (r *run) finish() *Plan {
	p := r.plan
	for _, err := range r.broken {
		if broken, ok := errors.AsType[*parse.Error](err); ok {
			p.Broken = append(p.Broken, broken)
		}
	}
	p.Files, p.SkippedFiles = len(p.piped), len(r.skipped)
	for _, repository := range p.reader.Repositories() {
		p.Files += len(repository.Files())
	}
	unrendered := r.templates
	for _, environment := range p.Environments {
		unrendered = append(unrendered, environment.unrendered...)
	}
	p.Notices, p.Coverage = append(p.Notices, fold(unrendered)...), coverage(p.Environments)
	for _, environment := range p.Environments {
		// They lead to all that planning made, which is as large again as the plan.
		environment.parts = nil
	}
	return p
}

// id returns an object's id as the engine settles it.
func (r *run) id(id source.ID) source.ID {
	if r.isClusterScoped(id.Kind) {
		id.Namespace = ""
	} else {
		id.Namespace = cmp.Or(id.Namespace, r.options.Namespace)
	}
	return id
}

func (r *run) isClusterScoped(kind string) bool {
	scoped, known := r.scoped[kind]
	if !known && r.options.ClusterScoped != nil {
		scoped = r.options.ClusterScoped(kind)
		r.scoped[kind] = scoped
	}
	return scoped
}

// isIgnored says whether walking would have left out a file, or a folder above it.
func (r *run) isIgnored(at source.Location) bool {
	if r.options.Reading.Ignore == nil || at.Repository == nil || at.Path == "." || !at.Repository.At(".").Holds(at) {
		return false
	}
	ignored, known := r.ignored[at]
	if !known {
		ignored = r.options.Reading.Ignore(at.Name()) || r.isIgnored(at.Dir())
		r.ignored[at] = ignored
	}
	return ignored
}

func asInventory(documents []source.Document) []source.Document {
	documents = slices.Clone(documents)
	for i := range documents {
		documents[i].Inventory, documents[i].Notices = true, nil
	}
	return documents
}
