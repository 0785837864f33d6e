package flux

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"

	"github.com/statute/statute/internal/source"
)

const sourceGroup = "source.toolkit.fluxcd.io/"

// ErrNoSource says that a source object is not in the input, which the flux pack reports.
var ErrNoSource = errors.New("its source is not in the input")

var errIncludes = errors.New("its GitRepository includes other repositories")

// artifact is a path in what a source holds.
type artifact struct {
	root, folder source.Location
	// ignore is the source's spec.ignore.
	ignore         string
	includesOthers bool
	// publicURL is that of a source which needs no login.
	publicURL string
}

// near returns a path that the missing one may be a slip for, or "".
func (a artifact) near() string {
	if a.folder.Repository == nil || a.folder.Near() == "" {
		return ""
	}
	return "./" + strings.TrimPrefix(a.folder.Near(), a.root.Path+"/")
}

type sourceSpec struct {
	URL       string
	Ref       struct{ Branch, Tag, SemVer, Name, Commit, Digest string }
	Ignore    string
	Include   []struct{}
	SecretRef *struct{}
	Provider  string
}

func (s *sourceSpec) revision() string {
	if s.Ref.SemVer != "" && s.Ref.Commit+s.Ref.Digest+s.Ref.Name == "" {
		return "semver:" + s.Ref.SemVer
	}
	return cmp.Or(s.Ref.Commit, s.Ref.Digest, s.Ref.Name, s.Ref.Tag, s.Ref.Branch)
}

// isOtherRevision says whether the source may have a path that the files at hand lack. A branch is taken
// to be theirs, unless it is neither the usual one nor that of the bootstrap, and the path is foreign to them.
func (s *sourceSpec) isOtherRevision(missing source.Location, bootstrap source.Document) bool {
	isOtherBranch := source.IsSideBranch(s.Ref.Branch) && s.Ref.Branch != bootstrap.Text("spec", "ref", "branch")
	return s.Ref.Tag+s.Ref.SemVer+s.Ref.Commit != "" || isOtherBranch && missing.IsForeign()
}

// Locate finds a path in a GitRepository, OCIRepository, Bucket or ExternalArtifact
// that an object refers to. Its errors are ErrNoSource and those of Scope.Locate.
func Locate(ctx context.Context, scope source.Scope, object source.Document, ref source.ID, below string) (source.Location, error) {
	found, err := open(ctx, scope, object, ref, below)
	if errors.Is(err, source.ErrNoPath) && found.folder.Repository == nil {
		return object.File.Repository.At(below), err
	}
	return found.folder, err
}

// bootstrap is the source that `flux bootstrap` and the Flux Operator create.
func bootstrap(kind string) source.ID {
	return source.ID{Kind: kind, Namespace: "flux-system", Name: "flux-system"}
}

func open(ctx context.Context, scope source.Scope, object source.Document, ref source.ID, below string) (artifact, error) {
	if !strings.Contains(ref.Kind, "/") {
		ref.Kind = sourceGroup + ref.Kind
	}
	below = path.Clean("/" + below)[1:]
	if ref.Kind == sourceGroup+"ExternalArtifact" {
		return openGenerated(ctx, scope, object, ref, below)
	}
	document, exists := scope.Get(ref)
	var spec sourceSpec
	if exists {
		_ = document.Decode(&spec, "spec") // A field of the wrong type is the schema's to report.
	}
	found := artifact{ignore: spec.Ignore, includesOthers: len(spec.Include) > 0}
	if spec.SecretRef == nil && cmp.Or(spec.Provider, "generic") == "generic" {
		found.publicURL = spec.URL
	}
	// Sources are declared by the user, even for an object that came from another repository.
	home := cmp.Or(document.File, object.File)
	if home.Repository == nil {
		return found, source.ErrElsewhere
	}
	own, hasBootstrap := scope.Get(bootstrap(sourceGroup + "GitRepository"))
	isBootstrap := ref.Name == "flux-system" && cmp.Or(ref.Namespace, "flux-system") == "flux-system" ||
		exists && hasBootstrap && source.CanonicalURL(own.Text("spec", "url")) == source.CanonicalURL(spec.URL)
	root, isPlausible := home.RootOf(below)
	isHere := isPlausible && below != "" && root.Below(below).IsFolder()

	var err error
	switch {
	case exists && home.Repository.Is(spec.URL) && ref.Kind == sourceGroup+"GitRepository":
		found.root = home.Repository.At(".")
	case isBootstrap && isPlausible,
		isHere && (!exists || strings.Contains(spec.URL, "${")),
		isPlausible && below != "" && ref.Kind != sourceGroup+"GitRepository" && home.Repository.IsNamedLike(spec.URL):
		found.root = root
	case !exists:
		return found, ErrNoSource
	case spec.URL == "":
		return found, source.ErrElsewhere
	default:
		if hasBootstrap {
			// This repository is known, so no other is guessed to be it.
			object = source.Document{File: object.File}
		}
		found.folder, err = scope.Locate(ctx, object, source.Reference{URL: spec.URL, Revision: spec.revision(), Path: below})
		if err != nil && !errors.Is(err, source.ErrNoPath) {
			return found, err
		}
		found.root = source.Location{Repository: found.folder.Repository, Path: path.Clean(strings.TrimSuffix(found.folder.Path, below))}
	}

	switch found.folder = found.root.Below(below); {
	case found.folder.IsFolder() || found.folder.IsFile():
		return found, nil
	case found.includesOthers:
		return found, errIncludes
	case found.root.Repository == home.Repository && ref.Kind == sourceGroup+"GitRepository" && spec.isOtherRevision(found.folder, own):
		return found, errors.New("its source is another revision of this repository")
	}
	return found, source.ErrNoPath
}
