package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Ignores reports whether a path is left out of a walk. As in .gitignore, a
// pattern with no slash before its end matches at any depth, and a folder takes
// everything below it.
func (c *Config) Ignores(path string) bool {
	if c.File == "" {
		return false
	}
	path = c.absolute(path)
	if path == c.absolute(c.File) || c.Baseline != "" && path == c.absolute(c.Baseline) {
		return true
	}
	if slices.ContainsFunc(slices.Concat(c.Policies, c.Inventory, c.Schemas), func(own string) bool { return path == c.absolute(own) }) {
		return true
	}
	below, err := filepath.Rel(filepath.Dir(c.absolute(c.File)), path)
	if err != nil || below == "." || !filepath.IsLocal(below) {
		return false
	}
	for _, pattern := range c.ignore {
		pattern = strings.TrimSuffix(pattern, "/")
		if !strings.Contains(pattern, "/") {
			pattern = "**/" + pattern
		}
		pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
		if doublestar.MatchUnvalidated(pattern+"{,/**}", filepath.ToSlash(below)) {
			return true
		}
	}
	return false
}

// absolute counts from where the file was loaded, so that the patterns fit a copy of the repository too.
func (c *Config) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.workdir, path)
}

// IgnoresLike is Ignores for a folder that is another version of original.
func (c *Config) IgnoresLike(folder, original string) func(path string) bool {
	return func(path string) bool {
		below, err := filepath.Rel(c.absolute(folder), c.absolute(path))
		return c.Ignores(path) || err == nil && filepath.IsLocal(below) && c.Ignores(filepath.Join(original, below))
	}
}
