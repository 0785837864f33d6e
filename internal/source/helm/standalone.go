package helm

import (
	"context"
	"errors"
	"strings"

	"github.com/statute/statute/internal/source"
)

// Marks implements source.Standalone.
func (*Charts) Marks(name string) bool { return name == "Chart.yaml" }

// Deploy renders a chart that nothing deploys, with its own values and under its own name.
func (c *Charts) Deploy(ctx context.Context, scope source.Scope, marker source.Location) source.Delivery {
	folder := marker.Dir()
	release := Release{Namespace: scope.Settings().Namespace, File: marker, Title: "chart " + folder.Name(), Final: true, MayHaveMore: true}
	var out source.Output
	chart, err := c.Local(ctx, folder)
	switch failure, _ := errors.AsType[*Error](err); {
	case failure != nil:
		own := *failure
		if own.At.File == "" {
			own.At = marker.Line(1)
		}
		// A pipeline may fill in Chart.yaml before it packages the chart.
		own.Unrendered = own.Unrendered || own.At == marker.Line(1)
		out = release.Failed(&own)
	case chart.IsLibrary():
		out.Used = chart.Used()
	default:
		release.Name = releaseName(chart.Name())
		out = chart.Deploy(ctx, scope, release)
	}
	// The target has no namespace, so that policies know that it is only assumed.
	return source.Delivery{Outcome: source.Outcome{State: out.State(), Path: folder.Path}, Targets: []source.Target{{Output: out}}}
}

const maxReleaseName = 53

// releaseName makes a chart's name fit for a release.
func releaseName(chart string) string {
	name := strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(chart))
	return strings.Trim(name[:min(len(name), maxReleaseName)], "-.")
}
