package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute"
	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/policies"
	"github.com/statute/statute/test/testregistry"
	"github.com/statute/statute/test/testtool"
)

const (
	manifests = "../../../bundles"
	examples  = "../../../testdata/"
)

func built(t *testing.T) string {
	folder := t.TempDir()
	testtool.Check(t, buildAll(manifests, folder))
	return folder
}

func unpacked(t *testing.T, bundle string) string {
	folder := t.TempDir()
	testtool.Run(t, folder, "tar", "-xzf", bundle)
	return folder
}

// broken returns the id of each error that Statute finds in an example, under policies.
func broken(t *testing.T, example string, policies ...string) (ids []string) {
	evaluator := testtool.Must(statute.New(t.Context(), statute.Options{Policies: policies}))
	for _, v := range testtool.Must(evaluator.Eval(t.Context(), statute.Input{Paths: []string{examples + example}})).Violations {
		if v.Severity == engine.Error {
			ids = append(ids, v.Rule)
		}
	}
	slices.Sort(ids)
	return ids
}

func TestEveryPackHasABundleAndBuildsRepeat(t *testing.T) {
	first, second := built(t), built(t)
	everything := unpacked(t, filepath.Join(first, "all.tar.gz"))
	for _, module := range testtool.Must(readRulebook()) {
		if _, err := os.Stat(everything + module.Path); err != nil {
			t.Errorf("bundles/all.json has no root for %s", module.Path)
		}
	}
	for _, name := range append(testtool.Must(engine.New(policies.FS)).Packs(), "all") {
		// These two only serve other packs, whose bundles hold them.
		if name += ".tar.gz"; name != "input.tar.gz" && name != "core.tar.gz" &&
			!bytes.Equal(testtool.Must(os.ReadFile(filepath.Join(first, name))), testtool.Must(os.ReadFile(filepath.Join(second, name)))) {
			t.Errorf("two builds of %s differ", name)
		}
	}
}

func TestStockOPAFindsWhatTheEngineFinds(t *testing.T) {
	bundles := built(t)
	for name, example := range map[string]string{
		"all": "shop", "bmc": "bmc", "fleet": "fleet", "gateway": "shop", "mesh": "mesh", "readiness": "readiness",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var files []map[string]any
			for _, file := range testtool.Must(source.Read(t.Context(), []string{examples + example}, source.Options{})).Files {
				for _, document := range file.Documents {
					files = append(files, map[string]any{"path": file.Name, "contents": testtool.Must(ast.JSON(document.Value))})
				}
			}
			input := filepath.Join(t.TempDir(), "input.json")
			testtool.Check(t, os.WriteFile(input, testtool.Must(json.Marshal(files)), 0o600))

			var got []string
			testtool.Check(t, json.Unmarshal(testtool.Run(t, bundles, testtool.Path(t, "opa"),
				"eval", "-f", "raw", "-b", name+".tar.gz", "-i", input, "sort([found.rule | some found in data.main.deny])"), &got))
			if want := broken(t, example); !slices.Equal(got, want) || len(want) == 0 {
				t.Errorf("OPA finds %q, want %q", got, want)
			}
		})
	}
}

func TestBundlesAreFetchedFromARegistry(t *testing.T) {
	registry, conftest := testregistry.Start(t), testtool.Path(t, "conftest")
	bundle := filepath.Join(built(t), "gateway.tar.gz")
	registry.Push(t, "gateway:whole", testtool.Must(os.ReadFile(bundle)))
	testtool.Run(t, unpacked(t, bundle), conftest, "push", "--tls=false", "--rego-version", "v1", "-p", ".", registry.Open+"/gateway:files")

	want := broken(t, "shop")
	for _, tag := range []string{"whole", "files"} {
		if got := broken(t, "shop", "oci://"+registry.Open+"/gateway:"+tag); !slices.Equal(got, want) {
			t.Errorf("under gateway:%s Statute finds %q, want %q", tag, got, want)
		}
	}

	project := t.TempDir()
	testtool.Run(t, project, conftest, "pull", "--tls=false", "oci://"+registry.Open+"/gateway:files")
	output, _ := exec.CommandContext(t.Context(), conftest, "test", "--combine", "-p", filepath.Join(project, "policy"), examples+"shop").CombinedOutput()
	for _, id := range want {
		if !strings.Contains(string(output), "error["+id+"]") {
			t.Errorf("conftest does not find %s:\n%s", id, output)
		}
	}
}

func TestABundleTakesItsPacksPlace(t *testing.T) {
	folder := unpacked(t, filepath.Join(built(t), "gateway.tar.gz"))
	silenced := filepath.Join(folder, "gateway/rules/backend_not_found.rego")
	rule := strings.ReplaceAll(string(testtool.Must(os.ReadFile(silenced))), "\nreport.", "\nunreported.")
	testtool.Check(t, os.WriteFile(silenced, []byte(rule), 0o600))
	// A user's policy may lie beside it, as after conftest pull.
	testtool.Check(t, os.WriteFile(filepath.Join(folder, "mine.rego"), []byte("package main\n\ndeny contains \"no\" if input.kind == \"GatewayClass\"\n"), 0o600))
	testtool.Check(t, os.WriteFile(filepath.Join(folder, "gateway/rules/new.rego"), []byte(`# METADATA
# title: A newer rule
# custom: {severity: error}
package statute.gateway.rules.newer

import data.statute.lib.result

report.class contains result.violation(rego.metadata.chain(), {"path": [], "message": "new", "fix": ""})
`), 0o600))

	want := slices.DeleteFunc(broken(t, "shop"), func(id string) bool { return id == "gateway/backend-not-found" })
	want = slices.Sorted(slices.Values(append(want, "gateway/newer", "main/deny")))
	if got := broken(t, "shop", folder); !slices.Equal(got, want) {
		t.Errorf("Statute finds %q, want %q", got, want)
	}
}

func TestOneQueryGivesStockOPATheComputedStatuses(t *testing.T) {
	var items []any
	for _, file := range testtool.Must(source.Read(t.Context(), []string{examples + "shop"}, source.Options{})).Files {
		for _, document := range file.Documents {
			items = append(items, testtool.Must(ast.JSON(document.Value)))
		}
	}
	bundles := built(t)
	list := testtool.Must(json.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": items}))
	testtool.Check(t, os.WriteFile(filepath.Join(bundles, "objects.json"), list, 0o600))
	var got engine.Report
	testtool.Check(t, json.Unmarshal(testtool.Run(t, bundles, testtool.Path(t, "opa"),
		"eval", "-b", "gateway.tar.gz", "-i", "objects.json", "-f", "raw", "data.main.report"), &got))

	evaluator := testtool.Must(statute.New(t.Context(), statute.Options{}))
	want := testtool.Must(evaluator.Eval(t.Context(), statute.Input{Paths: []string{examples + "shop"}}))
	statuses := func(report *engine.Report) map[string]string {
		all := map[string]string{}
		for _, resource := range report.Resources {
			if resource.Status != nil {
				all[resource.String()] = string(resource.Status)
			}
		}
		return all
	}
	if got, want := statuses(&got), statuses(want); !maps.Equal(got, want) || len(want) == 0 {
		t.Errorf("OPA computes %v, want %v", got, want)
	}
}
