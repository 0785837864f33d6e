package rulebooktest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/test/testtool"
)

const twoIngresses = `
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: a}
spec: {rules: [{host: shop.example}], defaultBackend: {service: {name: gone, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: b}
spec: {rules: [{host: shop.example}]}
`

func TestThePackInTheManualPassesItsTestsAndRunsInTheEngine(t *testing.T) {
	t.Parallel()
	page, project := string(must(os.ReadFile("../../docs/contributing/packs.md"))(t)), t.TempDir()
	rulebook := filepath.Join(project, "policies")
	testtool.Check(t, os.CopyFS(rulebook, os.DirFS(policiesFolder)))
	files := regexp.MustCompile("(?s)`(policies/[^`]+)`:\n\n```rego\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(files) != strings.Count(page, "```rego") {
		t.Fatal("the page has Rego that is no file of the pack")
	}
	for _, file := range files {
		name := filepath.Join(project, file[1])
		testtool.Check(t, os.MkdirAll(filepath.Dir(name), 0o755))
		testtool.Check(t, os.WriteFile(name, []byte(file[2]), 0o600))
	}

	args := strings.Fields(regexp.MustCompile(`bin/tools/opa (.*)`).FindStringSubmatch(page)[1])
	if output := testtool.Run(t, project, testtool.Path(t, "opa"), append(args, "--timeout", "1m")...); !strings.Contains(string(output), "PASS: 5/5") {
		t.Errorf("its tests give:\n%s", output)
	}

	input := engine.Input{Documents: must(parse.Parse(t.Context(), "ingress.yaml", []byte(twoIngresses)))(t).Documents}
	var got []string
	for _, v := range must(must(engine.New(os.DirFS(rulebook)))(t).Evaluate(t.Context(), input))(t).Report().Violations {
		if strings.HasPrefix(v.Rule, "ingress/") {
			got = append(got, v.Resource.Name+" "+v.Rule)
		}
	}
	slices.Sort(got)
	if want := []string{"a ingress/backend-not-found", "a ingress/host-claimed-twice", "b ingress/host-claimed-twice"}; !slices.Equal(got, want) {
		t.Errorf("the engine finds %q, want %q", got, want)
	}
}
