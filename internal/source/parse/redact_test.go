package parse_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/statute/statute/internal/source/parse"
)

const wellWritten = `apiVersion: v1
kind: Secret
metadata:
  name: db
  labels:
    app: shop
stringData:
  DB_URL: hunter2
  KEY: |
    hunter2
data:
  DB_PIN: hunter2
---
apiVersion: v1
kind: Service
metadata:
  name: web`

// slipsOf returns a text with each line in turn dropped, doubled, moved, indented otherwise or mistyped.
func slipsOf(text string) (slipped []string) {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		bare := strings.TrimSpace(line)
		for _, instead := range []string{
			"", line + "\n" + line, bare, "  " + bare, "    " + bare, "  - " + bare, "  {" + bare + "}",
			strings.Replace(line, ":", "s:", 1), strings.Replace(line, ": ", ":", 1), strings.Replace(line, ": ", "=", 1),
			strings.Replace(line, ": ", ": *", 1), strings.Replace(line, ": ", ": !!int ", 1), strings.ToLower(line), line + "x",
		} {
			slipped = append(slipped, strings.Join(slices.Concat(lines[:i], []string{instead}, lines[i+1:]), "\n"))
		}
	}
	return slipped
}

func TestNoSlipShowsASecret(t *testing.T) {
	for _, text := range slipsOf(wellWritten) {
		var shown []string
		file, err := parse.Parse(t.Context(), "a.yaml", []byte(text))
		if err != nil {
			shown = append(shown, err.Error())
		} else {
			for line := range 20 {
				for column := range 20 {
					excerpt, _, _, _ := file.Excerpt(line, column)
					shown = append(shown, excerpt)
				}
			}
			for _, document := range file.Documents {
				// A rule of the user's own may quote any part of its subject.
				shown = append(shown, parse.WithoutSecrets(document.Value).String(), file.Redact(document.Locator.Locate(nil).Line, document.Value.String()))
			}
		}
		if i := slices.IndexFunc(shown, func(s string) bool { return strings.Contains(s, secret) }); i >= 0 {
			t.Errorf("%s\nshows %s", text, shown[i])
		}
	}
}

func TestASecretIsStillNamed(t *testing.T) {
	file := mustParse(t, "a.yaml", wellWritten)
	for line, want := range map[int]string{2: "kind: Secret", 4: "  name: db", 8: "", 17: "  name: web"} {
		if got, _, _, _ := file.Excerpt(line, 0); got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
	want := `{"apiVersion": "v1", "kind": "Secret", "stringData": {"DB_URL": "", "KEY": ""}, "data": {"DB_PIN": ""},
		"metadata": {"name": "db", "labels": {"app": "shop"}, "annotations": {"statute/redacted": "true"}}}`
	if got := parse.WithoutSecrets(file.Documents[0].Value); got.Compare(ast.MustParseTerm(want).Value) != 0 {
		t.Errorf("got %v", got)
	}
	if got := file.Redact(17, "no Service hunter2"); got != "no Service hunter2" {
		t.Errorf("a message about another object became %q", got)
	}
}

func TestWithoutSecretsLeavesOtherObjects(t *testing.T) {
	file := mustParse(t, "a.yaml", "{kind: ConfigMap, metadata: {}, data: {a: b}}\n---\n{kind: Gateway, spec: {refs: [{kind: Secret, name: a, group: b}], token: c}}")
	for _, document := range file.Documents {
		if got := parse.WithoutSecrets(document.Value); got.Compare(document.Value) != 0 {
			t.Errorf("%v became %v", document.Value, got)
		}
	}
}

func TestKustomizesErrorsAreMadeSafe(t *testing.T) {
	const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\n"
	for _, c := range []struct{ kustomization, file, stays string }{
		{"secretGenerator: [{name: a, files: [A=hunter2]}]", "", "file sources"},
		{"secretGenerator: [{name: a, envs: [A=hunter2]}]", "", "env source files"},
		{"secretGenerator: [{name: a, envs: [gone.env], literals: [A=hunter2]}]", "", "gone.env"},
		{"secretGenerator: [{name: a, literals: [hunter2]}]", "", "expected key=value"},
		{"secretGenerator: [{name: a, envs: [file]}]", "A=hunter2\xff", "invalid utf8"},
		{"patches: [{patch: 'stringData: {a: hunter2'}]", "", "unable to parse"},
		{"resources: [file]", head + "stringData: {a: hunter2, a: hunter2}", "already defined"},
		{"resources: [file]", head + "stringData: {a: *hunter2}", "unknown anchor"},
		{"resources: [file]", head + "stringData:\n--- hunter2\n", "separator"},
		{"resources: [file]", "apiVersion: v1\nkind: Secret\nmetadata: {annotations: {a: hunter2}}", "missing metadata.name"},
	} {
		disk := filesys.MakeFsInMemory()
		for name, text := range map[string]string{"kustomization.yaml": c.kustomization, "file": c.file} {
			if err := disk.WriteFile(name, []byte(text)); err != nil {
				t.Fatal(err)
			}
		}
		built, err := krusty.MakeKustomizer(krusty.MakeDefaultOptions()).Run(disk, ".")
		if err == nil {
			_, err = built.AsYaml()
		}
		if err == nil {
			t.Errorf("%s builds", c.kustomization)
			continue
		}
		got := parse.SafeMessage(err.Error(), mustParse(t, "k.yaml", c.kustomization).Documents[0].Value)
		if strings.Contains(got, secret) || !strings.Contains(got, c.stays) {
			t.Errorf("%q became %q", err, got)
		}
	}
}
