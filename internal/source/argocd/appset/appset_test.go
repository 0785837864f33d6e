package appset_test

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"sigs.k8s.io/yaml"

	"github.com/statute/statute/internal/source/argocd/appset"
	"github.com/statute/statute/test/testtool"
)

var inputs = appset.Inputs{
	Repository: func(_, _, _ string) (fs.FS, error) {
		return fstest.MapFS{
			"apps/cart/app.yaml":          {},
			"apps/Pay_Desk/app.yaml":      {},
			"apps/old/app.yaml":           {},
			"apps/.hidden/app.yaml":       {},
			"sites/eu/config.yaml":        {Data: []byte("site: {name: eu, size: 3}\napps: [{app: cart}, {app: pay}]")},
			"sites/us/east/config.yaml":   {Data: []byte("[{site: {name: ny}}, {site: {name: dc}}]")},
			"sites/broken/settings.yaml":  {Data: []byte("a: [")},
			"sites/broken/sentence.yaml":  {Data: []byte("hello")},
			"sites/eu/notes/nothing.yaml": {},
		}, nil
	},
	Clusters: func() []appset.Cluster {
		return []appset.Cluster{
			{Name: "Prod_1", Server: "https://prod.example", Labels: map[string]string{"env": "prod"}},
			{Name: "dev", Server: "https://dev.example", Labels: map[string]string{"env": "dev"}},
		}
	},
}

func expand(t *testing.T, goTemplate bool, generators, name, more string) appset.Expansion {
	t.Helper()
	var spec appset.Spec
	text := fmt.Sprintf("goTemplate: %t\ngenerators: [%s]\ntemplate: {metadata: {name: %q}, spec: {project: shop}}\n%s", goTemplate, generators, name, more)
	testtool.Check(t, yaml.Unmarshal([]byte(text), &spec))
	return appset.Expand(spec, inputs)
}

const (
	folders = `{git: {directories: [{path: "apps/*"}, {path: apps/old, exclude: true}]}}`
	letters = `{list: {elements: [{k: a}, {k: b}]}}`
)

func TestGeneratorsGiveTheseNames(t *testing.T) {
	for title, c := range map[string]struct{ generators, tags, goTemplate, want string }{
		"list":           {letters, "x-{{ k }}", "x-{{.k}}", "x-a x-b"},
		"list values":    {`{list: {elements: [{values: {v: one}}]}}`, "{{values.v}}", "{{.values.v}}", "one"},
		"two generators": {letters + `, {list: {elements: [{k: c}]}}`, "{{k}}", "{{.k}}", "a b c"},
		"folders":        {folders, "{{path[0]}}-{{path.basenameNormalized}}", "{{index .path.segments 0}}-{{.path.basenameNormalized}}", "apps-pay-desk apps-cart"},
		"path prefix":    {`{git: {pathParamPrefix: p, directories: [{path: apps/cart}]}}`, "{{p.path.basename}}", "{{.p.path.basename}}", "cart"},
		"files at any depth": {
			`{git: {files: [{path: "sites/*/config.yaml"}]}}`,
			"{{site.name}}-{{path.basename}}-{{path.filename}}", "{{.site.name}}-{{.path.basename}}-{{.path.filename}}",
			"eu-eu-config.yaml ny-east-config.yaml dc-east-config.yaml",
		},
		"excluded and empty files": {`{git: {files: [{path: sites/eu}, {path: "*/config.yaml", exclude: true}]}}`, "{{path.basename}}", "{{.path.basename}}", "notes"},
		"all clusters":             {`{clusters: {}}`, "{{nameNormalized}}", "{{.nameNormalized}}", "prod-1 dev in-cluster"},
		"selected clusters":        {`{clusters: {selector: {matchLabels: {env: prod}}}}`, "{{metadata.labels.env}}", "{{.metadata.labels.env}}", "prod"},
		"matrix":                   {`{matrix: {generators: [` + letters + `, {list: {elements: [{v: x}, {v: z}]}}]}}`, "{{k}}{{v}}", "{{.k}}{{.v}}", "ax az bx bz"},
		"merge": {
			`{merge: {mergeKeys: [k], generators: [{list: {elements: [{k: a, v: x}, {k: b, v: x}]}}, {list: {elements: [{k: b, v: z}, {k: c, v: z}]}}]}}`,
			"{{k}}{{v}}", "{{.k}}{{.v}}", "ax bz",
		},
		"selector on a URL": {
			`{clusters: {}, selector: {matchExpressions: [{key: server, operator: NotIn, values: ["https://kubernetes.default.svc"]}]}}`,
			"{{nameNormalized}}", "{{.nameNormalized}}", "prod-1 dev",
		},
		"own template": {`{list: {elements: [{k: a}], template: {metadata: {name: own}, spec: {project: ""}}}}`, "{{k}}", "{{.k}}", "own"},
		"tags in the second generator": {
			`{matrix: {generators: [{list: {elements: [{e: dev}]}}, {clusters: {selector: {matchLabels: {env: "{{e}}"}}, values: {v: "{{e}}-{{name}}"}}}]}}`,
			"{{values.v}}", "", "dev-dev",
		},
		"templates in the second generator": {
			`{matrix: {generators: [{list: {elements: [{e: dev}]}}, {clusters: {selector: {matchLabels: {env: "{{.e}}"}}, values: {a: "{{.e}}", b: "{{.name}}"}}}]}}`,
			"", "{{.values.a}}-{{.values.b}}", "dev-dev",
		},
		"elements from a file": {
			`{matrix: {generators: [{git: {files: [{path: sites/eu/config.yaml}]}}, {list: {elementsYaml: "{{.apps | toJson}}"}}]}}`,
			"", "{{.site.name}}-{{.app}}-{{.site.size}}", "eu-cart-3 eu-pay-3",
		},
		"the first of a matrix wins": {`{matrix: {generators: [` + letters + `, {list: {elements: [{k: z}]}}]}}`, "", "{{.k}}", "a b"},
		"flat list":                  {`{clusters: {flatList: true}}`, "", "n{{len .clusters}}", "n3"},
		"functions":                  {`{list: {elements: [{k: "Feat/My.long_branch"}]}}`, "", `{{slugify 12 .k}}.{{slugify 7 false .k}}.{{dig "z" "none" .}}`, "feat-my-long.feat-my.none"},
	} {
		for goTemplate, name := range map[bool]string{false: c.tags, true: c.goTemplate} {
			if name == "" {
				continue
			}
			t.Run(fmt.Sprint(title, " ", goTemplate), func(t *testing.T) {
				got := expand(t, goTemplate, c.generators, name, "")
				var names []string
				for _, application := range got.Applications {
					names = append(names, application.Name)
				}
				if strings.Join(names, " ") != c.want || got.Problems != nil {
					t.Errorf("got %q and %v, want %s", names, got.Problems, c.want)
				}
			})
		}
	}
}

func TestPatchChangesAllButTheProject(t *testing.T) {
	got := expand(t, true, letters, "{{.k}}", `templatePatch: '{{if eq .k "b"}}spec: {project: other, syncPolicy: {automated: {}}}{{end}}'`)
	var specs []string
	for _, application := range got.Applications {
		specs = append(specs, fmt.Sprint(application.Object["spec"]))
	}
	if want := []string{"map[project:shop]", "map[project:shop syncPolicy:map[automated:map[]]]"}; !slices.Equal(specs, want) {
		t.Errorf("got %q and %v, want %q", specs, got.Problems, want)
	}
}

func TestProblemsNameTheirFieldAndCause(t *testing.T) {
	hundred := `{list: {elements: [` + strings.Repeat("{}, ", 100) + `]}}`
	square := `{matrix: {generators: [` + hundred + `, ` + hundred + `]}}`
	const name, first = "[spec template metadata name]", "[spec generators 0"
	for title, c := range map[string]struct {
		goTemplate                         bool
		generators, name, more, path, says string
		unsupported                        bool
	}{
		"unknown tag":          {false, letters, "{{kk}}", "", name, `"{{kk}}"`, false},
		"Go without the flag":  {false, letters, "{{.k}}", "", name, `"{{.k}}"`, false},
		"tag with the flag":    {true, letters, "{{k}}", "", name, `function "k" not defined`, false},
		"no value":             {true, letters, "{{.kk}}", "", name, "<no value>", false},
		"missing key":          {true, letters, "{{.kk}}", "goTemplateOptions: [missingkey=error]", name, `no entry for key "kk"`, false},
		"unknown option":       {true, letters, "a", "goTemplateOptions: [strict]", "[spec goTemplateOptions]", "strict", false},
		"environment":          {true, letters, `{{env "HOME"}}`, "", name, "not defined", false},
		"bad name":             {false, folders, "{{path.basename}}", "", name, "Pay_Desk", false},
		"bad patch":            {true, letters, "a", "templatePatch: 'a: ['", "[spec templatePatch]", "YAML", false},
		"number in a list":     {false, `{list: {elements: [{k: 1}]}}`, "a", "", first + " list elements 0 k]", "not a string", false},
		"mistyped":             {false, `{list: {elements: 3}}`, "a", "", first + "]", "list.elements cannot be a number", false},
		"misspelt generator":   {false, `{lists: {}}`, "a", "", first + "]", "lists", false},
		"file does not parse":  {false, `{git: {files: [{path: "*/settings.yaml"}]}}`, "a", "", first + " git files]", "sites/broken/settings.yaml", false},
		"file holds no map":    {false, `{git: {files: [{path: "*/sentence.yaml"}]}}`, "a", "", first + " git files]", "neither", false},
		"matrix of one":        {false, `{matrix: {generators: [` + letters + `]}}`, "a", "", first + " matrix generators]", "two", false},
		"matrix disagrees":     {false, `{matrix: {generators: [` + letters + `, ` + letters + `]}}`, "a", "", first + " matrix]", "parameter k", false},
		"merge key twice":      {false, `{merge: {mergeKeys: [z], generators: [` + letters + `, ` + letters + `]}}`, "a", "", first + " merge generators 0]", "merge key", false},
		"online":               {false, `{matrix: {generators: [` + letters + `, {pullRequest: {}}]}}`, "a", "", first + " matrix generators 1 pullRequest]", "pullRequest", true},
		"random":               {true, letters, "{{randAlpha 3}}", "", name, "randAlpha", true},
		"too many":             {false, `{matrix: {generators: [` + square + `, ` + square + `]}}`, "a", "", first + " matrix generators 0 matrix]", "5000", true},
		"silent loop":          {true, letters, "{{range 1000000000000}}{{end}}", "", name, "limit", true},
		"list beyond a limit":  {true, letters, "{{until 1000000000000}}", "", name, "limit", true},
		"text beyond a limit":  {true, letters, `{{repeat 1000000000000 "a"}}`, "", name, "limit", true},
		"nested three levels":  {false, `{matrix: {generators: [{matrix: {generators: [{merge: {}}, {}]}}, {}]}}`, "a", "", first + " matrix generators 0 matrix generators 0]", "nested", false},
		"git without patterns": {false, `{git: {}}`, "a", "", first + " git]", "directories or files", false},
	} {
		t.Run(title, func(t *testing.T) {
			got := expand(t, c.goTemplate, c.generators, c.name, c.more)
			if len(got.Problems) != 1 {
				t.Fatalf("got %v, want one problem", got.Problems)
			}
			problem := got.Problems[0]
			_, unsupported := errors.AsType[*appset.UnsupportedError](problem.Err)
			if fmt.Sprint(problem.Path) != c.path || !strings.Contains(problem.Error(), c.says) || unsupported != c.unsupported {
				t.Errorf("got %q at %v (unsupported: %t), want %q at %s", problem.Error(), problem.Path, unsupported, c.says, c.path)
			}
		})
	}
}
