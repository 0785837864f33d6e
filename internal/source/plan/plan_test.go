package plan_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/plan"
)

// files maps a path to its content.
type files map[string]string

func (f files) fs() fstest.MapFS {
	tree := fstest.MapFS{}
	for name, content := range f {
		tree[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return tree
}

const ownURL = "https://git.example.com/team/cluster"

func (f files) planWith(t *testing.T, options plan.Options) *plan.Plan {
	t.Helper()
	options.Reading.Repository = source.NewRepository(f.fs(), ".")
	options.Reading.Repository.URLs = []string{ownURL}
	if options.Paths == nil {
		options.Paths = []string{"."}
	}
	planned, err := plan.Make(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return planned
}

func (f files) plan(t *testing.T) *plan.Plan {
	t.Helper()
	return f.planWith(t, plan.Options{})
}

func service(name string) string {
	return "apiVersion: v1\nkind: Service\nmetadata:\n  name: " + name + "\n---\n"
}

func fluxKustomization(name, spec string) string {
	return fmt.Sprintf(`apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %s, namespace: flux-system}
spec: {sourceRef: {kind: GitRepository, name: flux-system}, %s}
---
`, name, spec)
}

func gitRepository(name, url string) string {
	return fmt.Sprintf("apiVersion: source.toolkit.fluxcd.io/v1\nkind: GitRepository\nmetadata: {name: %s, namespace: flux-system}\nspec: {url: %q}\n---\n", name, url)
}

// summary has a line for each environment, with its Services, and one for each notice.
func summary(planned *plan.Plan) (lines []string) {
	notices := slices.Clone(planned.Notices)
	for _, environment := range planned.Environments {
		var services []string
		for _, document := range environment.Documents {
			if document.ID.Kind == "/Service" && !document.Inventory {
				services = append(services, document.ID.Namespace+"/"+document.ID.Name)
			}
		}
		slices.Sort(services)
		lines, notices = append(lines, strings.TrimSpace(environment.Name+": "+strings.Join(services, " "))), append(notices, environment.Notices...)
	}
	for _, notice := range notices {
		lines = append(lines, fmt.Sprintf("%s %s:%d", notice.Rule, notice.Source.File, notice.Source.Line))
	}
	return lines
}

func TestWhatIsDeployed(t *testing.T) {
	const other = "apiVersion: v1\nkind: Service\nmetadata: {name: web, labels: {other: copy}}\n"
	for name, c := range map[string]struct {
		files
		want []string
	}{
		"each cluster that deploys itself": {files{
			"clusters/dev/a/sync.yaml":  fluxKustomization("flux-system", "path: clusters/dev/a") + fluxKustomization("web", "path: web, targetNamespace: dev"),
			"clusters/prod/a/sync.yaml": fluxKustomization("flux-system", "path: clusters/prod/a") + fluxKustomization("web", "path: web, targetNamespace: prod"),
			"web/service.yaml":          service("web"),
			"manual/service.yaml":       service("by-hand"),
		}, []string{"dev/a: default/by-hand dev/web", "prod/a: default/by-hand prod/web"}},
		"a cluster for each kubeConfig": {files{
			"hub/sync.yaml":    fluxKustomization("web", "path: web, kubeConfig: {secretRef: {name: edge}}"),
			"web/service.yaml": service("web"),
		}, []string{"default:", "edge: default/web"}},
		"plain folders that disagree": {files{
			"dev/web.yaml": service("web"), "dev/more.yaml": service("more"), "prod/web.yaml": other,
		}, []string{"dev: default/more default/web", "prod: default/web"}},
		"copies in one folder": {files{"a.yaml": service("web"), "b.yaml": other}, []string{"default: default/web default/web"}},
		"files that are named for stages": {files{
			"web-staging.yaml": service("web"), "web-prod.yaml": other, "db.yaml": service("db"),
		}, []string{"web-prod: default/db default/web", "web-staging: default/db default/web"}},
		"a stage in only one name": {files{"devices.yaml": service("web"), "prod.yaml": other}, []string{"default: default/web default/web"}},
		"files that are left out": {files{
			"kustomization.yaml": "resources:\n- a.yaml\n# - off.yaml\n",
			"a.yaml":             service("a"), "off.yaml": service("off"), "lost.yaml": service("lost"), "values.yaml": "a: 1",
			"broken.yaml": "apiVersion: v1\nkind: A\n b: c",
		}, []string{"default: default/a", "input/not-deployed broken.yaml:3", "input/not-deployed lost.yaml:1"}},
		"what only a disabled Kustomization leads to": {files{
			"cluster/kustomization.yaml": "resources:\n- sync.yaml\n# - off.yaml\n",
			"cluster/sync.yaml":          fluxKustomization("flux-system", "path: cluster"),
			"cluster/off.yaml":           fluxKustomization("off", "path: off-app"),
			"off-app/service.yaml":       service("disabled"),
		}, []string{"cluster:"}},
		"what only a failed build leads to": {files{
			"cluster/kustomization.yaml": "resources:\n- web.yaml\n- gone.yaml\n",
			"cluster/web.yaml":           fluxKustomization("web", "path: web"),
			"web/service.yaml":           service("web"),
		}, []string{"default:", "input/build-failed cluster/kustomization.yaml:3"}},
		"a Kustomization beside what it deploys": {files{
			"app/kustomization.yaml": "resources: [web.yaml]", "app/web.yaml": service("web"),
			"app/sync.yaml": fluxKustomization("web", "path: app, targetNamespace: shop"),
		}, []string{"default: shop/web"}},
		"a folder that its parent does not list": {files{
			"sync.yaml": fluxKustomization("apps", "path: apps"), "apps/kustomization.yaml": "resources: [a]",
			"apps/a/kustomization.yaml": "resources: [a.yaml]", "apps/a/a.yaml": service("a"),
			"apps/b/kustomization.yaml": "resources: [b.yaml]", "apps/b/b.yaml": service("b"),
		}, []string{"default: default/a", "input/not-deployed apps/b/kustomization.yaml:1"}},
		"a cycle of bases": {files{
			"a/kustomization.yaml": "resources: [../b]", "b/kustomization.yaml": "resources: [../a]",
		}, []string{"default:", "input/build-failed b/kustomization.yaml:1"}},
		"a source by any spelling, and one that is another's": {files{
			"hub/sync.yaml": gitRepository("own", "ssh://git@GIT.example.com:22/team/cluster.git") + gitRepository("vendor", "https://example.com/vendor/web") +
				strings.ReplaceAll(fluxKustomization("a", "path: a, targetNamespace: own"), "name: flux-system}", "name: own}") +
				strings.ReplaceAll(fluxKustomization("b", "path: b, targetNamespace: vendor"), "name: flux-system}", "name: vendor}"),
			"a/service.yaml": service("a"), "b/service.yaml": service("b"),
		}, []string{"default: default/b own/a", "input/unrendered hub/sync.yaml:19"}},
		"a fork": {files{
			"hub/sync.yaml": gitRepository("upstream", "https://example.com/other/name") + strings.ReplaceAll(
				fluxKustomization("web", "path: web, targetNamespace: shop")+fluxKustomization("self", "path: hub"), "name: flux-system}", "name: upstream}"),
			"web/service.yaml": service("web"),
		}, []string{"hub: shop/web"}},
		"an artifact that is a copy of a folder": {files{
			"hub/sync.yaml": `apiVersion: source.extensions.fluxcd.io/v1beta1
kind: ArtifactGenerator
metadata: {name: parts, namespace: flux-system}
spec:
  sources: [{alias: repo, kind: GitRepository, name: flux-system}]
  artifacts: [{name: apps, copy: [{from: "@repo/apps/**", to: "@artifact/"}]}]
---
` + strings.ReplaceAll(fluxKustomization("web", "path: web, targetNamespace: shop"), "GitRepository, name: flux-system", "ExternalArtifact, name: apps"),
			"apps/web/service.yaml": service("web"),
		}, []string{"default: shop/web"}},
		"one that makes a new copy of itself each time": {files{
			"hub/sync.yaml":  fluxKustomization("a", "path: next, postBuild: {substitute: {V: a}}"),
			"next/sync.yaml": fluxKustomization(`"${V}x"`, `path: next, postBuild: {substitute: {V: "${V}x"}}`),
		}, []string{"default:", "input/unrendered next/sync.yaml:1"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := summary(c.plan(t)); !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func TestTheFluxOperatorStartsACluster(t *testing.T) {
	const (
		instance = "apiVersion: fluxcd.controlplane.io/v1\nkind: FluxInstance\nmetadata: {name: flux, namespace: flux-system}\nspec: "
		release  = "apiVersion: helm.toolkit.fluxcd.io/v2\nkind: HelmRelease\nmetadata: {name: flux, namespace: flux-system}\nspec: "
		values   = "\n---\napiVersion: v1\nkind: ConfigMap\nmetadata: {name: values, namespace: flux-system}\ndata: {values.yaml: 'instance: {sync: {path: start}}'}"
	)
	for _, c := range []struct {
		name, operator, given string
		isWhole               bool
	}{
		{"an instance", instance + "{sync: {path: start}}", ".", true},
		{"its chart", release + "{values: {instance: {sync: {path: ./start}}}}", ".", true},
		{"values in a ConfigMap", release + "{valuesFrom: [{kind: ConfigMap, name: values}]}" + values, ".", true},
		{"another folder", instance + "{sync: {path: apps}}", ".", false},
		{"a source of another name", instance + "{sync: {path: start, name: home}}", ".", false},
		{"only a part of the folder", instance + "{sync: {path: start}}", "start/apps", false},
	} {
		planned := files{"start/apps/sync.yaml": fluxKustomization("apps", "path: apps"), "apps/flux.yaml": c.operator}.
			planWith(t, plan.Options{Paths: []string{c.given}})
		if got := planned.Environments[0]; got.Whole != c.isWhole || got.Name != "default" {
			t.Errorf("%s: environment %s is whole: %t", c.name, got.Name, got.Whole)
		}
	}
	byHand := files{"start/sync.yaml": fluxKustomization("apps", "path: apps"), "apps/web.yaml": service("web"), "setup/flux.yaml": instance + "{sync: {path: start}}"}
	if !byHand.plan(t).Environments[0].Whole {
		t.Error("an instance that is applied by hand starts no cluster")
	}
}

func TestAPathMayBeOnAnotherBranch(t *testing.T) {
	for _, c := range []struct {
		ref, path string
		want      source.State
	}{
		{"branch: team", "staging", source.StateElsewhere},
		{"tag: v1", "apps/gone", source.StateElsewhere},
		{"branch: team", "apps/gone", source.StateNoPath},
		{"branch: team", "aps/web", source.StateNoPath},
		{"branch: main", "staging", source.StateNoPath},
	} {
		planned := files{
			"hub/sync.yaml": strings.Replace(gitRepository("team", ownURL), "spec: {", "spec: {ref: {"+c.ref+"}, ", 1) +
				strings.Replace(fluxKustomization("web", "path: "+c.path), "name: flux-system}", "name: team}", 1),
			"apps/web/service.yaml": service("web"),
		}.plan(t)
		documents := planned.Environments[0].Documents
		i := slices.IndexFunc(documents, func(d plan.Document) bool { return d.Outcome != nil })
		if got := documents[i].Outcome.State; got != c.want {
			t.Errorf("%s at %s: got %s, want %s", c.path, c.ref, got, c.want)
		}
	}
}

func TestVariables(t *testing.T) {
	const sources = `apiVersion: v1
kind: ConfigMap
metadata: {name: settings, namespace: flux-system}
data: {KNOWN: yes-it-is, BOTH: from-map}
---
apiVersion: v1
kind: Secret
metadata: {name: secrets, namespace: flux-system}
stringData: {HIDDEN: hunter2}
`
	const closed = "{substitute: {BOTH: inline}, substituteFrom: [{kind: ConfigMap, name: settings}, {kind: Secret, name: secrets}]}"
	const open = "{substituteFrom: [{kind: ConfigMap, name: absent}]}"
	for _, c := range []struct {
		postBuild, text, want string
		final                 bool
		undefined             int
	}{
		{closed, "a-${KNOWN}-${BOTH}", "a-yes-it-is-inline", true, 0},
		{closed, "a-${HIDDEN}", "a-${HIDDEN}", false, 0},
		{closed, "a-${NONE}", "a-", true, 1},
		{closed, "a-${NONE:=default}-$${NONE}", "a-default-${NONE}", true, 0},
		{open, "a-${NONE:=default}", "a-${NONE}", false, 0},
		{open, "a-${GIVEN}", "a-by-the-user", true, 0},
		{"null", "a-${KNOWN}", "a-${KNOWN}", true, 0},
	} {
		planned := files{
			"hub/sync.yaml": fluxKustomization("web", "path: web, postBuild: "+c.postBuild), "hub/sources.yaml": sources,
			"web/web.yaml": "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec: {externalName: '" + c.text + "'}",
		}.planWith(t, plan.Options{Declared: []plan.Declared{{Name: "a", Paths: []string{"hub"}, Variables: map[string]string{"GIVEN": "by-the-user"}}}})
		documents := planned.Environments[0].Documents
		web := documents[len(documents)-1]
		if got := web.Text("spec", "externalName"); got != c.want || web.Origin.Final != c.final || len(web.Variables) != c.undefined {
			t.Errorf("%s under %s: got %q, final %t, undefined %v", c.text, c.postBuild, got, web.Origin.Final, web.Variables)
		}
	}
}

func TestFailureIsAtItsCause(t *testing.T) {
	for want, tree := range map[string]files{
		"kustomization.yaml:3 a.yml: no such file":      {"kustomization.yaml": "resources:\n- a.yaml\n- a.yml"},
		"kustomization.yaml:2 unknown field \"patchs\"": {"kustomization.yaml": "resources: [a.yaml]\npatchs: []"},
		"kustomization.yaml:3 already registered id":    {"kustomization.yaml": "resources:\n- a.yaml\n- b.yaml", "b.yaml": service("a")},
		"b.yaml:3 missing metadata.name":                {"kustomization.yaml": "resources: [a.yaml, b.yaml]", "b.yaml": "apiVersion: v1\nkind: Service\nmetadata: {}"},
		"base/kustomization.yaml:4 no resource matches strategic": {
			"kustomization.yaml":      "resources: [a.yaml, base]\nnamePrefix: a-",
			"base/kustomization.yaml": "resources: [b.yaml]\npatches:\n- path: b.yaml\n- patch: '{apiVersion: v1, kind: Secret, metadata: {name: absent}, stringData: {a: hunter2}}'",
			"base/b.yaml":             service("b"),
		},
	} {
		tree["a.yaml"] = service("a")
		failures := tree.plan(t).Environments[0].Failures
		place, reason, _ := strings.Cut(want, " ")
		if len(failures) != 1 {
			t.Fatalf("%s: got %+v", want, failures)
		}
		f := failures[0]
		if fmt.Sprintf("%s:%d", f.At.File, f.At.Line) != place || !strings.Contains(f.Message, reason) || strings.Contains(f.Message, "hunter2") || strings.Contains(f.Message, "/statute") {
			t.Errorf("want %s, got %+v", want, f)
		}
	}
}

func TestUnchangedBuildRunsOnce(t *testing.T) {
	tree := files{"a/kustomization.yaml": "resources: [a.yaml]", "a/a.yaml": service("a"), "b/kustomization.yaml": "resources: [b.yaml]", "b/b.yaml": service("b")}
	builds := new(kustomize.Cache)
	tree.planWith(t, plan.Options{Builds: builds})
	tree["b/b.yaml"] = service("changed")
	got := summary(tree.planWith(t, plan.Options{Builds: builds}))
	if builds.Runs() != 3 || got[0] != "default: default/a default/changed" {
		t.Errorf("%d runs gave %q", builds.Runs(), got)
	}
}

// Each environment must borrow only what it refers to, or the work grows with the square.
func TestOverlaysGrowLinearly(t *testing.T) {
	const apps = 20
	tree := files{}
	for i := range apps {
		tree[fmt.Sprintf("a%d/base/kustomization.yaml", i)] = fmt.Sprintf("{resources: [web.yaml], namespace: n%d}", i)
		tree[fmt.Sprintf("a%d/base/web.yaml", i)] = service("web")
		for _, overlay := range []string{"prod", fmt.Sprint("pr", i)} {
			tree[fmt.Sprintf("a%d/%s/kustomization.yaml", i, overlay)] = "{resources: [../base], commonAnnotations: {a: " + overlay + "}}"
		}
	}
	documents := 0
	for _, environment := range tree.plan(t).Environments {
		documents += len(environment.Documents)
	}
	if documents != 2*apps {
		t.Errorf("%d documents in all, want %d", documents, 2*apps)
	}
}
