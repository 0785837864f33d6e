package helmrelease

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/flux"
	"github.com/statute/statute/internal/source/helm"
)

type reference struct {
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
}

func (r reference) id(namespace string) source.ID {
	return source.ID{Kind: "source.toolkit.fluxcd.io/" + r.Kind, Namespace: cmp.Or(r.Namespace, namespace), Name: r.Name}
}

// chartSpec is the spec of a HelmChart, or of a HelmRelease's template for one.
type chartSpec struct {
	Chart                    string    `json:"chart"`
	Version                  string    `json:"version"`
	SourceRef                reference `json:"sourceRef"`
	ValuesFiles              []string  `json:"valuesFiles"`
	IgnoreMissingValuesFiles bool      `json:"ignoreMissingValuesFiles"`
}

var (
	errNoSource = &helm.Error{
		Reason: "the source of its chart is not in the input", Unrendered: true, Remote: true,
		Fix: "name the folder that holds the source too, or give it with --inventory",
	}
	errUnknownPath = &helm.Error{Reason: "the path of its chart holds a variable", Unrendered: true, Fix: "define the variable in statute.yaml"}
)

func (r *following) chart(ctx context.Context) (*helm.Chart, error) {
	if r.spec.ChartRef == nil {
		return r.fromSpec(ctx, r.spec.Chart.Spec, r.namespace)
	}
	id := r.spec.ChartRef.id(r.namespace)
	found, ok := r.scope.Get(id)
	if !ok {
		return nil, errNoSource
	}
	switch r.spec.ChartRef.Kind {
	case "OCIRepository":
		ref := func(key string) string { return found.Text("spec", "ref", key) }
		return r.charts.Remote(ctx, found.Text("spec", "url"), "", cmp.Or(ref("digest"), ref("semver"), ref("tag"), "latest"))
	case "HelmChart":
		var spec chartSpec
		_ = found.Decode(&spec, "spec") // A field of the wrong type is for the schema check to report.
		return r.fromSpec(ctx, spec, id.Namespace)
	}
	return r.fromTree(ctx, id, ".")
}

func (r *following) fromSpec(ctx context.Context, spec chartSpec, namespace string) (*helm.Chart, error) {
	id := spec.SourceRef.id(namespace)
	if spec.SourceRef.Kind == "HelmRepository" {
		repository, ok := r.scope.Get(id)
		if !ok {
			return nil, errNoSource
		}
		chart, err := r.charts.Remote(ctx, repository.Text("spec", "url"), spec.Chart, spec.Version)
		if err != nil {
			return nil, err
		}
		return chart, r.addValuesFiles(spec, func(name string) (helm.Values, error) { return chart.Values(ctx, name) })
	}
	chart, err := r.fromTree(ctx, id, spec.Chart)
	if err != nil {
		return nil, err
	}
	r.used = append(r.used, chart.Used()...)
	return chart, r.addValuesFiles(spec, func(name string) (helm.Values, error) {
		if strings.HasSuffix(spec.Chart, ".tgz") {
			return chart.Values(ctx, name)
		}
		// These count from the top of the source, not from the chart.
		file, _ := flux.Locate(ctx, r.scope, r.object, id, name)
		r.used = append(r.used, file)
		return helm.ReadValues(ctx, file)
	})
}

// fromTree loads a chart from a source of files, such as a GitRepository.
func (r *following) fromTree(ctx context.Context, id source.ID, path string) (*helm.Chart, error) {
	if strings.Contains(path, "${") && !r.release.Final {
		return nil, errUnknownPath
	}
	at, err := flux.Locate(ctx, r.scope, r.object, id, path)
	switch {
	case errors.Is(err, flux.ErrNoSource):
		return nil, errNoSource
	case err != nil && !errors.Is(err, source.ErrNoPath):
		return nil, err
	}
	r.outcome.Path = at.Path
	chart, err := r.charts.Local(ctx, at)
	if errors.Is(err, source.ErrNoPath) {
		r.outcome.State, r.outcome.Near = source.StateNoPath, at.Near()
	}
	return chart, err
}

// addValuesFiles adds the files that take the place of the chart's values.yaml.
func (r *following) addValuesFiles(spec chartSpec, read func(name string) (helm.Values, error)) error {
	for i, name := range spec.ValuesFiles {
		values, err := read(name)
		switch isMissing := errors.Is(err, source.ErrNoPath); {
		case isMissing && spec.IgnoreMissingValuesFiles:
			continue
		case isMissing:
			return &helm.Error{
				Reason: err.Error(), At: r.object.At("spec", "chart", "spec", "valuesFiles", i),
				Fix: "correct the path, which in a Git source counts from the top of the repository",
			}
		case err != nil:
			return err
		}
		r.release.Values, r.release.NoDefaults = append(r.release.Values, values), true
	}
	return nil
}
