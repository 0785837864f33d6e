package helmrelease

import (
	"context"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/helm"
	"github.com/statute/statute/internal/source/parse"
)

func (r *following) postRender(ctx context.Context, out source.Output) source.Output {
	var documents, untouched []source.Document
	for _, document := range out.Documents {
		if isInCRDsFolder(document) || r.spec.PostRenderStrategy == "nohooks" && helm.HookEvents(document.Value) != nil {
			untouched = append(untouched, document)
		} else {
			documents = append(documents, document)
		}
	}
	rendered := out.Documents
	out.Documents = nil
	for i, renderer := range r.spec.PostRenderers {
		if len(documents) == 0 {
			break
		}
		built := r.scope.Kustomize(ctx, source.Build{
			Documents: documents,
			Edit: func(k *types.Kustomization) {
				k.Patches, k.Images = renderer.Kustomize.Patches, renderer.Kustomize.Images
			},
			Overrides: source.Under(r.object.Locator, "spec", "postRenderers", i, "kustomize"),
		})
		documents, built.Documents = built.Documents, nil
		for j := range built.Failures {
			built.Failures[j].Name, built.Failures[j].Namespace = r.release.Title, r.release.Namespace
		}
		out.Add(built)
		if len(built.Failures) > 0 {
			out.Attempts[0].Rendered = false
			return out
		}
	}
	for i := range documents {
		// What a patch sets in a remote chart's object is the user's own.
		before := slices.IndexFunc(rendered, func(d source.Document) bool { return d.ID() == documents[i].ID() })
		if origin := &documents[i].Origin; origin.Remote && before >= 0 && len(r.spec.PostRenderers) > 0 {
			origin.Given = slices.Concat(origin.Given, changedFields(nil, rendered[before].Value, documents[i].Value))
		}
		documents[i].Value = withMetadata(documents[i].Value, "labels", r.spec.CommonMetadata.Labels)
		documents[i].Value = withMetadata(documents[i].Value, "annotations", r.spec.CommonMetadata.Annotations)
	}
	out.Documents = slices.Concat(untouched, documents)
	return out
}

func changedFields(path engine.Path, before, after ast.Value) (changed []engine.Path) {
	if before != nil && before.Compare(after) == 0 {
		return nil
	}
	oldList, wasList := before.(*ast.Array)
	if list, ok := after.(*ast.Array); ok && wasList && list.Len() == oldList.Len() {
		for i := range list.Len() {
			changed = append(changed, changedFields(append(slices.Clip(path), i), oldList.Elem(i).Value, list.Elem(i).Value)...)
		}
	}
	if object, ok := after.(ast.Object); ok && before != nil {
		object.Foreach(func(key, value *ast.Term) {
			name, _ := key.Value.(ast.String)
			changed = append(changed, changedFields(append(slices.Clip(path), string(name)), parse.Field(before, string(name)), value.Value)...)
		})
	}
	if changed == nil {
		return []engine.Path{path}
	}
	return changed
}

func isInCRDsFolder(document source.Document) bool {
	return document.Kind() == "apiextensions.k8s.io/CustomResourceDefinition" && !strings.Contains(document.At().Template, "templates/")
}

func withMetadata(object ast.Value, field string, entries map[string]string) ast.Value {
	for key, value := range entries {
		object = source.With(object, ast.String(value), "metadata", field, key)
	}
	return object
}
