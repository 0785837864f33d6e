package appset

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/gobwas/glob"
	"sigs.k8s.io/yaml"
)

type gitGenerator struct {
	RepoURL         string            `json:"repoURL"`
	Revision        string            `json:"revision"`
	Directories     []pathPattern     `json:"directories"`
	Files           []pathPattern     `json:"files"`
	PathParamPrefix string            `json:"pathParamPrefix"`
	Values          map[string]string `json:"values"`
}

type pathPattern struct {
	Path    string `json:"path"`
	Exclude bool   `json:"exclude"`
}

func (g *gitGenerator) generate(e *expander, _ int) ([]params, error) {
	if len(g.Directories)+len(g.Files) == 0 {
		return nil, errors.New("a git generator needs directories or files")
	}
	repository, err := e.list(g.RepoURL, g.Revision, slices.Concat(g.Directories, g.Files)[0].Path)
	if err != nil {
		return nil, at(err, "repoURL")
	}
	var sets []params
	if len(g.Directories) > 0 {
		for _, folder := range matching(repository.folders, g.Directories, folderMatcher) {
			sets = append(sets, g.withPath(e, params{}, folder, ""))
		}
	} else {
		for _, file := range matching(repository.files, g.Files, fileMatcher) {
			contents, err := readParams(repository.FS, file)
			if err != nil {
				return nil, at(err, "files")
			}
			for _, set := range contents {
				sets = append(sets, g.withPath(e, set, path.Dir(file), path.Base(file)))
			}
		}
	}
	for _, set := range sets {
		if err := e.addValues(set, g.Values); err != nil {
			return nil, err
		}
	}
	return sets, nil
}

// matching keeps the names that some pattern includes and none excludes.
func matching(names []string, patterns []pathPattern, matcher func(pattern string) func(string) bool) []string {
	included, excluded := map[string]bool{}, map[string]bool{}
	for _, pattern := range patterns {
		matches, into := matcher(pattern.Path), included
		if pattern.Exclude {
			into = excluded
		}
		for _, name := range names {
			if matches(name) {
				into[name] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(included)), func(name string) bool { return excluded[name] })
}

func folderMatcher(pattern string) func(string) bool {
	return func(folder string) bool {
		matches, err := path.Match(pattern, folder)
		return matches && err == nil
	}
}

// fileMatcher matches as `git ls-files` does, which Argo CD asks by default: a star crosses slashes.
func fileMatcher(pattern string) func(string) bool {
	pattern = path.Clean(pattern)
	compiled, err := glob.Compile(strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern))
	return func(file string) bool {
		return strings.HasPrefix(file, pattern+"/") || err == nil && compiled.Match(file)
	}
}

// readParams reads a file that holds one map or a list of them.
func readParams(repository fs.FS, file string) ([]params, error) {
	data, err := fs.ReadFile(repository, file)
	if err != nil {
		return nil, err
	}
	var content any
	if err := yaml.Unmarshal(data, &content); err != nil {
		return nil, fmt.Errorf("%s does not parse: %w", file, err)
	}
	items, isList := content.([]any)
	if !isList {
		items = []any{content}
	}
	sets := make([]params, len(items))
	for i, item := range items {
		set, isMap := item.(map[string]any)
		if !isMap && item != nil {
			return nil, fmt.Errorf("%s holds neither a map nor a list of maps", file)
		}
		sets[i] = cloned(set)
	}
	return sets, nil
}

// withPath adds the parameters that say where a folder or file is.
func (g *gitGenerator) withPath(e *expander, set params, folder, file string) params {
	place := params{"basename": path.Base(folder), "basenameNormalized": normalize(path.Base(folder))}
	if file != "" {
		place["filename"], place["filenameNormalized"] = file, normalize(file)
	}
	segments := strings.Split(folder, "/")
	if e.goTemplate {
		place["path"], place["segments"] = folder, segments
		if g.PathParamPrefix == "" {
			set["path"] = place
		} else {
			set[g.PathParamPrefix] = params{"path": place}
		}
		return set
	}
	name := strings.TrimPrefix(g.PathParamPrefix+".path", ".")
	set = flatParams(set)
	maps.Copy(set, flatParams(params{name: place}))
	set[name] = folder
	for i, segment := range segments {
		set[fmt.Sprintf("%s[%d]", name, i)] = segment
	}
	return set
}

// listing is a repository with the names in it. Argo CD lists the files in hidden folders, but not those folders.
type listing struct {
	fs.FS
	folders, files []string
}

// list walks each repository once, since a matrix runs its second generator many times.
func (e *expander) list(url, revision, pattern string) (*listing, error) {
	key := [2]string{url, revision}
	if known := e.listings[key]; known != nil {
		return known, nil
	}
	folder, _ := doublestar.SplitPattern(pattern)
	files, err := e.Repository(url, revision, folder)
	if err != nil {
		return nil, err
	}
	found := &listing{FS: files}
	err = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			found.files = append(found.files, name)
		case entry.Name() == ".git":
			return fs.SkipDir
		case !strings.Contains("/"+name, "/."):
			found.folders = append(found.folders, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	e.listings[key] = found
	return found, nil
}
