package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	urlPrefix = regexp.MustCompile(`^([a-z+]+://)?([^@/]*@)?(www\.|ssh\.)?`)
	urlPort   = regexp.MustCompile(`^([^/:]+):(\d+/)?`)
)

// CanonicalURL leaves out what does not tell repositories apart: scheme, user, port, case and .git.
func CanonicalURL(url string) string {
	url = urlPrefix.ReplaceAllString(strings.ToLower(strings.TrimSpace(url)), "")
	url = path.Clean(urlPort.ReplaceAllString(url, "$1/"))
	return strings.TrimSuffix(url, ".git")
}

// IsSideBranch says that a revision is not what a repository's default branch is usually called.
func IsSideBranch(revision string) bool {
	return !slices.Contains([]string{"", "HEAD", "main", "master"}, strings.TrimPrefix(revision, "refs/heads/"))
}

// ownerOf returns the first step of a URL's path, which on a forge or a registry is an account.
func ownerOf(url string) string {
	_, below, _ := strings.Cut(CanonicalURL(url), "/")
	owner, _, _ := strings.Cut(below, "/")
	return owner
}

// IsOfAnotherOwner says whether a URL is known to belong to none of the accounts that have the repository.
func (r *Repository) IsOfAnotherOwner(url string) bool {
	owner := ownerOf(url)
	return owner != "" && len(r.URLs) > 0 && !strings.Contains(url, "${") &&
		!slices.ContainsFunc(r.URLs, func(remote string) bool { return ownerOf(remote) == owner })
}

// Is says whether a URL is one of the repository's remotes.
func (r *Repository) Is(url string) bool {
	url = CanonicalURL(url)
	return slices.ContainsFunc(r.URLs, func(remote string) bool { return CanonicalURL(remote) == url })
}

// IsNamedLike says whether a URL ends as a remote does, as that of a fork or of an artifact that is built from it would.
func (r *Repository) IsNamedLike(url string) bool {
	name := path.Base(CanonicalURL(url))
	return slices.ContainsFunc(r.URLs, func(remote string) bool { return path.Base(CanonicalURL(remote)) == name })
}

// Top returns the top of the repository that a file is in. Without Git, that is the outermost folder that was given.
func (l Location) Top() Location {
	top := l.Repository.At(".")
	found := false
	for _, given := range l.Repository.given {
		if given.Holds(l) && (!found || given.Holds(top)) {
			top, found = given, true
		}
	}
	return top
}

// Below returns the location of a path that counts from this folder, and cannot lead above it.
func (l Location) Below(below string) Location { return l.Join("." + path.Clean("/"+below)) }

// RootOf guesses which folder above this file a path counts from, as in an artifact that holds
// part of a repository. It is one that has the path, or else one that has the path's first step.
func (l Location) RootOf(below string) (root Location, ok bool) {
	below = path.Clean("/" + below)[1:]
	if top := l.Top(); below == "" {
		return top, !l.Repository.loose || slices.Contains(l.Repository.given, top)
	}
	var roots []Location
	for at := l; at.Path != "." && path.Base(at.Path) != ".."; {
		at = at.Dir()
		roots = append(roots, at)
	}
	roots = append(roots, l.Top())
	first, _, _ := strings.Cut(below, "/")
	for _, wanted := range []string{below, first} {
		for _, root := range slices.Backward(roots) {
			if at := root.Join(wanted); at.IsFolder() || at.IsFile() {
				return root, true
			}
		}
	}
	return l.Top(), false
}
