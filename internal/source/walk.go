package source

import (
	"context"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"

	"github.com/statute/statute/internal/source/parse"
)

// walker lists the files under the paths that the user gave.
type walker struct {
	Set
	ctx    context.Context
	ignore func(path string) bool
	listed map[Location]*File
}

func (r *Reader) walk(ctx context.Context, paths []string) *Set {
	w := &walker{ctx: ctx, ignore: r.options.Ignore, listed: map[Location]*File{}}
	for _, name := range paths {
		if r.isPipe(name) {
			if !slices.ContainsFunc(w.Files, func(f *File) bool { return f.Name == name }) {
				r.openPipe(ctx, name)
				w.Files = append(w.Files, &File{Name: name, Named: true})
			}
			continue
		}
		switch at, info, err := r.locate(name); {
		case err != nil:
			w.Files = append(w.Files, &File{Name: name, Named: true, Err: fileError(name, err)})
		case info.IsDir():
			w.Folders = append(w.Folders, at)
			w.folder(at)
		default:
			w.add(at).Named = true
		}
	}
	return &w.Set
}

// Kustomizations returns the kustomization files below a folder, by their names alone.
func Kustomizations(ctx context.Context, folder Location) []Location {
	w := &walker{ctx: ctx, listed: map[Location]*File{}}
	w.folder(folder)
	var found []Location
	for _, file := range w.Files {
		if file.Err == nil && IsKustomizationName(file.Location.Path) {
			found = append(found, file.Location)
		}
	}
	return found
}

func (r *Reader) isPipe(name string) bool {
	if name == parse.Stdin || r.options.Repository != nil {
		return name == parse.Stdin
	}
	info, err := os.Stat(name)
	return err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

func (w *walker) add(at Location) *File {
	if w.listed[at] == nil {
		w.listed[at] = &File{Location: at, Name: at.Name()}
		w.Files = append(w.Files, w.listed[at])
	}
	return w.listed[at]
}

func (w *walker) folder(at Location) {
	if w.ctx.Err() != nil {
		return
	}
	if chart := at.Join("../Chart.yaml"); path.Base(at.Path) == "templates" && chart.IsFile() {
		if !w.ignored(chart) {
			w.add(chart)
		}
		return
	}
	children, err := at.ReadDir()
	if err != nil {
		w.Files = append(w.Files, &File{Name: at.Name(), Named: true, Err: fileError(at.Name(), err)})
		return
	}
	for _, child := range children {
		switch below := at.Join(child.Name()); {
		case child.IsDir():
			if !strings.HasPrefix(child.Name(), ".") && child.Name() != "node_modules" && !w.ignored(below) {
				w.folder(below)
			}
		case isManifest(child.Name()) && !w.ignored(below) && (child.Type().IsRegular() || below.IsFile()):
			w.add(below)
		}
	}
}

func (w *walker) ignored(at Location) bool { return w.ignore != nil && w.ignore(at.Name()) }

func isManifest(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".yaml", ".yml", ".json":
		return true
	}
	return IsKustomizationName(name)
}

// IsKustomizationName says whether kustomize would look in a file of this name.
func IsKustomizationName(name string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), path.Base(name))
}

// ShellWord quotes a path for a command that the user may paste.
func ShellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n'\"\\$`&|;<>()*?[]{}#~!") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func (r *Reader) locate(name string) (Location, fs.FileInfo, error) {
	if repository := r.options.Repository; repository != nil {
		r.repositories[""] = repository
		at := repository.At(name)
		info, err := fs.Stat(repository.FS, at.Path)
		return at, info, err
	}
	return r.locateOnDisk(name)
}
