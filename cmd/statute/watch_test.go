package main

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/statute/statute/test/testtool"
)

func gitopsCopy(t *testing.T) (folder string, save func(name, text string)) {
	folder = t.TempDir()
	testtool.Check(t, os.CopyFS(folder, os.DirFS(filepath.Join(repository, "testdata", "gitops"))))
	return folder, func(name, text string) {
		testtool.Check(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		testtool.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
}

func TestWatchShowsWhatEachSaveBreaksAndFixes(t *testing.T) {
	t.Parallel()
	folder, save := gitopsCopy(t)
	cart := string(testtool.Must(os.ReadFile(filepath.Join(folder, "apps", "cart.yaml"))))
	watch := testtool.Start(t, folder, "statute", "eval", "--watch", ".")
	watch.Await("1 error in ")

	// As editors save: under another name first.
	save("apps/.cart.tmp", strings.ReplaceAll(cart, "htps", "https"))
	testtool.Check(t, os.Rename(filepath.Join(folder, "apps", ".cart.tmp"), filepath.Join(folder, "apps", "cart.yaml")))
	if shown := watch.Await("0 new, 1 fixed. No violations"); !strings.Contains(shown, "gateway/no-matching-parent") {
		t.Errorf("it does not say what was fixed:\n%s", shown)
	}

	half, _, _ := strings.Cut(cart, "name: flux-system")
	save("apps/cart.yaml", half)
	if shown := watch.Await("statute: apps/cart.yaml:"); strings.Contains(shown, "removed") {
		t.Errorf("it takes half a file for a change:\n%s", shown)
	}
	save("apps/cart.yaml", cart)
	watch.Await("error[gateway/no-matching-parent]")
	watch.Await("1 error in ")

	template := filepath.Join("charts", "web", "templates", "route.yaml")
	save(template, strings.ReplaceAll(string(testtool.Must(os.ReadFile(filepath.Join(folder, template)))), "port: 80", "port: 81"))
	watch.Await("error[gateway/backend-port]")

	save("apps/new/folder/service.yaml", "{apiVersion: v1, kind: Service, metadata: {name: Bad_Name, namespace: shop}, spec: {ports: [{port: 80}]}}")
	watch.Await("error[input/invalid-field]")

	save("statute.yaml", "version: 1\nseverities: {input/invalid-field: ignore}\n")
	watch.Await("0 new, 1 fixed")
}

func TestWatchServesTheMetricsOfTheLatestReport(t *testing.T) {
	t.Parallel()
	folder, save := gitopsCopy(t)
	watch := testtool.Start(t, folder, "statute", "eval", "--watch", "--metrics-addr", "127.0.0.1:0", ".")
	url := regexp.MustCompile(`http://\S+`).FindString(watch.Await("Serving metrics"))
	expect := func(series ...string) string {
		t.Helper()
		response, err := http.DefaultClient.Do(testtool.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)))
		testtool.Check(t, err)
		defer response.Body.Close()
		metrics := string(testtool.Must(io.ReadAll(response.Body)))
		for _, line := range series {
			if !strings.Contains(metrics, "\n"+line+"\n") {
				t.Errorf("want %s in:\n%s", line, metrics)
			}
		}
		return metrics
	}
	watch.Await("1 error in ")
	checkMetrics(t, expect(`statute_rule_violations{rule="gateway/no-matching-parent",severity="error"} 1`, "statute_evaluation_failing 0"))

	save("cluster/extra.yaml", "apiVersion: v1\nkind: [")
	watch.Await("statute: cluster/extra.yaml:")
	expect(`statute_violations{severity="error"} 1`, "statute_evaluation_failing 1")

	testtool.Check(t, os.Remove(filepath.Join(folder, "apps", "cart.yaml")))
	testtool.Check(t, os.Remove(filepath.Join(folder, "cluster", "extra.yaml")))
	watch.Await("1 fixed")
	expect(`statute_violations{severity="error"} 0`, "statute_evaluation_failing 0")
}

func checkMetrics(t *testing.T, metrics string) {
	t.Helper()
	promtool := exec.CommandContext(t.Context(), testtool.Peer(t, "promtool"), "check", "metrics")
	promtool.Stdin = strings.NewReader(metrics)
	if output, err := promtool.CombinedOutput(); err != nil {
		t.Errorf("promtool: %v\n%s", err, output)
	}
}

func TestPromtoolAcceptsTheMetricsAndTheAlertRules(t *testing.T) {
	t.Parallel()
	alerts := filepath.Join("deploy", "monitor", "alerts.yaml")
	testtool.Run(t, repository, testtool.Peer(t, "promtool"), "check", "rules", alerts)
	metrics := printedBy(t, repository, []string{"eval", "-o", "prometheus", "--now", "2026-03-02T09:00:00Z", "testdata/fleet", "testdata/mesh", "testdata/bmc"})
	checkMetrics(t, metrics)
	for _, name := range regexp.MustCompile(`statute_(fleet|bmc|mesh|rule)_\w+`).FindAllString(string(testtool.Must(os.ReadFile(filepath.Join(repository, alerts)))), -1) {
		if !strings.Contains(metrics, "\n"+name+"{") {
			t.Errorf("an alert reads %s, which the examples do not give", name)
		}
	}
}

func TestAMetricHasABoundedNumberOfSeries(t *testing.T) {
	t.Parallel()
	var manifests strings.Builder
	for i := range 230 {
		fmt.Fprintf(&manifests, "---\n{apiVersion: example.com/v1, kind: Kind%d, metadata: {name: a, uid: u}}\n", i)
	}
	folder := t.TempDir()
	testtool.Check(t, os.WriteFile(filepath.Join(folder, "dump.yaml"), []byte(manifests.String()), 0o600))
	metrics := printedBy(t, folder, []string{"eval", "-o", "prometheus", "dump.yaml"})
	if strings.Count(metrics, "\nstatute_objects{") != 200 || !strings.Contains(metrics, `statute_dropped_series{metric="statute_objects"} 30`) {
		t.Errorf("want 200 series and 30 dropped:\n%s", metrics)
	}
}
