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
}

type sourceSpec struct {
	URL     string
	Ref     struct{ Branch, Tag, SemVer, Name, Commit, Digest string }
	Ignore  string
	Include []struct{}
}

func (s *sourceSpec) revision() string {
	if s.Ref.SemVer != "" && s.Ref.Commit+s.Ref.Digest+s.Ref.Name == "" {
		return "semver:" + s.Ref.SemVer
	}
	return cmp.Or(s.Ref.Commit, s.Ref.Digest, s.Ref.Name, s.Ref.Tag, s.Ref.Branch)
}

// Locate finds a path in a GitRepository, OCIRepository, Bucket or ExternalArtifact
// that an object refers to. Its errors are ErrNoSource and those of Scope.Locate.
func Locate(ctx context.Context, scope source.Scope, object source.Document, ref source.ID, below string) (source.Location, error) {
	found, err := open(ctx, scope, object, ref, below)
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
	case found.root.Repository == home.Repository && spec.Ref.Tag+spec.Ref.SemVer+spec.Ref.Commit != "" && ref.Kind == sourceGroup+"GitRepository":
		return found, errors.New("its source is another revision of this repository")
	}
	return found, source.ErrNoPath
}

type generatorSpec struct {
	Sources []struct {
		reference
		Alias string
	}
	Artifacts []struct {
		Name string
		Copy []struct{ From, To string }
	}
}

// openGenerated follows an ArtifactGenerator's copy of a folder back to its source.
func openGenerated(ctx context.Context, scope source.Scope, object source.Document, ref source.ID, below string) (artifact, error) {
	err := ErrNoSource
	for _, generator := range scope.List("source.extensions.fluxcd.io/ArtifactGenerator") {
		var spec generatorSpec
		_ = generator.Decode(&spec, "spec") // A field of the wrong type is the schema's to report.
		for _, made := range spec.Artifacts {
			if made.Name != ref.Name || generator.ID().Namespace != ref.Namespace {
				continue
			}
			err = errors.New("its artifact is not a plain copy of folders")
			for _, operation := range made.Copy {
				alias, from, _ := strings.Cut(strings.TrimPrefix(operation.From, "@"), "/")
				from, isFolder := strings.CutSuffix("/"+from, "/**")
				to := path.Clean(strings.TrimPrefix(operation.To, "@artifact") + "/")
				rest, isBelow := strings.CutPrefix(path.Clean("/"+below)+"/", strings.TrimSuffix(to, "/")+"/")
				// Relative paths between the copies hold only if each keeps its name.
				if !isFolder || !isBelow || !strings.HasSuffix(from, strings.TrimSuffix(to, "/")) {
					continue
				}
				for _, s := range spec.Sources {
					if s.Alias == alias && s.Kind != "ExternalArtifact" {
						id := source.ID{Kind: s.Kind, Namespace: cmp.Or(s.Namespace, ref.Namespace), Name: s.Name}
						return open(ctx, scope, object, id, path.Join(from, rest))
					}
				}
			}
		}
	}
	return artifact{}, err
}
