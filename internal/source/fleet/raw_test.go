package fleet

import (
	"strings"
	"testing"

	"github.com/statute/statute/internal/source"
)

func TestOverlays(t *testing.T) {
	const service = "apiVersion: v1\nkind: Service\nmetadata: {name: web}\nspec:\n  ports:\n  - {name: http, port: 80}\n"
	folder := repositoryOf(map[string]string{
		"web.yaml":                         service,
		"nested/fleet.yaml":                "",
		"nested/web.yaml":                  service,
		"overlays/merge/web_patch.yaml":    "spec:\n  type: NodePort\n  ports: [{name: tls, port: 443}]",
		"overlays/steps/web_patch.yaml":    "- {op: replace, path: /spec/ports/0/port, value: 81}",
		"overlays/whole/web.yaml":          strings.Replace(service, "80", "8080", 1),
		"overlays/misnamed/wbe_patch.yaml": "spec: {}",
	}).At(".")
	for overlays, want := range map[string]string{
		"":            `[{"name":"http","port":80}]`,
		"merge":       `[{"name":"tls","port":443},{"name":"http","port":80}]`,
		"steps":       `[{"name":"http","port":81}]`,
		"steps whole": `[{"name":"http","port":8080}]`,
		"misnamed":    "this file patches wbe.yaml, which does not exist",
	} {
		b := readBundle(t.Context(), site{folder: folder}, &gitRepo{})
		b.base.YAML.Overlays = strings.Fields(overlays)
		out := newVariant(b, b.layers()).raw(t.Context())
		if len(out.Documents) != 1 {
			t.Fatalf("%s: got %d documents", overlays, len(out.Documents))
		}
		got, err := source.JSON(out.Documents[0].Value)
		for _, failure := range out.Failures {
			got = append(got, failure.Message...)
		}
		if err != nil || !strings.Contains(string(got), want) {
			t.Errorf("%s: got %s, want %s", overlays, got, want)
		}
		if patched, kept := out.Documents[0].At("spec", "type"), out.Documents[0].At("kind"); overlays == "merge" &&
			(patched.File != "overlays/merge/web_patch.yaml" || patched.Line != 2 || kept.File != "web.yaml") {
			t.Errorf("the patched field is at %v, and another at %v", patched, kept)
		}
	}
}
