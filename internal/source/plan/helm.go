package plan

import (
	"cmp"
	"context"

	"github.com/statute/statute/internal/source"
)

// unrenderedHelm accounts for releases and charts without rendering them.
type unrenderedHelm struct{}

func (unrenderedHelm) Kinds() []string { return []string{"helm.toolkit.fluxcd.io/HelmRelease"} }

func (unrenderedHelm) Follow(_ context.Context, _ source.Scope, release source.Document) source.Delivery {
	id := release.ID()
	return source.Delivery{Outcome: source.Outcome{State: source.StateUnrendered}, Targets: []source.Target{{Output: source.Output{
		Attempts: []source.Attempt{{What: "Helm releases"}},
		Unrendered: []source.Unrendered{{
			At: release.At(), Name: "HelmRelease " + id.Name, Cause: "Helm was not run", Remote: true,
			Fix: "helm template CHART | statute eval -", Namespace: cmp.Or(release.Text("spec", "targetNamespace"), id.Namespace),
		}},
	}}}}
}

func (unrenderedHelm) Marks(name string) bool { return name == "Chart.yaml" }

func (unrenderedHelm) Deploy(_ context.Context, _ source.Scope, marker source.Location) source.Delivery {
	chart := marker.Dir()
	return source.Delivery{Targets: []source.Target{{Output: source.Output{
		Used: []source.Location{chart},
		Unrendered: []source.Unrendered{{
			At: marker.Line(1), Name: "chart " + chart.Name(), Cause: "the templates of a chart are not read",
			Fix: "helm template " + source.ShellWord(chart.Name()) + " | statute eval -",
		}},
	}}}}
}
