package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/helm"
)

var (
	gitAddress  = regexp.MustCompile(`^(git::|git@|ssh://|(github|gitlab)\.com/)`)
	credentials = regexp.MustCompile(`(://)[^/@]*@|[?&]sshkey=[^&]*`)
)

func (h helmOptions) isRemote() bool {
	return h.Repo != "" || strings.Contains(h.Chart, "://") || gitAddress.MatchString(h.Chart)
}

func (h helmOptions) address() string {
	return withoutCredentials(strings.Trim(strings.TrimSuffix(h.Repo, "/")+"/"+h.Chart, "/"))
}

// withoutCredentials drops the parts of a URL that may hold a password or a key.
func withoutCredentials(url string) string { return credentials.ReplaceAllString(url, "$1") }

// chart renders the variant's chart with the values that a cluster gets.
func (v *variant) chart(ctx context.Context, r renderer, c *cluster, values map[string]any) source.Output {
	b := v.bundle
	release := helm.Release{
		Name: cmp.Or(v.Helm.ReleaseName, bundleName(b.name)), Namespace: v.namespace(), Title: "bundle " + b.name,
		At: b.at(v.pathOf(func(o options) string { return o.Helm.Chart + o.Helm.Repo }, "helm", "chart")), File: b.options,
		Values: []helm.Values{helm.NewValues(values, append(slices.Clip(v.values), v.templateValues...))},
		Final:  c.isKnown(), SkipSchema: b.base.Helm.SkipSchemaValidation,
		// Fleet leaves out of the bundle a file that valuesFiles names, even if it is the chart's own.
		NoDefaults: !v.Helm.isRemote() && !b.has(v.Helm.Chart, "values.yaml"),
	}
	chart, err := v.loadChart(ctx, r)
	if err == nil {
		err = v.addValuesFrom(ctx, r.scope.In(c.environment), &release)
	}
	if err != nil {
		return release.Failed(err)
	}
	return chart.Deploy(ctx, r.scope.In(c.environment), release)
}

func (v *variant) loadChart(ctx context.Context, r renderer) (*helm.Chart, error) {
	switch h := v.Helm; {
	case !h.isRemote():
		return r.charts.Local(ctx, v.bundle.folder.Join(h.Chart))
	case gitAddress.MatchString(h.Chart):
		url, ref, folder, ok := fetch.ParseBase(h.Chart)
		if !ok {
			return nil, errors.New("its chart is at an address that Statute cannot read")
		}
		at, err := r.scope.Locate(ctx, r.object, source.Reference{URL: url, Revision: ref.Name, Path: folder})
		if err != nil {
			return nil, err
		}
		return r.charts.Local(ctx, at)
	case strings.Contains(h.Chart, "://"):
		return r.charts.Remote(ctx, h.Chart, "", h.Version)
	default:
		return r.charts.Remote(ctx, h.Repo, h.Chart, h.Version)
	}
}

// addValuesFrom adds the values that the agent reads on its own cluster, which go over all others.
func (v *variant) addValuesFrom(ctx context.Context, cluster source.Scope, release *helm.Release) error {
	for _, from := range v.Helm.ValuesFrom {
		if ref := from.ConfigMapKeyRef; ref.Name != "" {
			id := source.ID{Kind: "/ConfigMap", Namespace: cmp.Or(ref.Namespace, release.Namespace), Name: ref.Name}
			configMap, ok := cluster.Get(id)
			if !ok {
				release.Incomplete = fmt.Sprintf("its values from ConfigMap %s/%s are not in the input; pass that with --inventory", id.Namespace, id.Name)
				continue
			}
			values, err := helm.ValuesAt(ctx, configMap, "data", cmp.Or(ref.Key, "values.yaml"))
			if err != nil {
				return err
			}
			release.Values = append(release.Values, values)
		}
		if name := from.SecretKeyRef.Name; name != "" {
			release.Incomplete = fmt.Sprintf("some of its values are in Secret %s, which Statute does not read; compare with the live object", name)
		}
	}
	return nil
}
