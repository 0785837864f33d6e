// Package evaluate takes paths to a report: it loads them, and has the engine judge what they hold.
package evaluate

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/parse"
)

// Options say what to judge.
type Options struct {
	// Paths and Inventory hold files, folders, and "-" for Stdin.
	Paths, Inventory []string
	Stdin            io.Reader
	Settings         engine.Settings
	// Ignore, if set, leaves out files and folders that were found by walking.
	Ignore func(path string) bool
	// SkipBroken passes over files that do not parse, which are otherwise an error.
	SkipBroken bool
	// Cluster, if set, is judged when Paths is empty, and is otherwise inventory that the files overlay.
	Cluster *cluster.Snapshot
	// Fetcher gets remote sources. A nil one has none.
	Fetcher *fetch.Fetcher
	// KubeVersion is the version of the cluster, such as 1.34, or empty if that is not known.
	KubeVersion string
	// Progress may be nil.
	Progress func(phase string, done, total int)
}

// Result is the verdict, and what it was drawn from.
type Result struct {
	Report *engine.Report
	// Worlds has more than one member if the input holds overlays that are never applied together.
	Worlds []*engine.World
	// Files counts those that were read, and SkippedFiles those that were passed over as not meant for us.
	Files, SkippedFiles int
	// Reading and Judging are how long each took.
	Reading, Judging time.Duration

	files map[string]*parse.File
}

// Run loads and judges. An error about the input lists every broken file, one a line.
func Run(ctx context.Context, eng *engine.Engine, opts Options) (*Result, error) {
	if slices.Contains(opts.Paths, parse.Stdin) && slices.Contains(opts.Inventory, parse.Stdin) {
		return nil, errors.New("standard input cannot be both judged and inventory")
	}
	start, result := time.Now(), &Result{files: map[string]*parse.File{}}
	judged, judgedErr := result.read(ctx, eng, opts, opts.Paths, false)
	inventory, inventoryErr := result.read(ctx, eng, opts, opts.Inventory, true)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err := errors.Join(judgedErr, inventoryErr); err != nil {
		return nil, err
	}

	background := asInventory(documentsOf(inventory))
	if opts.Cluster != nil {
		files := engine.Input{Documents: slices.Concat(background, documentsOf(judged)), Settings: opts.Settings}
		live, err := opts.Cluster.Read(ctx, eng, files, opts.Progress)
		if err != nil {
			return nil, err
		}
		if len(opts.Paths) > 0 {
			live.Documents = asInventory(live.Documents)
		}
		background, opts.Settings = append(live.Documents, background...), live.Settings
		judged.Notices = append(judged.Notices, live.Notices...)
	}
	result.Reading = time.Since(start)

	environments, err := separate(ctx, eng, judged.Units, opts.Settings)
	if err != nil {
		return nil, err
	}
	for i, environment := range environments {
		if opts.Progress != nil {
			opts.Progress("judging", i, len(environments))
		}
		input := engine.Input{Documents: slices.Concat(background, environment.documents), Notices: judged.Notices, Settings: opts.Settings}
		if err := environment.judge(ctx, eng, input); err != nil {
			return nil, err
		}
		if len(opts.Paths) > 0 && environment.holdsNoObject(input) {
			input.Notices = append(input.Notices, noObjects(opts.Paths[0]))
			if err := environment.judge(ctx, eng, input); err != nil {
				return nil, err
			}
		}
		result.Worlds = append(result.Worlds, environment.world)
	}
	result.Report = merge(environments, opts.Settings)
	result.redact(result.Report.Violations)
	result.Judging = time.Since(start) - result.Reading
	return result, nil
}

// Inventory returns the documents of opts.Inventory, as they were read.
func Inventory(ctx context.Context, eng *engine.Engine, opts Options) ([]engine.Document, error) {
	repository, err := new(Result).read(ctx, eng, opts, opts.Inventory, true)
	if err != nil {
		return nil, err
	}
	return documentsOf(repository), nil
}

func documentsOf(repository *kustomize.Repository) []engine.Document {
	var documents []engine.Document
	for _, unit := range repository.Units {
		documents = append(documents, unit.Documents...)
	}
	return documents
}

func (r *Result) read(ctx context.Context, eng *engine.Engine, opts Options, paths []string, isInventory bool) (*kustomize.Repository, error) {
	reading := source.Options{Stdin: opts.Stdin, Ignore: opts.Ignore, Seen: eng.Expect, MayBeEmpty: isInventory, SkipBroken: opts.SkipBroken}
	if opts.Progress != nil {
		reading.Progress = func(done, total int) { opts.Progress("reading", done, total) }
	}
	set, err := source.Read(ctx, paths, reading)
	if err != nil {
		return nil, err
	}
	if opts.Progress != nil {
		opts.Progress("rendering", 0, 1)
	}
	repository, err := kustomize.Render(ctx, set, kustomize.Options{Paths: paths, Ignore: opts.Ignore, SkipBroken: opts.SkipBroken})
	if err != nil {
		return nil, err
	}
	r.Files += len(repository.Files)
	r.SkippedFiles += set.Skipped
	if !isInventory {
		for _, file := range repository.Files {
			r.files[file.Name] = file
		}
	}
	return repository, nil
}

func asInventory(documents []engine.Document) []engine.Document {
	documents = slices.Clone(documents)
	for i := range documents {
		documents[i].Inventory, documents[i].Notices = true, nil
	}
	return documents
}

func noObjects(path string) engine.Notice {
	return engine.Notice{
		Rule:    "input/no-objects",
		Source:  engine.Source{File: path},
		Message: "the input holds no object, so nothing was checked",
		Fix:     "check the path, or the command that rendered the input",
	}
}

// Excerpt returns a source line without its line end, and the byte range of the
// field to underline. ok is false if there is no such line, or it must not be shown.
func (r *Result) Excerpt(at engine.Source) (line string, start, end int, ok bool) {
	file, ok := r.files[at.File]
	if !ok {
		return "", 0, 0, false
	}
	return file.Excerpt(at.Line, at.Column)
}
