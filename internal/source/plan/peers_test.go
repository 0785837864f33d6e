package plan_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
	"github.com/statute/statute/test/testtool"
)

// unpack writes an archive of testdata to a folder.
func unpack(t *testing.T, name string) string {
	t.Helper()
	folder := t.TempDir()
	if err := os.CopyFS(folder, testtool.Must(txtar.FS(testtool.Must(txtar.ParseFile(filepath.Join("testdata", name)))))); err != nil {
		t.Fatal(err)
	}
	return folder
}

func rendered(t *testing.T, path string, keep func(plan.Document) bool) (objects []string) {
	t.Helper()
	environment := testtool.Must(plan.Make(t.Context(), plan.Options{Paths: []string{path}})).Environments[0]
	if len(environment.Failures) > 0 {
		t.Fatalf("%s: %+v", path, environment.Failures)
	}
	for _, document := range environment.Documents {
		if keep(document) {
			objects = append(objects, string(testtool.Must(source.JSON(document.Value))))
		}
	}
	return objects
}

func compare(t *testing.T, got []string, printed []byte) {
	t.Helper()
	var want []string
	for _, document := range testtool.Must(parse.Parse(t.Context(), "printed.yaml", printed)).Documents {
		want = append(want, string(testtool.Must(source.JSON(document.Value))))
	}
	slices.Sort(got)
	slices.Sort(want)
	if len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestEqualsKustomizeBuild(t *testing.T) {
	kustomize, folder := testtool.Peer(t, "kustomize"), unpack(t, "kustomize.txtar")
	for _, overlay := range []string{"base", "modern", "deprecated", "plugins", "placeholders"} {
		t.Run(overlay, func(t *testing.T) {
			got := rendered(t, filepath.Join(folder, overlay), func(plan.Document) bool { return true })
			compare(t, got, testtool.Run(t, folder, kustomize, "build", overlay))
		})
	}
}

func TestEqualsFluxBuild(t *testing.T) {
	flux, folder := testtool.Peer(t, "flux"), unpack(t, "flux.txtar")
	for _, name := range []string{"edited", "generated"} {
		t.Run(name, func(t *testing.T) {
			got := rendered(t, folder, func(d plan.Document) bool {
				return slices.Contains(d.Origin.DeployedBy, "kustomize.toolkit.fluxcd.io/Kustomization/flux-system/"+name)
			})
			printed := testtool.Run(t, folder, flux, "build", "kustomization", name, "--dry-run", "--path", name, "--kustomization-file", "cluster/"+name+".yaml")
			// Statute does not add the labels by which Flux knows its own. Every object here has another.
			lines := slices.DeleteFunc(strings.SplitAfter(string(printed), "\n"), func(line string) bool {
				return strings.HasPrefix(line, "    kustomize.toolkit.fluxcd.io/name")
			})
			compare(t, got, []byte(strings.Join(lines, "")))
		})
	}
}
