package argocd

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/helm"
)

type helmOptions struct {
	ReleaseName             string          `json:"releaseName"`
	Namespace               string          `json:"namespace"`
	ValueFiles              []string        `json:"valueFiles"`
	IgnoreMissingValueFiles bool            `json:"ignoreMissingValueFiles"`
	Values                  string          `json:"values"`
	ValuesObject            map[string]any  `json:"valuesObject"`
	Parameters              []helmParameter `json:"parameters"`
	FileParameters          []fileParameter `json:"fileParameters"`
	SkipCRDs                bool            `json:"skipCrds"`
	SkipSchemaValidation    bool            `json:"skipSchemaValidation"`
	KubeVersion             string          `json:"kubeVersion"`
	APIVersions             []string        `json:"apiVersions"`
}

type helmParameter struct {
	Name        string `json:"name"`
	Value       string `json:"value"`
	ForceString bool   `json:"forceString"`
}

type fileParameter struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

// chartRun is one `helm template`, while its values are gathered.
type chartRun struct {
	app  *application
	from *appSource
	// folder is zero for a chart from a Helm repository.
	folder source.Location
	// chart is nil if it could not be had. The files of values are still checked.
	chart   *helm.Chart
	release helm.Release
	output  source.Output
}

func (a *application) localChart(ctx context.Context, from *appSource, folder source.Location) source.Output {
	chart, err := a.Charts.Local(ctx, folder)
	run := &chartRun{app: a, from: from, folder: folder, chart: chart, output: source.Output{Used: []source.Location{folder}}}
	return run.deploy(ctx, "path", err)
}

func (a *application) remoteChart(ctx context.Context, from *appSource) source.Output {
	repository := from.RepoURL
	if !strings.Contains(repository, "://") {
		repository = "oci://" + repository
	}
	chart, err := a.Charts.Remote(ctx, repository, from.Chart, from.TargetRevision)
	return (&chartRun{app: a, from: from, chart: chart}).deploy(ctx, "chart", err)
}

func (r *chartRun) deploy(ctx context.Context, field string, chartErr error) source.Output {
	options := r.from.Helm
	r.release = helm.Release{
		Name: cmp.Or(options.ReleaseName, r.app.ID().Name), Namespace: cmp.Or(options.Namespace, r.app.Destination.Namespace),
		At: r.from.At(field), File: r.app.File, Title: label(r.app.Document),
		// Flux may yet fill in a variable in the Application itself.
		Final:    r.app.Origin.Final || !bytes.Contains(r.from.written, []byte("${")),
		SkipCRDs: options.SkipCRDs, SkipSchema: options.SkipSchemaValidation,
		Capabilities: helm.Capabilities{KubeVersion: options.KubeVersion, APIVersions: options.APIVersions},
	}
	err := cmp.Or(r.addValueFiles(ctx), r.addInlineValues(ctx), r.addParameters(ctx), chartErr)
	switch {
	case len(r.output.Failures) > 0:
	case err != nil:
		r.output.Add(r.release.Failed(err))
	default:
		r.output.Add(r.chart.Deploy(ctx, r.app.scope.In(r.app.details.Cluster), r.release))
	}
	return r.output
}

func (r *chartRun) add(values helm.Values, err error) error {
	r.release.Values = append(r.release.Values, values)
	return err
}

func (r *chartRun) addValueFiles(ctx context.Context) error {
	for i, written := range r.from.Helm.ValueFiles {
		files, found := r.find(ctx, written)
		if !found && !r.from.Helm.IgnoreMissingValueFiles {
			r.missing(written, "valueFiles", i)
		}
		for _, file := range files {
			if err := r.add(helm.ParseValues(ctx, file.name, file.content)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *chartRun) addInlineValues(ctx context.Context) error {
	field := "values"
	if r.from.Helm.ValuesObject != nil {
		field = "valuesObject"
	}
	return r.add(helm.ValuesAt(ctx, r.from.Document, "helm", field))
}

// addParameters follows Helm, which takes all of --set, then --set-string, then --set-file.
func (r *chartRun) addParameters(ctx context.Context) error {
	var errs []error
	for pass, set := range []func(string, engine.Source) (helm.Values, error){helm.Set, helm.SetString} {
		for i, parameter := range r.from.Helm.Parameters {
			if parameter.ForceString == (pass == 1) {
				expression := parameter.Name + "=" + escapeCommas(r.app.substitute(r.from, parameter.Value))
				errs = append(errs, r.add(set(expression, r.from.At("helm", "parameters", i, "value"))))
			}
		}
	}
	for i, parameter := range r.from.Helm.FileParameters {
		files, found := r.find(ctx, parameter.Path)
		if !found {
			r.missing(parameter.Path, "fileParameters", i, "path")
		}
		for _, file := range files {
			errs = append(errs, r.add(helm.SetLiteral(parameter.Name+"="+string(file.content), r.from.At("helm", "fileParameters", i))))
		}
	}
	return cmp.Or(errs...)
}

var comma = regexp.MustCompile(`\\?,`)

// escapeCommas keeps a value in one piece, unless it is a list in braces.
func escapeCommas(value string) string {
	if strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") {
		return value
	}
	return comma.ReplaceAllLiteralString(value, `\,`)
}

func (r *chartRun) missing(written string, field ...any) {
	r.output.Add(r.app.failed(r.from.At(append([]any{"helm"}, field...)...),
		"Helm cannot render "+r.release.Title+": "+written+" does not exist",
		"correct the path, which counts from the chart, or after a $ref from the top of that repository"))
}

// valueFile has no name if findings cannot point into it.
type valueFile struct {
	name    string
	content []byte
}

// find reads the files that a path or pattern names. It is false only if they are known not to exist.
func (r *chartRun) find(ctx context.Context, written string) (files []valueFile, found bool) {
	base, relative, atHand := r.resolve(ctx, written)
	if !atHand {
		r.release.Incomplete = "a file of its values is not at hand; run with --fetch or --source to read it"
		return nil, true
	}
	if base.Repository == nil {
		if r.chart == nil {
			return nil, true
		}
		content, found := r.chart.File(relative)
		return []valueFile{{content: content}}, found
	}
	names := []string{base.Join(relative).Path}
	if strings.ContainsAny(relative, "*?[") {
		// A pattern that is not valid matches nothing.
		names, _ = doublestar.Glob(base.Repository.FS, names[0], doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	}
	for _, name := range names {
		file := source.Location{Repository: base.Repository, Path: name}
		if content, err := file.ReadFile(); err == nil {
			r.output.Used = append(r.output.Used, file)
			files = append(files, valueFile{file.Name(), content})
		}
	}
	return files, len(files) > 0
}

// resolve gives the folder that a path counts from. That is zero for a path within a remote chart.
func (r *chartRun) resolve(ctx context.Context, written string) (base source.Location, relative string, atHand bool) {
	if strings.Contains(written, "://") {
		return base, "", false
	}
	first, rest, _ := strings.Cut(written, "/")
	if ref, isRef := strings.CutPrefix(first, "$"); isRef && !strings.Contains(ref, "ARGOCD_") {
		// The argocd pack reports a ref that no source has.
		i := slices.IndexFunc(r.app.sources, func(other *appSource) bool { return other.Ref == ref })
		if i < 0 {
			return base, "", false
		}
		top, err := r.app.locate(ctx, r.app.sources[i], "")
		return top, r.app.substitute(r.from, rest), err == nil
	}
	if first == "" && r.folder.Repository != nil {
		return r.folder.Repository.At("."), r.app.substitute(r.from, rest), true
	}
	return r.folder, r.app.substitute(r.from, written), true
}
