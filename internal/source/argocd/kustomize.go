package argocd

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/internal/source"
)

type kustomizeOptions struct {
	NamePrefix                string            `json:"namePrefix"`
	NameSuffix                string            `json:"nameSuffix"`
	Namespace                 string            `json:"namespace"`
	Images                    []string          `json:"images"`
	Replicas                  []replicas        `json:"replicas"`
	Patches                   []types.Patch     `json:"patches"`
	Components                []string          `json:"components"`
	IgnoreMissingComponents   bool              `json:"ignoreMissingComponents"`
	CommonLabels              map[string]string `json:"commonLabels"`
	ForceCommonLabels         bool              `json:"forceCommonLabels"`
	LabelWithoutSelector      bool              `json:"labelWithoutSelector"`
	LabelIncludeTemplates     bool              `json:"labelIncludeTemplates"`
	CommonAnnotations         map[string]string `json:"commonAnnotations"`
	ForceCommonAnnotations    bool              `json:"forceCommonAnnotations"`
	CommonAnnotationsEnvsubst bool              `json:"commonAnnotationsEnvsubst"`
}

type replicas struct {
	Name  string             `json:"name"`
	Count intstr.IntOrString `json:"count"`
}

func hasKustomization(folder source.Location) bool {
	return slices.ContainsFunc(konfig.RecognizedKustomizationFileNames(), func(name string) bool { return folder.Join(name).IsFile() })
}

// kustomize builds a folder after the `kustomize edit` commands that Argo CD runs.
func (a *application) kustomize(ctx context.Context, from *appSource, folder source.Location) source.Output {
	if !hasKustomization(folder) {
		return a.failed(from.At("kustomize"), folder.Name()+" has no kustomization.yaml", "add one, or remove `kustomize` from the source")
	}
	build := source.Build{Folder: folder}
	if !isSet(from.Kustomize) {
		return a.build(ctx, build)
	}
	var refused source.Output
	build.Overrides = source.Under(from.Locator, "kustomize")
	build.Edit = func(k *types.Kustomization) {
		from.Kustomize.editResources(k, folder, func(text string) string { return a.substitute(from, text) })
		refused = a.editMetadata(k, from)
	}
	output := a.build(ctx, build)
	if len(refused.Failures) > 0 {
		refused.Used = output.Used
		return refused
	}
	return output
}

// build lets a kustomization read files outside its folder, unless Argo CD's settings are at hand and
// forbid that. One that holds those settings is not bound by them, since its failure would take them away.
func (a *application) build(ctx context.Context, build source.Build) source.Output {
	restricted := a.scope.Kustomize(ctx, build)
	if len(restricted.Failures) == 0 {
		return restricted
	}
	build.Unrestricted = true
	output := a.scope.Kustomize(ctx, build)
	id := source.ID{Kind: "/ConfigMap", Namespace: a.ID().Namespace, Name: "argocd-cm"}
	settings, found := a.scope.Get(id)
	isSettings := func(document source.Document) bool { return document.ID().Name == id.Name }
	if !found || strings.Contains(settings.Text("data", "kustomize.buildOptions"), "LoadRestrictionsNone") || slices.ContainsFunc(output.Documents, isSettings) {
		return output
	}
	restricted.Used = output.Used
	return restricted
}

func (o kustomizeOptions) editResources(k *types.Kustomization, folder source.Location, substitute func(string) string) {
	k.NamePrefix = cmp.Or(o.NamePrefix, k.NamePrefix)
	k.NameSuffix = cmp.Or(o.NameSuffix, k.NameSuffix)
	k.Namespace = cmp.Or(o.Namespace, k.Namespace)
	k.Patches = append(k.Patches, o.Patches...)
	for _, image := range o.Images {
		k.Images = withImage(k.Images, substitute(image))
	}
	for _, wanted := range o.Replicas {
		k.Replicas = slices.DeleteFunc(k.Replicas, func(other types.Replica) bool { return other.Name == wanted.Name })
		k.Replicas = append(k.Replicas, types.Replica{Name: wanted.Name, Count: int64(wanted.Count.IntValue())})
	}
	for _, component := range o.Components {
		if !slices.Contains(k.Components, component) && (!o.IgnoreMissingComponents || folder.Join(component).IsFolder()) {
			k.Components = append(k.Components, component)
		}
	}
}

// [NAME=]IMAGE[:TAG][@DIGEST]
var imageArgument = regexp.MustCompile(`^(?:([^=]*)=)?(.*?)(?::([\w.-]*|\*))?(?:@(.*))?$`)

// withImage is `kustomize edit set image`, in which a star keeps what the kustomization has.
func withImage(images []types.Image, argument string) []types.Image {
	parts := imageArgument.FindStringSubmatch(strings.TrimSpace(argument))
	if parts == nil {
		return images
	}
	image := types.Image{Name: parts[1], NewName: parts[2], NewTag: parts[3], Digest: parts[4]}
	if image.Name == "" {
		image.Name, image.NewName = image.NewName, ""
	}
	var old types.Image
	if i := slices.IndexFunc(images, func(other types.Image) bool { return other.Name == image.Name }); i >= 0 {
		old = images[i]
		images = slices.Delete(images, i, i+1)
	}
	for field, kept := range map[*string]string{&image.NewName: old.NewName, &image.NewTag: old.NewTag, &image.Digest: old.Digest} {
		if *field == "*" {
			*field = kept
		}
	}
	return slices.SortedStableFunc(slices.Values(append(images, image)), func(a, b types.Image) int { return cmp.Compare(a.Name, b.Name) })
}

// editMetadata is `kustomize edit add label` and `annotation`, which refuse a key that is there unless they are forced.
func (a *application) editMetadata(k *types.Kustomization, from *appSource) (refused source.Output) {
	o := from.Kustomize
	add := func(into *map[string]string, pairs map[string]string, field string, force, substitute bool) {
		for _, key := range slices.Sorted(maps.Keys(pairs)) {
			if _, taken := (*into)[key]; taken && !force {
				refused = a.failed(from.At("kustomize", field, key), fmt.Sprintf("%s is already in the kustomization's %s", key, field),
					"remove one of them, or set forceC"+field[1:])
			}
			if *into == nil {
				*into = map[string]string{}
			}
			if (*into)[key] = pairs[key]; substitute {
				(*into)[key] = a.substitute(from, pairs[key])
			}
		}
	}
	labels := &k.CommonLabels //nolint:staticcheck // Argo CD still writes this field.
	if o.LabelWithoutSelector && len(o.CommonLabels) > 0 {
		k.Labels = append(k.Labels, types.Label{IncludeTemplates: o.LabelIncludeTemplates})
		labels = &k.Labels[len(k.Labels)-1].Pairs
	}
	add(labels, o.CommonLabels, "commonLabels", o.ForceCommonLabels, true)
	add(&k.CommonAnnotations, o.CommonAnnotations, "commonAnnotations", o.ForceCommonAnnotations, o.CommonAnnotationsEnvsubst)
	return refused
}
