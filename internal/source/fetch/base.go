package fetch

import (
	"cmp"
	"net/url"
	"path"
	"slices"
	"strings"
)

// ParseBase reads a kustomization's remote base, such as
// https://example.com/team/repo//deploy?ref=v1, as kustomize does.
func ParseBase(resource string) (repository string, ref Ref, dir string, ok bool) {
	address, query, _ := strings.Cut(strings.TrimPrefix(resource, "git::"), "?")
	if strings.HasPrefix(strings.ToLower(address), "github.com/") {
		address = "https://" + address
	}
	start := urlStart.FindString(address)
	if start == "" {
		return "", Ref{}, "", false
	}
	parameters, _ := url.ParseQuery(query) // What does not parse names no revision.
	ref = Ref{Name: cmp.Or(parameters.Get("ref"), parameters.Get("version"))}

	names := strings.Split(address[len(start):], "/")
	// With nothing to mark its end, a repository is a host, an owner and a name.
	end := 3
	if strings.HasSuffix(start, ":") {
		end = 2
	}
	if i := slices.Index(names, "_git"); i > 0 {
		end = i + 2
	} else if i := slices.Index(names, ""); i > 0 && i < len(names)-1 {
		end = i
	} else if i := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, ".git") }); i >= 0 {
		end = i + 1
	}
	if end > len(names) {
		return "", Ref{}, "", false
	}
	dir = path.Join(append([]string{"."}, names[end:]...)...)
	return start + strings.Join(names[:end], "/"), ref, dir, dir != ".." && !strings.HasPrefix(dir, "../")
}
