package plan

import (
	"path"
	"slices"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// origins says which URLs stand for the repositories that the user gave.
type origins struct {
	given []*source.Repository
	// isNamed says whether any object has a URL that is a remote. In a fork or a tarball none has.
	isNamed func() bool

	mutex sync.Mutex
	// adopted maps a canonical URL that is no remote to the folder that it was found to stand for.
	adopted map[string]source.Location
}

func newOrigins(set *source.Set) *origins {
	o := &origins{adopted: map[string]source.Location{}}
	for _, file := range set.Files {
		if repository := file.Location.Repository; repository != nil && !slices.Contains(o.given, repository) {
			o.given = append(o.given, repository)
		}
	}
	o.isNamed = sync.OnceValue(func() bool { return slices.ContainsFunc(set.Files, namesOwnRepository) })
	return o
}

func namesOwnRepository(file *source.File) (found bool) {
	repository := file.Location.Repository
	if repository == nil || len(repository.URLs) == 0 {
		return false
	}
	for _, document := range file.Documents {
		ast.NewGenericVisitor(func(node any) bool {
			if object, ok := node.(ast.Object); ok {
				for _, key := range []string{"url", "repoURL", "repo"} {
					url := parse.Text(object, key)
					found = found || url != "" && repository.Is(url)
				}
			}
			return found
		}).Walk(document.Value)
	}
	return found
}

// isThirdParty is false in a fork, whose remotes do not say whose the repository is.
func (o *origins) isThirdParty(url string) bool {
	isOwn := func(repository *source.Repository) bool { return !repository.IsOfAnotherOwner(url) }
	return !slices.ContainsFunc(o.given, isOwn) && o.isNamed()
}

func (o *origins) count() int {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return len(o.adopted)
}

// rootOf returns the folder that a reference's URL stands for, if it is one that the user gave.
func (o *origins) rootOf(from source.Document, reference source.Reference) (source.Location, bool) {
	for _, repository := range o.given {
		if repository.Is(reference.URL) {
			return repository.At("."), true
		}
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	url := source.CanonicalURL(reference.URL)
	root, ok := o.adopted[url]
	if !ok && from.Value != nil && slices.Contains(o.given, from.File.Repository) {
		if root, ok = o.guess(from.File, reference); ok {
			o.adopted[url] = root
		}
	}
	return root, ok
}

// guess takes a URL for this repository if an object deploys its own folder through it.
// A fork also keeps the name, and without Git it is enough that the path is here.
func (o *origins) guess(file source.Location, reference source.Reference) (source.Location, bool) {
	root, isPlausible := file.RootOf(reference.Path)
	target, repository := root.Below(reference.Path), file.Repository
	if !isPlausible || o.isNamed() {
		return root, false
	}
	isHere := target != root && target.IsFolder()
	if len(repository.URLs) == 0 {
		return root, isHere || path.Base(root.Name()) == path.Base(source.CanonicalURL(reference.URL))
	}
	return root, isHere && target.Holds(file) || repository.IsNamedLike(reference.URL)
}
