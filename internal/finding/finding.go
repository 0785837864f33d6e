// Package finding recognises a violation from one run to the next, wherever its
// object has moved, however its lists are ordered and however it is worded.
package finding

import (
	"path/filepath"
	"regexp"
	"strings"

	"github.com/statute/statute/engine"
)

// Identity is what stays the same about a violation.
type Identity struct {
	Rule string
	// A violation has a Resource or else a File.
	Resource, File string
	Field, Key     string
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// Identify leaves out the words, the severity, every line and every position in a list.
func Identify(v engine.Violation) Identity {
	id := Identity{Rule: v.Rule, Field: listIndex.ReplaceAllString(v.Path, "[]"), Key: v.Key}
	if v.Resource != nil {
		id.Resource = resourceName(*v.Resource)
	} else if v.Source.File != "" {
		id.File = filepath.ToSlash(filepath.Clean(v.Source.File))
	}
	return id
}

// From returns the identity with its file counted from a folder, so that it is the same from any working directory.
func (id Identity) From(folder string) Identity {
	if id.File == "" || id.File == "-" || strings.Contains(id.File, ":/") && !filepath.IsAbs(id.File) {
		return id
	}
	file, fileErr := filepath.Abs(id.File)
	folder, folderErr := filepath.Abs(folder)
	if below, err := filepath.Rel(folder, file); fileErr == nil && folderErr == nil && err == nil {
		id.File = filepath.ToSlash(below)
	}
	return id
}

// resourceName is as in "HTTPRoute.gateway.networking.k8s.io shop/web", with no version.
func resourceName(ref engine.Ref) string {
	if group, _, found := strings.Cut(ref.APIVersion, "/"); found {
		ref.Kind += "." + group
	}
	return ref.String()
}
