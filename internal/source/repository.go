package source

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// Repository is a tree of files, each of which is parsed once. It is safe for concurrent use.
type Repository struct {
	// FS starts at the top of the repository.
	fs.FS
	// URLs are those of its Git remotes.
	URLs []string
	// Remote says that the user cannot edit it.
	Remote bool

	name    string
	parsers sync.Pool
	mutex   sync.Mutex
	parsed  map[string]func() (*parse.File, error)
}

// NewRepository returns a repository whose top folder users know by a name.
func NewRepository(files fs.FS, name string) *Repository {
	documents := new(atomic.Int64)
	return &Repository{
		FS: files, name: name, parsed: map[string]func() (*parse.File, error){},
		parsers: sync.Pool{New: func() any { return parse.NewParser(nil, documents) }},
	}
}

// At returns the location of a path that counts from the top, and cannot lead above it.
func (r *Repository) At(below string) Location {
	return Location{r, path.Join(".", path.Clean("/"+below))}
}

// Files returns those that have been parsed.
func (r *Repository) Files() []*parse.File {
	r.mutex.Lock()
	parsed := maps.Clone(r.parsed)
	r.mutex.Unlock()
	var files []*parse.File
	for _, name := range slices.Sorted(maps.Keys(parsed)) {
		if file, err := parsed[name](); err == nil {
			files = append(files, file)
		}
	}
	return files
}

// Location is a file or folder in a repository, which need not exist.
type Location struct {
	Repository *Repository
	// Path is clean, and counts from the top, which is ".".
	Path string
}

// Name is the path as users see it.
func (l Location) Name() string {
	if l.Repository.name == "." {
		return l.Path
	}
	return strings.TrimSuffix(strings.TrimSuffix(l.Repository.name, "/")+"/"+l.Path, "/.")
}

// Line returns a place in the file.
func (l Location) Line(line int) engine.Source { return engine.Source{File: l.Name(), Line: line} }

// Join returns a location relative to this one.
func (l Location) Join(relative string) Location {
	return Location{l.Repository, path.Join(l.Path, relative)}
}

// Dir returns the folder that holds it.
func (l Location) Dir() Location { return l.Join("..") }

// Holds says whether another location is this one, or lies below it.
func (l Location) Holds(other Location) bool {
	if l.Repository != other.Repository {
		return false
	}
	if l.Path == "." {
		return fs.ValidPath(other.Path)
	}
	rest, ok := strings.CutPrefix(other.Path, l.Path)
	return ok && (rest == "" || rest[0] == '/')
}

// IsFile says whether it leads to a regular file.
func (l Location) IsFile() bool {
	info, err := fs.Stat(l.Repository.FS, l.Path)
	return err == nil && info.Mode().IsRegular()
}

// IsFolder says whether it leads to a folder.
func (l Location) IsFolder() bool {
	info, err := fs.Stat(l.Repository.FS, l.Path)
	return err == nil && info.IsDir()
}

// ReadDir lists a folder in order of name.
func (l Location) ReadDir() ([]fs.DirEntry, error) { return fs.ReadDir(l.Repository.FS, l.Path) }

// ReadFile reads a file, within the limit on its size.
func (l Location) ReadFile() ([]byte, error) {
	file, err := l.Repository.Open(l.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readOpen(file)
}

// Parse returns the file, which must not be changed. Findings in it get excerpts. The error is a *parse.Error.
func (l Location) Parse(ctx context.Context) (*parse.File, error) {
	file, err := l.parse(ctx)
	if err != nil {
		return nil, err
	}
	return file, nil
}

// parse returns the file even with a syntax error.
func (l Location) parse(ctx context.Context) (*parse.File, error) {
	r := l.Repository
	r.mutex.Lock()
	once, ok := r.parsed[l.Path]
	if !ok {
		once = sync.OnceValues(func() (*parse.File, error) {
			content, err := l.ReadFile()
			if err != nil {
				return nil, fileError(l.Name(), err)
			}
			parser := r.parsers.Get().(*parse.Parser)
			defer r.parsers.Put(parser)
			return parser.Parse(ctx, l.Name(), content)
		})
		r.parsed[l.Path] = once
	}
	r.mutex.Unlock()
	return once()
}

// Load returns a file's documents as they are written, and counts it as used. If it does not parse, that is a Failure.
func (l Location) Load(ctx context.Context) Output {
	out := Output{Used: []Location{l}}
	file, err := l.Parse(ctx)
	if err != nil {
		out.Failures = []Failure{l.unparsed(err)}
		return out
	}
	out.Notices = file.Notices
	for _, document := range file.Documents {
		out.Documents = append(out.Documents, Document{Document: document, File: l, Origin: Origin{Remote: l.Repository.Remote}})
	}
	return out
}

func (l Location) unparsed(err error) Failure {
	failure := Failure{At: l.Line(0), Name: l.Name(), Message: err.Error(), Fix: "correct the file"}
	if broken, ok := errors.AsType[*parse.Error](err); ok {
		failure.At.Line, failure.Message = broken.Line, "this file does not parse: "+broken.Cause
	}
	return failure
}
