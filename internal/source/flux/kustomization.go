// Package flux follows Flux's Kustomizations as its controller does, and finds what its sources hold.
package flux

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/once"
	"github.com/statute/statute/internal/source"
)

// Kustomizations is the source.Follower of Flux's Kustomization. The zero value is ready for one run.
type Kustomizations struct {
	ignored  once.Map[fileOfArtifact, bool]
	expander expander
}

const kustomizationKind = "kustomize.toolkit.fluxcd.io/Kustomization"

// Kinds implements source.Follower.
func (*Kustomizations) Kinds() []string { return []string{kustomizationKind} }

// spec is the part of a Kustomization that says what is applied, and where.
type spec struct {
	SourceRef               reference
	Path                    string
	TargetNamespace         string
	NamePrefix, NameSuffix  *string
	Patches                 []types.Patch
	Images                  []types.Image
	Components              []string
	IgnoreMissingComponents bool
	BuildMetadata           []string
	CommonMetadata          struct{ Labels, Annotations map[string]string }
	PostBuild               *postBuild
}

type reference struct {
	Kind, Namespace, Name string
	Optional              bool
}

// kustomization is one that is being followed.
type kustomization struct {
	*Kustomizations
	spec
	object source.Document
	scope  source.Scope
}

// Follow implements source.Follower.
func (f *Kustomizations) Follow(ctx context.Context, scope source.Scope, object source.Document) source.Delivery {
	k := &kustomization{Kustomizations: f, object: object, scope: scope}
	_ = object.Decode(&k.spec, "spec") // A field of the wrong type is the schema's to report.
	outcome := source.Outcome{Path: k.Path}
	ref := source.ID{Kind: sourceGroup + k.SourceRef.Kind, Namespace: cmp.Or(k.SourceRef.Namespace, object.ID().Namespace), Name: k.SourceRef.Name}

	var out source.Output
	switch from, err := open(ctx, scope, object, ref, k.Path); {
	case strings.Contains(k.Path, "${"):
		outcome.State, out = source.StateUnrendered, k.unrendered("its path has a variable whose value is not known", false)
	case errors.Is(err, source.ErrNoPath):
		outcome.State, out = source.StateNoPath, k.unrendered("", false)
		outcome.Near = from.near()
	case errors.Is(err, ErrNoSource):
		outcome.State, out = source.StateElsewhere, k.unrendered("", true)
	case err != nil:
		outcome.State, out = source.StateElsewhere, k.unrendered(err.Error(), true)
		out.Unrendered[0].PublicURL = from.publicURL
	default:
		out = k.build(ctx, from)
		outcome.State = out.State()
	}
	out.Attempts = append(out.Attempts, source.Attempt{What: "Flux Kustomizations", Rendered: outcome.State == source.StateRendered})
	return source.Delivery{Outcome: outcome, Targets: []source.Target{{Cluster: Cluster(object), Output: out}}}
}

// Cluster names the one that a Kustomization or HelmRelease deploys to, or is "" for its own.
func Cluster(object source.Document) string {
	return cmp.Or(object.Text("spec", "kubeConfig", "secretRef", "name"), object.Text("spec", "kubeConfig", "configMapRef", "name"))
}

func (k *kustomization) name() string {
	id := k.object.ID()
	return engine.Ref{Kind: "Kustomization", Namespace: id.Namespace, Name: id.Name}.String()
}

func (k *kustomization) unrendered(cause string, remote bool) source.Output {
	fix := "give the value under variables, for an environment in statute.yaml"
	if remote {
		fix = "pass --fetch, or --source URL=FOLDER for a checkout"
	}
	return source.Output{Unrendered: []source.Unrendered{{
		At: k.object.At("spec", "path"), Name: k.name(), Cause: cause, Fix: fix, Namespace: k.TargetNamespace, Remote: remote,
	}}}
}

func (k *kustomization) build(ctx context.Context, from artifact) source.Output {
	files := from.files(&k.ignored)
	out := k.scope.Kustomize(ctx, source.Build{
		Folder: from.folder, Unrestricted: true, Overrides: overrides{k.object},
		Edit: func(written *types.Kustomization) { k.edit(written, from.folder, files) },
		Read: func(file source.Location) ([]byte, error) {
			content, err := files.read(file)
			if err == nil && file.Dir() == from.folder && source.IsKustomizationName(file.Path) {
				content = withoutUnknownFields(content)
			}
			return content, err
		},
	})
	if len(out.Failures) > 0 && from.includesOthers {
		used := out.Used
		out = k.unrendered(errIncludes.Error(), true)
		out.Used = used
	}
	out.Covered, out.Excluded = append(out.Covered, from.folder), files.excluded
	k.substitute(ctx, &out)
	for i := range out.Documents {
		out.Documents[i].Value = k.withCommonMetadata(out.Documents[i].Value)
	}
	return out
}

// withoutUnknownFields does as Flux, which reads the folder's own kustomization leniently and writes it back.
func withoutUnknownFields(content []byte) []byte {
	var k types.Kustomization
	if yaml.Unmarshal(content, &k) != nil {
		return content
	}
	if rewritten, err := json.Marshal(k); err == nil {
		return rewritten
	}
	return content
}

// edit follows the Generator of fluxcd/pkg/kustomize, which works only on disk.
func (k *kustomization) edit(written *types.Kustomization, folder source.Location, files *files) {
	if !files.hasKustomization(folder) {
		written.Resources = files.manifestsBelow(folder, ".")
	}
	written.Namespace = cmp.Or(k.TargetNamespace, written.Namespace)
	written.NamePrefix = *cmp.Or(k.NamePrefix, &written.NamePrefix)
	written.NameSuffix = *cmp.Or(k.NameSuffix, &written.NameSuffix)
	for _, patch := range k.Patches {
		written.Patches = append(written.Patches, types.Patch{Patch: patch.Patch, Target: patch.Target})
	}
	for _, component := range k.Components {
		if !k.IgnoreMissingComponents || folder.Join(component).IsFolder() {
			written.Components = append(written.Components, component)
		}
	}
	for _, image := range k.Images {
		i := slices.IndexFunc(written.Images, func(other types.Image) bool { return other.Name == image.Name })
		if i < 0 {
			written.Images = append(written.Images, image)
			continue
		}
		written.Images[i].NewName = cmp.Or(image.NewName, written.Images[i].NewName)
		if image.NewTag != "" || image.Digest != "" {
			written.Images[i].NewTag, written.Images[i].Digest = image.NewTag, image.Digest
		}
	}
	if len(k.BuildMetadata) > 0 {
		written.BuildMetadata = k.BuildMetadata
	}
}

func (f *files) hasKustomization(folder source.Location) bool {
	return slices.ContainsFunc(konfig.RecognizedKustomizationFileNames(), func(name string) bool {
		return folder.Join(name).IsFile() && !f.isIgnored(folder.Join(name))
	})
}

// manifestsBelow lists every YAML file and every kustomization below a folder, as Flux does where there is no kustomization.
func (f *files) manifestsBelow(top source.Location, below string) (entries []string) {
	children, _ := top.Join(below).ReadDir() // One that cannot be read is not in the artifact.
	for _, child := range children {
		entry := below + "/" + child.Name()
		isManifest := (path.Ext(entry) == ".yaml" || path.Ext(entry) == ".yml") && child.Type()&fs.ModeSymlink == 0
		switch at := top.Join(entry); {
		case child.Name() == ".git":
		case child.IsDir() && !f.hasKustomization(at):
			entries = append(entries, f.manifestsBelow(top, entry)...)
		case child.IsDir(), isManifest && !f.isIgnored(at):
			entries = append(entries, entry)
		case isManifest:
			f.excluded = append(f.excluded, at)
		}
	}
	return entries
}

func (k *kustomization) withCommonMetadata(object ast.Value) ast.Value {
	for key, value := range k.CommonMetadata.Labels {
		object = source.With(object, ast.String(value), "metadata", "labels", key)
	}
	for key, value := range k.CommonMetadata.Annotations {
		object = source.With(object, ast.String(value), "metadata", "annotations", key)
	}
	return object
}

// overrides locates in a Kustomization what it adds to the folder's.
type overrides struct{ object source.Document }

func (o overrides) Locate(field engine.Path) engine.Source {
	if len(field) == 0 || field[0] != "patches" && field[0] != "components" {
		field = engine.Path{"path"}
	}
	return o.object.At(slices.Concat(engine.Path{"spec"}, field)...)
}
