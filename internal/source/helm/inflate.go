package helm

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
)

// inflation is one entry of a kustomization's helmCharts.
type inflation struct {
	*Charts
	entry source.KustomizeChart
	used  []source.Location
}

// Inflate implements source.ChartInflater.
func (c *Charts) Inflate(ctx context.Context, scope source.Scope, entry source.KustomizeChart) source.Output {
	in := &inflation{Charts: c, entry: entry}
	release := Release{
		Name: cmp.Or(entry.ReleaseName, entry.NameTemplate, "release-name"), Namespace: entry.Namespace,
		At: in.at(), File: entry.Kustomization, Title: "chart " + entry.Name + " in " + entry.Kustomization.Name(),
		Capabilities: Capabilities{KubeVersion: entry.KubeVersion, APIVersions: entry.ApiVersions, Offline: true},
		SkipCRDs:     !entry.IncludeCRDs, SkipHooks: entry.SkipHooks,
	}
	var chart *Chart
	var err error
	// The values come first, since their files are used even if the chart is not at hand.
	if release.Values, err = in.values(ctx); err == nil {
		chart, err = in.chart(ctx)
	}
	if err == nil && strings.Contains(release.Name, "{{") {
		err = &Error{Reason: "its nameTemplate gives a name that is not known", Unrendered: true, Fix: "set releaseName"}
	}
	var out source.Output
	if err != nil {
		out = release.Failed(err)
	} else {
		out = chart.Deploy(ctx, scope, in.withDefaults(release, chart))
	}
	out.Used = append(out.Used, in.used...)
	return out
}

func (in *inflation) at(path ...any) engine.Source { return in.entry.Entry.Locate(path) }

// chart looks in chartHome first, where kustomize keeps what it pulls.
func (in *inflation) chart(ctx context.Context) (*Chart, error) {
	entry := in.entry
	home := entry.Kustomization.Dir().Join(cmp.Or(entry.ChartHome, types.HelmDefaultHome))
	if entry.Version != "" && entry.Repo != "" {
		home = home.Join(entry.Name + "-" + entry.Version)
	}
	switch folder := home.Join(entry.Name); {
	case entry.Name == "":
		return nil, &Error{Reason: "it has no name"}
	case folder.IsFolder():
		return in.Local(ctx, folder)
	case entry.Repo == "":
		return nil, &Error{Reason: "there is no chart at " + folder.Name(), At: in.at("name"), Fix: "correct the name or chartHome, or give a repo"}
	case entry.Devel && entry.Version == "":
		return in.Remote(ctx, entry.Repo, entry.Name, ">0.0.0-0")
	}
	return in.Remote(ctx, entry.Repo, entry.Name, entry.Version)
}

func (in *inflation) values(ctx context.Context) ([]Values, error) {
	entry := in.entry
	inline := NewValues(entry.ValuesInline, source.Under(entry.Entry, "valuesInline"))
	file, err := in.file(ctx, entry.ValuesFile, in.at("valuesFile"))
	var layers []Values
	switch {
	case entry.ValuesMerge == "" || entry.ValuesMerge == "override":
		layers = []Values{file, inline}
	case entry.ValuesMerge == "merge":
		layers = []Values{inline, file}
	case entry.ValuesMerge != "replace":
		err = &Error{Reason: "valuesMerge must be merge, override or replace", At: in.at("valuesMerge")}
	case len(entry.ValuesInline) > 0:
		layers = []Values{inline}
	default:
		layers = []Values{file}
	}
	for i, name := range entry.AdditionalValuesFiles {
		more, moreErr := in.file(ctx, name, in.at("additionalValuesFiles", i))
		layers, err = append(layers, more), cmp.Or(err, moreErr)
	}
	return layers, err
}

// withDefaults covers `valuesMerge: merge` with no valuesFile, where the chart's own values win over the inline ones.
func (in *inflation) withDefaults(release Release, chart *Chart) Release {
	if in.entry.ValuesMerge == "merge" && in.entry.ValuesFile == "" {
		release.Values[1] = NewValues(chart.root.loaded.Values, nil)
	}
	return release
}

func (in *inflation) file(ctx context.Context, name string, at engine.Source) (Values, error) {
	switch {
	case name == "":
		return Values{}, nil
	case fetch.IsURL(name):
		content, err := in.fetcher.File(ctx, name)
		if err != nil {
			return Values{}, unavailable(err)
		}
		return ParseValues(ctx, "", content)
	}
	file := in.entry.Kustomization.Dir().Join(name)
	in.used = append(in.used, file)
	values, err := ReadValues(ctx, file)
	if errors.Is(err, source.ErrNoPath) {
		err = &Error{Reason: err.Error(), At: at, Fix: "correct the path, or add the file"}
	}
	return values, err
}
