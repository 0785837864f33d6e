// Package kustomize renders a repository's kustomizations offline, and follows
// its Flux Kustomizations. Each object keeps the file and line that it came from.
package kustomize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// Repository is what some files come to once they are rendered.
type Repository struct {
	// Units are in reading order, after those that nothing seems to apply, which so replace no object.
	Units []*Unit
	// Notices are all the findings about files, the loader's included.
	Notices []engine.Notice
	// Files are those that were given, and those that they refer to.
	Files []*parse.File
}

// Unit is what one command would apply: a kustomization that is no other's
// base, or a file that is in none, with all that Flux would go on to apply.
type Unit struct {
	// Name is the path of the folder or the file.
	Name      string
	Documents []engine.Document
	// Rendered is false for a plain file.
	Rendered bool

	entry   *parse.File
	shelved bool
	// reached holds the files that went into it.
	reached map[*parse.File]bool
}

// Options say where the files came from.
type Options struct {
	// Paths are those that the user gave.
	Paths []string
	// Ignore may be nil. An ignored file that a kustomization lists becomes inventory.
	Ignore func(path string) bool
	// SkipBroken leaves out the files that would be an error.
	SkipBroken bool
}

// tree is the state of one call of Render.
type tree struct {
	ctx  context.Context
	opts Options
	// files are by absolute path; nil for one that was passed over.
	files map[string]*parse.File
	// given maps the files that the user's paths held to their order.
	given  map[*parse.File]int
	order  []*parse.File
	layers map[string]*layer
	// claimed holds the files that some kustomization uses, in whatever way.
	claimed map[*parse.File]bool
	// data holds the absolute paths of files that are only the content of a ConfigMap or Secret.
	data    map[string]bool
	notices []engine.Notice
	errs    []error
}

// Render reads no file but those that the set's own refer to, and never uses the network.
func Render(ctx context.Context, set *source.Set, opts Options) (*Repository, error) {
	t := &tree{
		ctx: ctx, opts: opts, order: slices.Clone(set.Files), notices: slices.Clone(set.Notices),
		files: map[string]*parse.File{}, given: map[*parse.File]int{}, layers: map[string]*layer{},
		claimed: map[*parse.File]bool{}, data: map[string]bool{},
	}
	for i, file := range set.Files {
		t.files[source.Absolute(file.Name)], t.given[file] = file, i
	}
	units := t.units(set.Files)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if len(t.errs) > 0 && !opts.SkipBroken {
		return nil, errors.Join(t.errs...)
	}
	for _, file := range t.order {
		t.notices = append(t.notices, file.Notices...)
	}
	t.notices = slices.DeleteFunc(t.notices, func(n engine.Notice) bool { return t.data[source.Absolute(n.Source.File)] })
	return &Repository{Units: units, Notices: t.notices, Files: t.order}, nil
}

// units renders from each file that nothing else leads to.
func (t *tree) units(files []*parse.File) []*Unit {
	kustomizations, kustomized := map[*parse.File]*layer{}, map[string]bool{}
	for _, file := range files {
		if isKustomization(file) {
			kustomizations[file], kustomized[filepath.Dir(file.Name)] = t.layerOf(file), true
		}
	}
	// Bases come last, for the sake of a cycle that nothing else leads into. Entry points
	// tend to be near the top, and starting there saves rendering the rest twice.
	entries := slices.DeleteFunc(slices.Clone(files), func(f *parse.File) bool { return t.claimed[f] && kustomizations[f] == nil })
	rank := func(f *parse.File) int {
		if t.claimed[f] {
			return 1 << 20
		}
		return strings.Count(f.Name, "/")
	}
	slices.SortStableFunc(entries, func(a, b *parse.File) int { return cmp.Compare(rank(a), rank(b)) })

	var units []*Unit
	reachedBy := map[*parse.File]*Unit{}
	for _, file := range entries {
		if reachedBy[file] != nil {
			continue
		}
		unit := &Unit{Name: file.Name, entry: file, reached: map[*parse.File]bool{file: true}}
		if l := kustomizations[file]; l != nil {
			unit.Name = l.folder
			t.apply(unit, l)
			if l.isComponent {
				unit.shelve(fmt.Sprintf(unusedComponent, l.folder))
			}
		} else {
			unit.Documents = slices.DeleteFunc(slices.Clone(file.Documents), isKustomizeConfig)
			if !file.Named && kustomized[filepath.Dir(file.Name)] {
				unit.shelve(fmt.Sprintf(unlistedFile, file.Name))
			}
		}
		if !file.Named || unit.Rendered {
			t.followFlux(unit)
		}
		for reached := range unit.reached {
			reachedBy[reached] = unit
		}
		units = append(units, unit)
	}
	units = slices.DeleteFunc(units, func(u *Unit) bool { return reachedBy[u.entry] != u })
	order := func(u *Unit) int {
		if u.shelved {
			return t.given[u.entry] - len(files)
		}
		return t.given[u.entry]
	}
	slices.SortFunc(units, func(a, b *Unit) int { return cmp.Compare(order(a), order(b)) })
	return units
}

// shelve marks a unit that nothing seems to apply.
func (u *Unit) shelve(why string) {
	u.shelved, u.Documents = true, InDoubt(u.Documents, why)
}

// apply adds a kustomization's objects to a unit.
func (t *tree) apply(unit *Unit, l *layer) {
	unit.Rendered = true
	unit.Documents = append(unit.Documents, t.render(l)...)
	maps.Copy(unit.reached, l.uses)
}

// file returns a file that a kustomization refers to, or nil if it is a template or does not parse.
func (t *tree) file(name string) *parse.File {
	id := source.Absolute(name)
	if file, ok := t.files[id]; ok {
		return file
	}
	file, notice, err := source.Find(t.ctx, name)
	t.files[id] = file
	switch {
	case err != nil:
		t.errs = append(t.errs, err)
	case notice != nil && !t.noticed(id):
		t.notices = append(t.notices, *notice)
	case file != nil:
		t.order = append(t.order, file)
		if t.ignored(name) {
			file.Notices = nil
			for i := range file.Documents {
				file.Documents[i].Inventory, file.Documents[i].Notices = true, nil
			}
		}
	}
	return file
}

func (t *tree) noticed(id string) bool {
	return slices.ContainsFunc(t.notices, func(n engine.Notice) bool { return source.Absolute(n.Source.File) == id })
}

// ignored says whether walking would have left out a file, or a folder above it.
func (t *tree) ignored(name string) bool {
	for ; t.opts.Ignore != nil && name != filepath.Dir(name); name = filepath.Dir(name) {
		if t.opts.Ignore(name) {
			return true
		}
	}
	return false
}
