package fleet

import (
	"crypto/md5" //nolint:gosec // Fleet's names hold this digest, which guards nothing.
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// site is where a bundle's files are.
type site struct {
	folder source.Location
	// options is its fleet.yaml, and is zero if it has none.
	options source.Location
	// name is the Bundle's, unless its options give one.
	name string
}

// sites finds a GitRepo's bundles as `fleet apply` does.
func (g *gitRepo) sites(top source.Location) (found []site, absent []Missing) {
	if len(g.Bundles) > 0 {
		return g.listedSites(top)
	}
	repository, patterns := top.Repository, g.Paths
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	for i, pattern := range patterns {
		wanted := top.Below(pattern)
		matches, _ := fs.Glob(repository.FS, wanted.Path) // A pattern that is malformed matches nothing.
		matches = slices.DeleteFunc(matches, func(match string) bool { return !repository.At(match).IsFolder() })
		if len(matches) == 0 {
			absent = append(absent, missing(engine.Path{"spec", "paths", i}, "path", wanted))
		}
		for _, match := range matches {
			for _, folder := range bundleFolders(repository.At(match)) {
				options, _ := fleetYAMLIn(folder)
				if s := (site{folder, options, bundleName(g.name, pathFrom(top, folder))}); !slices.Contains(found, s) {
					found = append(found, s)
				}
			}
		}
	}
	return found, absent
}

// listedSites reads spec.bundles, which names each folder and its options file.
func (g *gitRepo) listedSites(top source.Location) (found []site, absent []Missing) {
	for i, listed := range g.Bundles {
		s := site{folder: top.Below(listed.Base)}
		s.options, _ = fleetYAMLIn(s.folder)
		s.name = bundleName(g.name, pathFrom(top, s.folder), strings.TrimSuffix(listed.Options, path.Ext(listed.Options)))
		if listed.Options != "" {
			s.options = s.folder.Join(listed.Options)
		}
		switch {
		case !s.folder.IsFolder():
			absent = append(absent, missing(engine.Path{"spec", "bundles", i, "base"}, "path", s.folder))
		case listed.Options != "" && !s.options.IsFile():
			absent = append(absent, missing(engine.Path{"spec", "bundles", i, "options"}, "options file", s.options))
		default:
			found = append(found, s)
		}
	}
	return found, absent
}

func pathFrom(top, at source.Location) string {
	return strings.TrimPrefix(at.Path+"/", top.Path+"/")
}

// bundleFolders returns each folder with a fleet.yaml, and the top one if it has YAML that is in none of those.
func bundleFolders(top source.Location) (folders []source.Location) {
	hasLooseYAML := false
	var visit func(folder source.Location, inBundle bool)
	visit = func(folder source.Location, inBundle bool) {
		if _, ok := fleetYAMLIn(folder); ok {
			folders, inBundle = append(folders, folder), true
		}
		entries, _ := folder.ReadDir() // The walk over the user's paths reports a folder that cannot be read.
		for _, entry := range entries {
			switch extension := path.Ext(entry.Name()); {
			case entry.IsDir() && entry.Name() != ".git":
				visit(folder.Join(entry.Name()), inBundle)
			case !inBundle && (extension == ".yaml" || extension == ".yml"):
				hasLooseYAML = true
			}
		}
	}
	if visit(top, false); hasLooseYAML {
		return slices.Insert(folders, 0, top)
	}
	return folders
}

const maxNameLength = 53

var notAlphanumeric = regexp.MustCompile(`[^a-z0-9]+`)

// bundleName joins the parts into a valid release name. Where that loses something, a digest keeps it unique.
func bundleName(parts ...string) string {
	digest := func(text string, length int) string {
		return fmt.Sprintf("%x", md5.Sum([]byte(text)))[:length] //nolint:gosec // See the import.
	}
	name := strings.ReplaceAll(path.Join(parts...), "/", "-")
	if notAlphanumeric.MatchString(strings.ReplaceAll(name, "-", "")) {
		name += "-" + digest(name, 8)
	}
	name = strings.Trim(notAlphanumeric.ReplaceAllString(strings.ToLower(name), "-"), "-")
	if len(name) > maxNameLength {
		return strings.TrimSuffix(name[:maxNameLength-6], "-") + "-" + digest(name, 5)
	}
	return name
}

// bundleFiles lists what Fleet copies into a bundle, by its path from the
// folder: all but hidden files, and those that a .fleetignore names.
func bundleFiles(top source.Location) map[string]source.Location {
	files := map[string]source.Location{}
	var visit func(relative string, patterns []string)
	visit = func(relative string, patterns []string) {
		folder := top.Join(relative)
		patterns = slices.Concat(patterns, ignorePatterns(folder))
		entries, _ := folder.ReadDir() // As in bundleFolders.
		for _, entry := range entries {
			switch name := path.Join(relative, entry.Name()); {
			case strings.HasPrefix(entry.Name(), ".") || isIgnored(entry, patterns):
			case entry.IsDir():
				visit(name, patterns)
			default:
				files[name] = top.Join(name)
			}
		}
	}
	visit(".", nil)
	return files
}

func ignorePatterns(folder source.Location) (patterns []string) {
	text, _ := folder.Join(".fleetignore").ReadFile() // Most folders have none.
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" && !strings.HasPrefix(line, "#") {
			patterns = append(patterns, line)
		}
	}
	return patterns
}

// isIgnored compares base names only, as Fleet does.
func isIgnored(entry fs.DirEntry, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(pattern, entry.Name())
		return matched || entry.IsDir() && pattern == entry.Name()+"/*"
	})
}
