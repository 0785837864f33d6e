package source

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/once"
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

	// name is that of the top. If workdir is set, name is absolute and names are relative to workdir.
	name, workdir string
	// spellings has the paths that the user gave, as they spelt them.
	spellings map[string]string
	// loose says that there is no Git to say where the top is, and then given holds the folders that the user gave.
	loose bool
	given []Location

	cache    *ParseCache
	parsers  sync.Pool
	byName   sync.Map
	contents once.Map[string, []byte]
	mutex    sync.Mutex
	parsed   map[string]func() (*parse.File, error)
}

// NewRepository returns a repository whose top folder users know by a name.
func NewRepository(files fs.FS, name string) *Repository {
	return newRepository(files, name, nil, new(atomic.Int64))
}

func newRepository(files fs.FS, name string, seen func(engine.Document), documents *atomic.Int64) *Repository {
	return &Repository{
		FS: files, name: name, spellings: map[string]string{}, parsed: map[string]func() (*parse.File, error){},
		parsers: sync.Pool{New: func() any { return parse.NewParser(seen, documents) }},
	}
}

// At returns the location of a path that counts from the top, and cannot lead above it.
func (r *Repository) At(below string) Location {
	return Location{r, path.Join(".", path.Clean("/"+below))}
}

// File returns the parsed file that users know by a name, or nil.
func (r *Repository) File(name string) *parse.File {
	file, _ := r.byName.Load(name)
	parsed, _ := file.(*parse.File)
	return parsed
}

// Files returns those that have been parsed.
func (r *Repository) Files() (files []*parse.File) {
	for _, file := range r.byName.Range {
		files = append(files, file.(*parse.File))
	}
	return files
}

// Location is a file or folder in a repository, which need not exist.
type Location struct {
	Repository *Repository
	// Path is clean, and counts from the top, which is ".".
	Path string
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

// Real returns the location with its symbolic links resolved, as far as they are relative.
func (l Location) Real() Location {
	const maxLinks = 40
	at, steps := l.Repository.At("."), strings.Split(l.Path, "/")
	for links := 0; len(steps) > 0; {
		next := at.Join(steps[0])
		steps = steps[1:]
		if target, err := fs.ReadLink(l.Repository.FS, next.Path); err == nil && !path.IsAbs(target) && links < maxLinks {
			steps, links = append(strings.Split(target, "/"), steps...), links+1
		} else {
			at = next
		}
	}
	return at
}

// ReadDir lists a folder in order of name.
func (l Location) ReadDir() ([]fs.DirEntry, error) { return fs.ReadDir(l.Repository.FS, l.Path) }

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
			file, err := r.cache.get(l.Name(), content, func() (*parse.File, error) {
				parser := r.parsers.Get().(*parse.Parser)
				defer r.parsers.Put(parser)
				return parser.Parse(ctx, l.Name(), content)
			})
			if err == nil {
				r.byName.Store(file.Name, file)
			}
			return file, err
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
	failure := Failure{At: l.Line(0), Name: l.Name(), Key: "syntax", Message: err.Error(), Fix: "correct the file"}
	if broken, ok := errors.AsType[*parse.Error](err); ok {
		failure.At.Line, failure.Message = broken.Line, "this file does not parse: "+broken.Cause
	}
	return failure
}
