package flux

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/fluxcd/pkg/sourceignore"
	"github.com/fluxcd/pkg/sourceignore/gitignore"

	"github.com/statute/statute/internal/once"
	"github.com/statute/statute/internal/source"
)

// files are those of an artifact: what is below its root, less what .sourceignore and the source leave out.
type files struct {
	root   source.Location
	ignore string
	// ownPatterns are those of ignore.
	ownPatterns []gitignore.Pattern
	// ignored is shared by a run, whose builds ask about the same files again and again.
	ignored *once.Map[fileOfArtifact, bool]
	// patterns holds for each folder those of its .sourceignore and of the ones above it.
	patterns map[source.Location][]gitignore.Pattern
	// excluded are the manifests that a search has passed over.
	excluded []source.Location
}

type fileOfArtifact struct {
	file, root source.Location
	ignore     string
}

func (a artifact) files(ignored *once.Map[fileOfArtifact, bool]) *files {
	return &files{
		root: a.root, ignore: a.ignore, ownPatterns: sourceignore.ReadPatterns(strings.NewReader(a.ignore), nil),
		ignored: ignored, patterns: map[source.Location][]gitignore.Pattern{},
	}
}

func (f *files) read(file source.Location) ([]byte, error) {
	content, err := file.ReadFile()
	if !errors.Is(err, fs.ErrNotExist) && f.isIgnored(file) {
		return nil, fs.ErrNotExist
	}
	return content, err
}

var defaultPatterns = sourceignore.DefaultPatterns(nil)

func (f *files) isIgnored(file source.Location) bool {
	if !f.root.Holds(file) || file == f.root {
		return true
	}
	isIgnored, _ := f.ignored.Get(fileOfArtifact{file, f.root, f.ignore}, func() (bool, error) {
		patterns := slices.Concat(f.patternsIn(file.Dir()), f.ownPatterns)
		if len(patterns) == 0 {
			patterns = defaultPatterns
		}
		return sourceignore.NewMatcher(patterns).Match(f.steps(file), false), nil
	})
	return isIgnored
}

func (f *files) patternsIn(folder source.Location) []gitignore.Pattern {
	patterns, known := f.patterns[folder]
	if !known {
		if folder != f.root {
			patterns = slices.Clip(f.patternsIn(folder.Dir()))
		}
		if content, err := folder.Join(sourceignore.IgnoreFile).ReadFile(); err == nil {
			patterns = append(patterns, sourceignore.ReadPatterns(bytes.NewReader(content), f.steps(folder))...)
		}
		f.patterns[folder] = patterns
	}
	return patterns
}

func (f *files) steps(at source.Location) []string {
	if at == f.root {
		return nil
	}
	return strings.Split(strings.TrimPrefix(at.Path, f.root.Path+"/"), "/")
}
