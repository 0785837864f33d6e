package main

import (
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	chart "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"github.com/statute/statute/test/testtool"
)

// remoteSources names HOST in every way that a repository can.
var remoteSources = map[string]string{
	"flux.yaml": `apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata: {name: charts}
spec: {interval: 1h, url: "http://HOST"}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: indexed}
spec: {interval: 1h, chart: {spec: {chart: web, version: 1.0.0, sourceRef: {kind: HelmRepository, name: charts}}}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: OCIRepository
metadata: {name: web}
spec: {interval: 1h, url: "oci://HOST/web", ref: {tag: 1.0.0}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: pulled}
spec: {interval: 1h, chartRef: {kind: OCIRepository, name: web}}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: other}
spec: {interval: 1h, url: "http://HOST/team/other"}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: other}
spec: {interval: 1h, prune: true, path: ./elsewhere, sourceRef: {kind: GitRepository, name: other}}
`,
	"based/kustomization.yaml":    "resources: ['http://HOST/team/base//deploy?ref=v1']",
	"inflated/kustomization.yaml": "helmCharts: [{name: web, repo: 'http://HOST', valuesFile: 'http://HOST/values.yaml'}]",
	"umbrella/Chart.yaml":         "{apiVersion: v2, name: umbrella, version: 1.0.0, dependencies: [{name: web, version: 1.0.0, repository: 'http://HOST'}]}",
	"checked/Chart.yaml":          "{apiVersion: v2, name: checked, version: 1.0.0}",
	"checked/values.schema.json":  `{"$ref": "http://HOST/schema.json"}`,
}

func TestNoConnectionIsOpenedWithoutFetch(t *testing.T) {
	served, folder, cache := t.TempDir(), t.TempDir(), t.TempDir()
	for _, variable := range []string{"HELM_CONFIG_HOME", "DOCKER_CONFIG"} {
		t.Setenv(variable, t.TempDir())
	}
	testtool.Must(chartutil.Save(&chart.Chart{Metadata: &chart.Metadata{APIVersion: "v2", Name: "web", Version: "1.0.0"}}, served))
	for name, text := range map[string]string{"index.yaml": "entries: {web: [{version: 1.0.0, urls: [web-1.0.0.tgz]}]}", "values.yaml": "{}", "schema.json": "{}"} {
		testtool.Check(t, os.WriteFile(filepath.Join(served, name), []byte(text), 0o600))
	}
	var connections atomic.Int64
	server := httptest.NewUnstartedServer(http.FileServer(http.Dir(served)))
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			connections.Add(1)
		}
	}
	server.Start()
	defer server.Close()
	for name, text := range remoteSources {
		testtool.Check(t, os.MkdirAll(filepath.Join(folder, filepath.Dir(name)), 0o700))
		testtool.Check(t, os.WriteFile(filepath.Join(folder, name), []byte(strings.ReplaceAll(text, "HOST", server.Listener.Addr().String())), 0o600))
	}

	for _, run := range []struct {
		flag     string
		rendered int
		connects bool
	}{{"--fetch=false", 1, false}, {"--fetch", 4, true}, {"--fetch=false", 4, false}} {
		connections.Store(0)
		printed := printedBy(t, folder, []string{"eval", ".", "--cache-dir", cache, run.flag})
		if !strings.Contains(printed, fmt.Sprintf("%d of 5 Helm releases rendered", run.rendered)) || run.connects != (connections.Load() > 0) {
			t.Errorf("with %s it opened %d connections, and printed:\n%s", run.flag, connections.Load(), printed)
		}
	}
}
