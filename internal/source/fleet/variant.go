package fleet

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

const (
	chartFile         = "Chart.yaml"
	kustomizationFile = "kustomization.yaml"
	// baseVariant is the name of the options that no customization changes.
	baseVariant = "none"
)

// variant is a bundle under one set of customizations.
type variant struct {
	options
	bundle                 *bundle
	layers                 []*layer
	values, templateValues valueLayers
	fact                   Variant
	// rendered holds its outputs by what else they depend on.
	rendered map[string]source.Output
}

func newVariant(b *bundle, layers []*layer) *variant {
	v := &variant{bundle: b, layers: layers, rendered: map[string]source.Output{}}
	var names []string
	for _, l := range layers {
		v.options, v.values = v.merged(l.options), append(v.values, l.values...)
		v.templateValues = append(v.templateValues, b.valuesAt(below(l.path, "helm", "templateValues"), asDict(l.Helm.TemplateValues)))
		names = append(names, l.Name)
	}
	// A customization may set another service account, but no other namespace.
	v.Namespace = cmp.Or(b.imposed.Namespace, v.Namespace)
	if b.imposed.ServiceAccount != "" && !slices.ContainsFunc(layers[1:], func(l *layer) bool { return l.ServiceAccount != "" }) {
		v.ServiceAccount = b.imposed.ServiceAccount
	}
	hash := hashOf(v.values.merged(), v.templateValues.merged())
	v.fact.Options = Shown{
		Name:      cmp.Or(strings.Join(names[1:], "+"), baseVariant),
		Namespace: v.Namespace, DefaultNamespace: v.DefaultNamespace, ServiceAccount: v.ServiceAccount,
		Chart: v.Helm.address(), Version: v.Helm.Version, ReleaseName: v.Helm.ReleaseName,
		KustomizeDir: v.Kustomize.Dir, Overlays: v.YAML.Overlays, ValuesHash: hash[:min(len(hash), 12)],
	}
	if b.imposed.Namespace == "" && v.Namespace != "" {
		v.fact.NamespacePath = v.pathOf(func(o options) string { return o.Namespace }, "namespace")
	}
	return v
}

// pathOf returns where the option that a variant ends up with is written.
func (v *variant) pathOf(option func(options) string, steps ...any) engine.Path {
	for _, l := range slices.Backward(v.layers) {
		if option(l.options) != "" {
			return below(l.path, steps...)
		}
	}
	return below(v.layers[0].path, steps...)
}

// namespace is the release's, which objects get if they name none.
func (v *variant) namespace() string { return cmp.Or(v.Namespace, v.DefaultNamespace, "default") }

// renderFor returns what a cluster gets. Clusters that end up with the same values share one rendering.
func (v *variant) renderFor(ctx context.Context, r renderer, c *cluster) source.Output {
	p := &preprocessor{variant: v, cluster: c}
	values := p.preprocess(ctx)
	v.bundle.plan.TemplateFaults = append(v.bundle.plan.TemplateFaults, p.faults...)

	key := hashOf(values)
	if len(v.Helm.ValuesFrom) > 0 {
		key += c.environment
	}
	out, ok := v.rendered[key]
	if values == nil {
		out = source.Output{Failures: []source.Failure{{Reported: true}}}
	} else if !ok {
		out = v.render(ctx, r, c, values)
		v.rendered[key] = out
	}
	out.Failures = slices.Clone(out.Failures)
	for i := range out.Failures {
		failure := &out.Failures[i]
		failure.Name, failure.Namespace = v.bundle.name, cmp.Or(v.Namespace, v.DefaultNamespace)
		failure.At = cmp.Or(failure.At, v.bundle.at(nil))
	}
	if v.fact.State != source.StateFailed {
		v.fact.State = out.State()
	}
	return out
}

func (v *variant) render(ctx context.Context, r renderer, c *cluster, values map[string]any) source.Output {
	if failure := v.obstacle(); failure != nil {
		return source.Output{Failures: []source.Failure{*failure}}
	}
	var out source.Output
	switch {
	case v.isChart():
		out = v.chart(ctx, r, c, values)
		if v.isKustomized() && out.State() == source.StateRendered {
			// Helm installs crds/ by itself, and gives a post-renderer only the rest.
			rest := slices.DeleteFunc(slices.Clone(out.Documents), isFromCRDsFolder)
			out.Documents = slices.DeleteFunc(out.Documents, func(d source.Document) bool { return !isFromCRDsFolder(d) })
			out.Add(v.kustomize(ctx, r.scope, rest))
		}
	case v.isKustomized():
		out = v.kustomize(ctx, r.scope, nil)
	default:
		out = v.raw(ctx)
	}
	out.Documents = slices.DeleteFunc(slices.Clone(out.Documents), func(d source.Document) bool {
		return d.Text("apiVersion") == "" && d.Text("kind") == ""
	})
	for i := range out.Documents {
		v.finish(&out.Documents[i], c)
	}
	return out
}

// obstacle notes the options that name nothing, and returns what keeps the variant from being rendered.
func (v *variant) obstacle() (failure *source.Failure) {
	b := v.bundle
	for _, l := range v.layers {
		failure = cmp.Or(failure, l.broken)
		for i, overlay := range l.YAML.Overlays {
			if at := below(l.path, "yaml", "overlays", i); v.isChart() || v.isKustomized() {
				b.plan.Unused = append(b.plan.Unused, Unused{Path: at, Option: "overlays"})
			} else if folder := b.folder.Join(overlaysFolder + overlay); !folder.IsFolder() {
				b.plan.Missing = append(b.plan.Missing, missing(at, "overlay", folder))
			}
		}
	}
	if v.Helm.Chart != "" && !v.isChart() && !b.isHelmOp() {
		at := v.pathOf(func(o options) string { return o.Helm.Chart }, "helm", "chart")
		failure = cmp.Or(failure, b.lacks(missing(at, "chart", b.folder.Join(v.Helm.Chart).Join(chartFile))))
	}
	if path.Clean(v.Kustomize.Dir) != "." && !v.isKustomized() {
		at := v.pathOf(func(o options) string { return o.Kustomize.Dir }, "kustomize", "dir")
		failure = cmp.Or(failure, b.lacks(missing(at, "kustomization", b.folder.Join(v.Kustomize.Dir).Join(kustomizationFile))))
	}
	return cmp.Or(b.failure, failure)
}

// lacks leaves it to the policies to report what is missing, and returns the failure that follows from it.
func (b *bundle) lacks(m Missing) *source.Failure {
	b.plan.Missing = append(b.plan.Missing, m)
	return &source.Failure{At: b.at(m.Path), Reported: true}
}

func (b *bundle) has(folder, name string) bool {
	_, ok := b.files[strings.TrimPrefix(path.Join(folder, name), "/")]
	return ok
}

func (v *variant) isChart() bool {
	return v.Helm.isRemote() || v.bundle.has(v.Helm.Chart, chartFile)
}

func (v *variant) isKustomized() bool { return v.bundle.has(v.Kustomize.Dir, kustomizationFile) }

// kustomize runs on the bundle's own files only, since no others reach the cluster.
func (v *variant) kustomize(ctx context.Context, scope source.Scope, chartOutput []source.Document) source.Output {
	b := v.bundle
	return scope.Kustomize(ctx, source.Build{
		Folder: b.folder.Join(v.Kustomize.Dir), Documents: chartOutput,
		Read: func(file source.Location) ([]byte, error) {
			relative := strings.TrimPrefix(file.Path, b.folder.Path+"/")
			if file.Repository == b.folder.Repository && b.files[relative] != file {
				return nil, fs.ErrNotExist
			}
			return file.ReadFile()
		},
	})
}

func isFromCRDsFolder(document source.Document) bool {
	at := document.At()
	return document.Text("kind") == "CustomResourceDefinition" && !strings.Contains("/"+at.Template, "/templates/") &&
		strings.Contains("/"+at.File+"/"+at.Template, "/crds/")
}

// finish does to an object what Fleet's agent does last.
func (v *variant) finish(document *source.Document, c *cluster) {
	// Only a chart's values are templated, and only for a cluster that is known.
	document.Origin.Final = c.isKnown() || !v.isChart()
	if v.Namespace == "" || isFromCRDsFolder(*document) {
		return
	}
	document.Value = source.With(document.Value, ast.String(v.Namespace), "metadata", "namespace")
	if v.fact.Forced == nil {
		v.fact.Forced = map[string]string{}
	}
	if _, ok := v.fact.Forced[document.Kind()]; !ok {
		v.fact.Forced[document.Kind()] = document.Text("metadata", "name")
	}
}

// createdNamespace returns the release's Namespace if Fleet labels it, since selectors may depend on that.
func (v *variant) createdNamespace() []source.Document {
	labels := v.layers[0].NamespaceLabels
	if len(labels) == 0 {
		return nil
	}
	namespace := corev1.Namespace{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Namespace"},
		ObjectMeta: metav1.ObjectMeta{Name: v.namespace(), Labels: labels},
	}
	at := source.Fixed(v.bundle.at(below(v.layers[0].path, "namespaceLabels")))
	return []source.Document{{
		Document: engine.Document{Value: ast.MustInterfaceToValue(namespace), Locator: at, Inventory: true},
		Origin:   source.Origin{Inexact: "the Namespace may have more labels than Fleet gives it; use --cluster"},
		File:     v.bundle.options,
	}}
}
