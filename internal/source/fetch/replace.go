package fetch

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// urlStart matches a scheme and a user, or the user and host of Git's short form for SSH.
var urlStart = regexp.MustCompile(`^(?:[a-zA-Z][a-zA-Z0-9+.-]*://(?:[^/]*@)?|[\w.-]+@([\w.-]+):)`)

// IsURL tells a mirror from a folder.
func IsURL(text string) bool { return urlStart.MatchString(text) }

// CheckReplacement says what is wrong with an entry of Options.Replacements.
func CheckReplacement(url, to string) error {
	if len(steps(url)) == 0 || to == "" {
		return errors.New("give a URL and a folder or a mirror, as in https://charts.example.com=../charts")
	}
	if !IsURL(to) && !isFolder(to) && !isFile(to) {
		return fmt.Errorf("%s does not exist", to)
	}
	return nil
}

// steps are a URL's host and the names in its path.
func steps(url string) []string {
	return strings.FieldsFunc(urlStart.ReplaceAllString(url, "$1/"), func(r rune) bool { return r == '/' })
}

func sameStep(a, b string) bool {
	return strings.EqualFold(strings.TrimSuffix(a, ".git"), strings.TrimSuffix(b, ".git"))
}

// replacement is what stands in the place of a URL.
type replacement struct {
	// to is a folder or a URL, and rest the part of the original's path that lies below it.
	to, rest string
}

// replace finds the longest URL among the replacements that this one starts with, whatever its scheme, user or case.
func (f *Fetcher) replace(url string) (found replacement, ok bool) {
	if f == nil {
		return found, false
	}
	own, longest, chosen := steps(url), 0, ""
	for from, to := range f.options.Replacements {
		prefix := steps(from)
		if len(prefix) > len(own) || !slices.EqualFunc(prefix, own[:len(prefix)], sameStep) {
			continue
		}
		if len(prefix) > longest || len(prefix) == longest && from < chosen {
			found, longest, chosen = replacement{to, strings.Join(own[len(prefix):], "/")}, len(prefix), from
		}
	}
	return found, longest > 0
}

// locate returns either the local path or the URL to use in the place of a URL.
func (f *Fetcher) locate(url string) (local, remote string, err error) {
	found, ok := f.replace(url)
	switch {
	case !ok:
		return "", url, nil
	case IsURL(found.to):
		return "", strings.TrimSuffix(strings.TrimSuffix(found.to, "/")+"/"+found.rest, "/"), nil
	case found.rest != "" && !filepath.IsLocal(found.rest):
		return "", "", fmt.Errorf("it leads out of %s", found.to)
	}
	local, err = filepath.Abs(filepath.Join(found.to, found.rest))
	return local, "", err
}

// folder returns a replacement's folder, which a checkout names without ".git".
func folder(local string) (string, error) {
	for _, name := range []string{strings.TrimSuffix(local, ".git"), local} {
		if isFolder(name) {
			return name, nil
		}
	}
	return "", fmt.Errorf("its replacement %s is not a folder", local)
}
