package helm_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/helm"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/test/testtool"
)

var releaseLine = engine.Source{File: "release.yaml", Line: 3}

// load makes a chart named shop, in charts/shop, of pairs of a file's name and text.
func load(t *testing.T, remote bool, pairs ...string) (*helm.Chart, error) {
	t.Helper()
	files := fstest.MapFS{"charts/shop/Chart.yaml": {Data: []byte("apiVersion: v2\nname: shop\nversion: 1.0.0\n")}}
	for pair := range slices.Chunk(pairs, 2) {
		files[filepath.Join("charts/shop", pair[0])] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	repository := source.NewRepository(files, ".")
	repository.Remote = remote
	return helm.NewCharts(nil, "").Local(t.Context(), repository.At("charts/shop"))
}

func release(t *testing.T, values string) helm.Release {
	t.Helper()
	layer := testtool.Must(helm.ParseValues(t.Context(), "mine.yaml", []byte(values)))
	return helm.Release{Name: "web", Namespace: "store", At: releaseLine, Values: []helm.Values{layer}}
}

// evaluate renders a template's text as one field.
func evaluate(t *testing.T, text string, r helm.Release) (string, error) {
	t.Helper()
	chart := testtool.Must(load(t, false, "templates/_text.tpl", `{{ define "text" }}`+text+`{{ end }}`,
		"templates/out.yaml", `text: {{ include "text" . | toJson }}`))
	out, err := chart.Render(t.Context(), r)
	if err != nil {
		return "", err
	}
	return parse.Text(out.Documents[0].Value, "text"), nil
}

func TestObjectsEqualThoseOfHelmTemplate(t *testing.T) {
	program, dir := testtool.Peer(t, "helm"), t.TempDir()
	testtool.Check(t, os.CopyFS(dir, os.DirFS("testdata")))
	chart := testtool.Must(helm.NewCharts(nil, "1.33.0").Local(t.Context(), source.NewRepository(os.DirFS(dir), ".").At("store")))
	for name, values := range map[string]string{
		"defaults":      "",
		"condition off": "cache: {enabled: false}",
		"tag on":        "tags: {extras: true}",
		"globals":       "global: {registry: mirror.example.test, labels: {tier: gold}}\nsessions: {port: 1000000}",
		"null removes":  "annotations: {owner: null, note: '{{ .Release.Name }} {{- range until 2 }} {{ . }}{{ end }}'}",
	} {
		t.Run(name, func(t *testing.T) {
			file := filepath.Join(t.TempDir(), "values.yaml")
			testtool.Check(t, os.WriteFile(file, []byte(values), 0o600))
			printed := testtool.Run(t, dir, program, "template", "web", "store", "--namespace", "store", "--values", file,
				"--set", "hosts[1]=set.example.test", "--kube-version", "1.33.0", "--api-versions", "example.test/v1", "--include-crds", "--skip-tests")
			want := ast.NewSet()
			for _, document := range testtool.Must(parse.Parse(t.Context(), "helm.yaml", printed)).Documents {
				want.Add(ast.NewTerm(document.Value))
			}

			r := release(t, values)
			r.Values = append(r.Values, testtool.Must(helm.Set("hosts[1]=set.example.test", releaseLine)))
			r.Capabilities = helm.Capabilities{Offline: true, APIVersions: []string{"example.test/v1"}}
			got := ast.NewSet()
			for _, document := range testtool.Must(chart.Render(t.Context(), r)).Documents {
				got.Add(ast.NewTerm(document.Value))
			}
			if want.Len() < 3 || got.Compare(want) != 0 {
				t.Errorf("only helm gives %v\nonly we give %v", want.Diff(got), got.Diff(want))
			}
		})
	}
}

func TestTwoRunsGiveTheSameText(t *testing.T) {
	const text = `{{ randAlphaNum 8 }} {{ randAlphaNum 8 }} {{ randAlpha 4 }} {{ randAscii 4 }} {{ randNumeric 4 }} {{ randBytes 9 }}
{{ randInt 1 1000000 }} {{ uuidv4 }} {{ now }} {{ now | date "15:04:05.000000" }} {{ date "05.000000" "" }} {{ shuffle "abcdefgh" }}
{{ htpasswd "a" "b" }} {{ bcrypt "b" }} {{ encryptAES "k" "text" }} {{ genPrivateKey "rsa" }} {{ keys .Values }} {{ values .Values }}
{{ $ca := genCA "ca" 1 }}{{ $ca.Cert }} {{ (genSignedCert "a" nil (list "a.test") 1 $ca).Key }} {{ (genSelfSignedCert "a" nil nil 1).Cert }}
{{ encryptAES "k" "round trip" | decryptAES "k" }}`
	r := release(t, "{a: 1, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8, i: 9}")
	first, second := testtool.Must(evaluate(t, text, r)), testtool.Must(evaluate(t, text, r))
	if first != second {
		t.Errorf("first:\n%s\nsecond:\n%s", first, second)
	}
	if words := strings.Fields(first); words[0] == words[1] || len(words[0]) != 8 || !strings.HasSuffix(first, "round trip") {
		t.Errorf("got %s", first)
	}
}

func TestRunawayTemplateIsStopped(t *testing.T) {
	for _, c := range []struct{ text, values, want string }{
		{`{{ range 1000000000000 }}{{ end }}`, "", "steps"},
		{`{{ until 2000000000 }}`, "", "MiB of text"},
		{`{{ seq 2000000000 }}`, "", "MiB of text"},
		{`{{ repeat 2000000000 "abc" }}`, "", "MiB of text"},
		{`{{ indent 2000000000 "abc" }}`, "", "MiB of text"},
		{`{{ randAlpha 2000000000 }}`, "", "MiB of text"},
		{`{{ $s := repeat 1000000 "x" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}`, "", "MiB of text"},
		{`{{ tpl .Values.a . }}`, `a: "{{ tpl .Values.a . }}"`, "tpl called itself"},
		{`{{ . | tpl (print "{{ until " "2000000000 }}") }}`, "", "MiB of text"},
		{`{{ include "text" . }}`, "", "nested reference name: text"},
	} {
		_, err := evaluate(t, c.text, release(t, c.values))
		failure, _ := errors.AsType[*helm.Error](err)
		if failure == nil || failure.Unrendered || !strings.Contains(failure.Reason, c.want) || !strings.HasPrefix(failure.At.File, "charts/shop/templates/") {
			t.Errorf("%s: got %+v, want %q", c.text, failure, c.want)
		}
	}
}

func TestStoppingLeavesOutputAlone(t *testing.T) {
	for text, want := range map[string]string{
		"{{ range 2 }}\n  {{- . }} {{ end }}":                               "0 1 ",
		"{{ range 2 -}}\n a {{- end }}":                                     "aa",
		"{{ range 2 }} {{- /* note */ -}} {{ . }}{{ end }}":                 "01",
		"{{ range 2 }} {{- end }}|{{ range 2 }} {{-1}}{{ end }}":            "| -1 -1",
		"{{ range list }}a{{ else }}{{ tpl `{{ \") }}\" }}` . }}{{end}}":    ") }}",
		`{{ tpl (print "{{" " 1 -}} ") . }}{{ $.Values|tpl "x"|upper }}`:    "1X",
		`{{ tpl "{{ define \"d\" }}in{{ end }} {{- include \"d\" . }}" .}}`: "in",
	} {
		if got, err := evaluate(t, text, release(t, "")); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestCapabilitiesAreThoseOfACluster(t *testing.T) {
	const text = `{{ range list "apps/v1/Deployment" "policy/v1beta1" "example.test/v1" }}{{ $.Capabilities.APIVersions.Has . }} {{ end }}{{ .Capabilities.KubeVersion.Minor }}`
	for want, capabilities := range map[string]helm.Capabilities{
		"true false false 37": {},
		"true true false 24":  {KubeVersion: "1.24"},
		"true false true 25":  {KubeVersion: "v1.25.3", APIVersions: []string{"example.test/v1"}},
		"false true false 37": {Offline: true},
	} {
		if got, err := evaluate(t, text, helm.Release{Name: "web", Capabilities: capabilities}); got != want {
			t.Errorf("%+v: got %q, %v; want %q", capabilities, got, err, want)
		}
	}
	const demanding = `{{ if not (.Capabilities.APIVersions.Has "monitoring.coreos.com/v1") }}{{ fail "install it" }}{{ end }}ok`
	chart := testtool.Must(load(t, false, "templates/a.yaml", "text: "+demanding))
	if _, err := chart.Render(t.Context(), release(t, "")); err != nil {
		t.Errorf("a CRD that is not in the input fails the chart: %v", err)
	}
}

const routeTemplate = `kind: HTTPRoute
metadata: {name: {{ .Release.Name }}}
spec:
  parentRefs: {{ toJson .Values.route.parentRefs }}
  hostnames: [{{ .Values.host }}.example.test]
  fixed: 80
  port: {{ .Values.second }}
  default: {{ .Values.own }}
  env: [{{ range $name, $_ := .Values.env }}{name: {{ $name }}}{{ end }}]
  password: {{ .Values.login }}
`

const routeValues = `first: 80
second: 80
host: cart
route:
  parentRefs:
    - name: edge
      sectionName: web
env:
  DEBUG: x
login: hunter22
`

func TestFieldsPointAtTheValuesThatGaveThem(t *testing.T) {
	files := []string{"templates/route.yaml", routeTemplate, "values.yaml", "host: shop\nown: mine\n"}
	local := testtool.Must(testtool.Must(load(t, false, files...)).Render(t.Context(), release(t, routeValues))).Documents[0]
	remote := testtool.Must(testtool.Must(load(t, true, files...)).Render(t.Context(), release(t, routeValues))).Documents[0]
	for _, c := range []struct {
		path          engine.Path
		local, remote string
	}{
		{engine.Path{"spec", "parentRefs", 0, "sectionName"}, "mine.yaml:7", "mine.yaml:7"},
		{engine.Path{"spec", "parentRefs", 0, "namespace"}, "mine.yaml:6", "mine.yaml:6"},
		{engine.Path{"spec", "hostnames", 0}, "mine.yaml:3", "mine.yaml:3"},
		{engine.Path{"spec", "port"}, "mine.yaml:2", "mine.yaml:2"},
		{engine.Path{"spec", "env", 0, "name"}, "mine.yaml:9", "mine.yaml:9"},
		{engine.Path{"spec", "default"}, "charts/shop/values.yaml:2", "release.yaml:3"},
		{engine.Path{"spec", "fixed"}, "release.yaml:3", "release.yaml:3"},
		{engine.Path{"spec", "password"}, "release.yaml:3", "release.yaml:3"},
		{nil, "release.yaml:3", "release.yaml:3"},
	} {
		for want, document := range map[string]source.Document{
			c.local + " charts/shop/templates/route.yaml": local, c.remote + " shop/templates/route.yaml": remote,
		} {
			if at := document.At(c.path...); fmt.Sprintf("%s:%d %s", at.File, at.Line, at.Template) != want {
				t.Errorf("%s: got %+v, want %s", c.path, at, want)
			}
		}
	}
	given := fmt.Sprint(remote.Origin.Given)
	if local.Origin.Remote || !remote.Origin.Remote || !strings.Contains(given, "spec.parentRefs[0] ") || strings.Contains(given, "spec.default") {
		t.Errorf("origins are %+v and %+v", local.Origin, remote.Origin)
	}
}

const strictSchema = `{"type": "object", "additionalProperties": false, "properties": {"replicas": {"type": "integer"}, "host": {"type": "string"}}}`

func TestFailuresNameTheLineAndTheCause(t *testing.T) {
	required := []string{"templates/a.yaml", "kind: A\nhost: {{ required \"host is needed\" .Values.host }}"}
	schema := []string{"values.schema.json", strictSchema}
	for name, c := range map[string]struct {
		files        []string
		values, want string
	}{
		"required":       {required, "", "failed release.yaml:3: template charts/shop/templates/a.yaml:2 fails: host is needed"},
		"maybe variable": {required, "other: ${X}", "unrendered release.yaml:3: template charts/shop/templates/a.yaml:2 fails: host is needed"},
		"maybe lookup": {
			[]string{"templates/a.yaml", `{{ required "no Secret" (lookup "v1" "Secret" "a" "b").data }}`}, "",
			"unrendered release.yaml:3: template charts/shop/templates/a.yaml:1 fails: no Secret",
		},
		"nil pointer": {
			[]string{"templates/a.yaml", `{{ include "b" . }}`, "templates/_b.tpl", "{{ define \"b\" }}\n{{ .Values.a.b }}{{ end }}"}, "",
			"failed charts/shop/templates/_b.tpl:2: template charts/shop/templates/_b.tpl:2 fails: at <.Values.a.b>: nil pointer evaluating interface {}.b",
		},
		"syntax":           {[]string{"templates/a.yaml", "\n\n{{ nope }}"}, "", `failed charts/shop/templates/a.yaml:3: template charts/shop/templates/a.yaml:3 fails: function "nope" not defined`},
		"not YAML":         {[]string{"templates/a.yaml", "a: b: c"}, "", "failed charts/shop/templates/a.yaml:1: template charts/shop/templates/a.yaml fails: its output is not YAML"},
		"wrong type":       {schema, "host: a\nreplicas: two", "failed mine.yaml:2: the chart's schema refuses replicas: got string, want integer"},
		"null":             {schema, "host: a\nreplicas:", "failed mine.yaml:2: the chart's schema refuses replicas: got null, want integer"},
		"unknown key":      {schema, "replicas: ${N}\nhots: a", "failed mine.yaml:2: the chart's schema refuses hots: there is no such key"},
		"unknown value":    {schema, "replicas: ${N}", "rendered"},
		"broken values":    {[]string{"values.yaml", "a: 1\nb: c: d"}, "", "failed charts/shop/values.yaml:2: the chart does not load"},
		"absent subchart":  {dependency(""), "", "failed charts/shop/Chart.yaml:5: dependency db: it is in Chart.yaml, but not in charts/"},
		"remote subchart":  {dependency("https://charts.example.test"), "", "unrendered charts/shop/Chart.yaml:5: dependency db: https://charts.example.test/db: it is not in the cache"},
		"subchart is off":  {dependency("https://charts.example.test"), "db: {enabled: false}", "rendered"},
		"its own subchart": {dependency("file://."), "", "failed charts/shop/Chart.yaml:5: dependency db: dependency db:"},
	} {
		chart, err := load(t, false, c.files...)
		if err == nil {
			_, err = chart.Render(t.Context(), release(t, c.values))
		}
		got := "rendered"
		if failure, ok := errors.AsType[*helm.Error](err); ok {
			got = fmt.Sprintf("%s %s:%d: %s", map[bool]string{true: "unrendered", false: "failed"}[failure.Unrendered], failure.At.File, failure.At.Line, failure.Reason)
		}
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
	}
}

func dependency(repository string) []string {
	return []string{"Chart.yaml", "apiVersion: v2\nname: shop\nversion: 1.0.0\ndependencies:\n  - {name: db, version: 1.0.0, condition: db.enabled, repository: '" + repository + "'}\n"}
}

func TestChartsThatShareALoaderKeepTheirOwnOutputAndPlaces(t *testing.T) {
	files := fstest.MapFS{}
	kinds := map[string]string{"old": "A", "same": "A", "new": "B"}
	for folder, kind := range kinds {
		files[folder+"/Chart.yaml"] = &fstest.MapFile{Data: []byte("{apiVersion: v2, name: shop, version: 1.0.0}")}
		files[folder+"/templates/a.yaml"] = &fstest.MapFile{Data: []byte("kind: " + kind)}
	}
	charts, repository := helm.NewCharts(nil, ""), source.NewRepository(files, ".")
	for folder, kind := range kinds {
		chart := testtool.Must(charts.Local(t.Context(), repository.At(folder)))
		got := testtool.Must(chart.Render(t.Context(), release(t, ""))).Documents[0]
		if got.Text("kind") != kind || got.At().Template != folder+"/templates/a.yaml" {
			t.Errorf("%s: got %v from %s", folder, got.Value, got.At().Template)
		}
	}
}
