package helm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	"github.com/open-policy-agent/opa/v1/ast"
	"helm.sh/helm/v4/pkg/chart/common"
	"helm.sh/helm/v4/pkg/chart/common/util"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"
	helmengine "helm.sh/helm/v4/pkg/engine"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/once"
	"github.com/statute/statute/internal/source"
)

// Release says how to render a chart.
type Release struct {
	Name string
	// Namespace is "default" if empty. As in `helm template`, it is not written into objects that name none.
	Namespace string
	// At is where the release is declared. If it is empty, findings point into the chart's templates.
	At   engine.Source
	File source.Location
	// Title says which it is in a message, as in "HelmRelease shop/web".
	Title string
	// Values are merged in order, over the chart's own.
	Values       []Values
	Capabilities Capabilities
	// Incomplete, if set, says which values are not at hand, as an Origin's Inexact. Then a failure proves nothing.
	Incomplete string
	// MayHaveMore says that whoever installs it may give more values, so a failure for want of one proves nothing.
	MayHaveMore bool
	// Final says that a ${VAR} in the values is what Helm gets, and stands for nothing else.
	Final bool
	// NoDefaults leaves out the chart's own values.yaml.
	NoDefaults                      bool
	SkipCRDs, SkipHooks, SkipSchema bool
}

func (r Release) unknown() unknownText {
	if r.Final {
		return secretText
	}
	return variableText
}

// Output is what a release deploys.
type Output struct {
	Documents []source.Document
	// Unchecked says why the values were not checked against the chart's schema, if they were not.
	Unchecked *Error
}

// rendering is one release of a chart.
type rendering struct {
	chart   *Chart
	release Release
	// values are the release's layers, merged.
	values     map[string]any
	hasUnknown bool
	unchecked  *Error
	tracer     tracer
}

// attempt is one run of Helm's engine.
type attempt struct {
	*instance
	*printed
}

// printed is what the engine gave, and does not depend on where the chart is.
type printed struct {
	// files maps each template's name to its output.
	files    map[string]string
	objects  once.Map[string, []ast.Value]
	lookedUp bool
	// exceeded is the limit that stopped it, if any.
	exceeded error
}

// Render gives the objects of `helm template --include-crds --skip-tests`. Its error is an *Error.
func (c *Chart) Render(ctx context.Context, release Release) (*Output, error) {
	output, err := c.render(ctx, release)
	if err == nil {
		return output, nil
	}
	failure := Error{Reason: oneLine(err.Error()), Unrendered: ctx.Err() != nil}
	if known, ok := errors.AsType[*Error](err); ok {
		failure = *known
	}
	if failure.At.File == "" {
		failure.At = cmp.Or(release.At, c.root.place("Chart.yaml", 1))
	}
	return nil, &failure
}

func (c *Chart) render(ctx context.Context, release Release) (*Output, error) {
	if c.IsLibrary() {
		return nil, errors.New("a library chart cannot be installed")
	}
	if err := chartutil.ValidateReleaseName(release.Name); err != nil {
		return nil, &Error{Reason: fmt.Sprintf("release name %q: %s", release.Name, err), Unrendered: release.unknown().in(release.Name)}
	}
	release.Namespace = cmp.Or(release.Namespace, "default")
	release.Capabilities.KubeVersion = cmp.Or(release.Capabilities.KubeVersion, c.loader.kubeVersion)
	values, err := merge(release.Values)
	if err != nil {
		return nil, err
	}
	r := &rendering{chart: c, release: release, values: values, hasUnknown: release.unknown().in([]any{values, release.Name, release.Namespace})}
	done, err := r.run(ctx, values, !release.SkipSchema)
	for err != nil && r.assumeAPIs(done, err) {
		done, err = r.run(ctx, values, false)
	}
	if err != nil {
		return nil, r.explain(done, err)
	}
	documents, err := r.documents(ctx, done)
	return &Output{Documents: documents, Unchecked: r.unchecked}, err
}

// run returns no attempt if it fails before any template is run.
func (r *rendering) run(ctx context.Context, values map[string]any, checkSchema bool) (*attempt, error) {
	capabilities, err := r.release.Capabilities.forHelm()
	if err != nil {
		return nil, err
	}
	in := r.chart.root.instantiate()
	if r.release.NoDefaults {
		in.chart.Values = map[string]any{}
	}
	wanted, given := in.chart.Metadata.KubeVersion, r.release.Capabilities.KubeVersion
	if wanted != "" && given != "" && !chartutil.IsCompatibleRange(wanted, capabilities.KubeVersion.String()) {
		return nil, fmt.Errorf("the chart needs Kubernetes %s, and the cluster has %s", wanted, given)
	}
	if err := chartutil.ProcessDependencies(in.chart, values); err != nil {
		return nil, err
	}
	if err := in.checkPresent(); err != nil {
		return nil, err
	}
	options := common.ReleaseOptions{Name: r.release.Name, Namespace: r.release.Namespace, Revision: 1, IsInstall: true}
	top, err := util.ToRenderValuesWithSchemaValidation(in.chart, values, options, capabilities, true)
	if err != nil {
		return nil, err
	}
	if checkSchema {
		if err := r.checkSchemas(ctx, in, top["Values"].(common.Values), nil); err != nil {
			return nil, err
		}
	}
	asked, err := json.Marshal([]any{r.chart.digest, options, values, r.release.Capabilities, r.release.NoDefaults})
	if err != nil {
		return nil, err
	}
	done, err := r.chart.loader.runs.Get(sha256.Sum256(asked), func() (*printed, error) { return r.execute(ctx, in, top) })
	return &attempt{in, done}, err
}

func (r *rendering) execute(ctx context.Context, in *instance, top common.Values) (*printed, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxRenderTime, errTooSlow)
	defer cancel()
	done, spent := &printed{}, &budget{ctx: ctx}
	functions := spent.functions()
	maps.Copy(functions, newRepeatable(r.release, spent).functions())
	functions["lookup"] = func(_, _, _, _ string) map[string]any {
		done.lookedUp = true
		return map[string]any{}
	}
	var err error
	done.files, err = helmengine.Engine{CustomTemplateFuncs: functions}.RenderWithContext(ctx, in.chart, top)
	done.exceeded = spent.exceeded
	return done, err
}
