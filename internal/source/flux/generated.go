package flux

import (
	"cmp"
	"context"
	"errors"
	"path"
	"strings"

	"github.com/statute/statute/internal/source"
)

type generatorSpec struct {
	Sources []struct {
		reference
		Alias string
	}
	Artifacts []struct {
		Name string
		Copy []copyOperation
	}
}

type copyOperation struct {
	From, To string
	Optional bool
}

// wildcards make a path a pattern.
const wildcards = "*?[{"

// origin splits From, which is @ALIAS/PATTERN.
func (c copyOperation) origin() (alias, pattern string) {
	alias, pattern, _ = strings.Cut(strings.TrimPrefix(c.From, "@"), "/")
	return alias, pattern
}

// sourceOf returns the id of the source with an alias, unless that is itself generated.
func (s generatorSpec) sourceOf(alias, namespace string) (source.ID, bool) {
	for _, from := range s.Sources {
		if from.Alias == alias && from.Kind != "ExternalArtifact" {
			return source.ID{Kind: from.Kind, Namespace: cmp.Or(from.Namespace, namespace), Name: from.Name}, true
		}
	}
	return source.ID{}, false
}

const generatorKind = "source.extensions.fluxcd.io/ArtifactGenerator"

// folders returns the folder that is copied and what it becomes, each with a slash at both ends.
func (c copyOperation) folders() (alias, from, to string, isFolder bool) {
	alias, from = c.origin()
	from, to = strings.TrimSuffix("/"+from, "**"), strings.TrimPrefix(c.To, "@artifact")
	isFolder = !strings.ContainsAny(from, wildcards) && (strings.HasSuffix(from, "/") || path.Ext(from) == "")
	if !strings.HasSuffix(from, "/") {
		// As with cp, the folder itself is copied, and not just its content.
		to = path.Join(to, path.Base(from))
	}
	return alias, asFolder(from), asFolder(to), isFolder
}

func asFolder(name string) string { return strings.TrimSuffix(path.Clean("/"+name), "/") + "/" }

var errNotCopied = errors.New("its artifact is not a plain copy of folders")

// openGenerated follows an ArtifactGenerator's copy of a folder back to its source.
func openGenerated(ctx context.Context, scope source.Scope, object source.Document, ref source.ID, below string) (artifact, error) {
	for _, generator := range scope.List(generatorKind) {
		var spec generatorSpec
		_ = generator.Decode(&spec, "spec") // A field of the wrong type is the schema's to report.
		for _, made := range spec.Artifacts {
			if made.Name != ref.Name || generator.ID().Namespace != ref.Namespace {
				continue
			}
			alias, from, err := copiedFrom(made.Copy, asFolder(below))
			if id, isKnown := spec.sourceOf(alias, ref.Namespace); isKnown && err == nil {
				return open(ctx, scope, object, id, from)
			}
			return artifact{}, cmp.Or(err, errNotCopied)
		}
	}
	return artifact{}, ErrNoSource
}

// copiedFrom returns the source and path that a folder of an artifact is a copy of.
func copiedFrom(operations []copyOperation, folder string) (alias, from string, err error) {
	err = source.ErrNoPath
	var shifts []string
	for _, operation := range operations {
		its, copied, to, isFolder := operation.folders()
		rest, holdsFolder := strings.CutPrefix(folder, to)
		shift := its + "/" + strings.TrimSuffix(copied, to)
		switch {
		// Files are added to the folder, or it is made of several copies.
		case !holdsFolder && strings.HasPrefix(to, folder), holdsFolder && (err == nil || !isFolder):
			return "", "", errNotCopied
		case !isFolder:
			continue
		case holdsFolder:
			alias, from, err = its, copied+rest, nil
		}
		// Relative paths between the copies hold only if all are moved alike.
		if shifts = append(shifts, shift); shift != shifts[0] {
			return "", "", errNotCopied
		}
	}
	return alias, from, err
}
