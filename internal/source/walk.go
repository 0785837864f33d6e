package source

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// entry is a file to read.
type entry struct {
	name string
	// named is false for a file that was found in a folder, which may not be meant for us.
	named bool
	// piped is true for standard input and other pipes.
	piped bool
}

// walker lists the files under the paths that the user gave.
type walker struct {
	ctx     context.Context
	ignore  func(path string) bool
	entries []entry
	// listed maps the absolute path of each entry to its index.
	listed  map[string]int
	charts  map[string]bool
	notices []engine.Notice
	errs    []error
}

func walk(ctx context.Context, paths []string, ignore func(string) bool) *walker {
	w := &walker{ctx: ctx, ignore: ignore, listed: map[string]int{}, charts: map[string]bool{}}
	for _, path := range paths {
		w.path(path)
	}
	return w
}

// List returns the files that Read would read in a folder.
func List(ctx context.Context, folder string) ([]string, error) {
	w := walk(ctx, []string{folder}, nil)
	names := make([]string, len(w.entries))
	for i, e := range w.entries {
		names[i] = e.name
	}
	return names, errors.Join(w.errs...)
}

func (w *walker) path(name string) {
	if name == parse.Stdin {
		w.add(entry{name: name, named: true, piped: true})
		return
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		w.errs = append(w.errs, fileError(name, err))
	case info.IsDir():
		w.folder(name)
	default:
		w.add(entry{name: name, named: true, piped: info.Mode()&fs.ModeNamedPipe != 0})
	}
}

func (w *walker) add(e entry) {
	id := Absolute(e.name)
	if i, ok := w.listed[id]; ok {
		w.entries[i].named = w.entries[i].named || e.named
		return
	}
	w.listed[id] = len(w.entries)
	w.entries = append(w.entries, e)
}

// Absolute returns the one spelling by which two paths to a file are compared.
func Absolute(name string) string {
	if absolute, err := filepath.Abs(name); err == nil {
		return absolute
	}
	return name
}

func (w *walker) folder(name string) {
	if w.ctx.Err() != nil || w.isTemplates(name) {
		return
	}
	children, err := os.ReadDir(name)
	if err != nil {
		w.errs = append(w.errs, fileError(name, err))
		return
	}
	for _, child := range children {
		path := join(name, child.Name())
		switch {
		case child.IsDir():
			if !strings.HasPrefix(child.Name(), ".") && child.Name() != "node_modules" && !w.ignored(path) {
				w.folder(path)
			}
		case isManifest(child.Name()) && !w.ignored(path) && (child.Type().IsRegular() || IsFile(path)):
			w.add(entry{name: path})
		}
	}
}

func (w *walker) ignored(path string) bool { return w.ignore != nil && w.ignore(path) }

// isTemplates says whether a folder holds a chart's templates, and reports the chart if so.
func (w *walker) isTemplates(folder string) bool {
	if filepath.Base(Absolute(folder)) != "templates" {
		return false
	}
	chart := filepath.ToSlash(filepath.Join(folder, ".."))
	if before, ok := strings.CutSuffix(folder, "/templates"); ok {
		chart = before
	}
	manifest := join(chart, "Chart.yaml")
	if !IsFile(manifest) {
		return false
	}
	if !w.charts[Absolute(chart)] && !isSubchart(chart) {
		w.charts[Absolute(chart)] = true
		w.notices = append(w.notices, engine.Notice{
			Rule:    UnrenderedRule,
			Source:  engine.Source{File: manifest, Line: 1},
			Message: "the templates of this Helm chart were not read",
			Fix:     "helm template " + ShellWord(chart) + " | statute eval -",
		})
	}
	return true
}

// isSubchart says whether a chart is rendered as part of another that was walked into.
func isSubchart(chart string) bool {
	charts := filepath.Dir(chart)
	return filepath.Base(charts) == "charts" && IsFile(filepath.Join(charts, "..", "Chart.yaml")) &&
		IsFolder(filepath.Join(charts, "..", "templates"))
}

// ShellWord quotes a path for a command that the user may paste.
func ShellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n'\"\\$`&|;<>()*?[]{}#~!") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func isManifest(name string) bool {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml", ".json":
		return true
	}
	return IsKustomizationName(name)
}

// IsFile says whether a path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFolder says whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// join keeps the folder as the user spelt it.
func join(folder, name string) string {
	if folder == "." {
		return name
	}
	return strings.TrimSuffix(folder, "/") + "/" + name
}

func fileError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return &parse.Error{File: name, Cause: err.Error()}
}
