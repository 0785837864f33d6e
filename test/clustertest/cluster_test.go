package clustertest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/statute/statute/engine"
)

func runStatute(t *testing.T, args ...string) (stdout, stderr string, status int) {
	t.Helper()
	var out, errs bytes.Buffer
	process := exec.CommandContext(t.Context(), statute, append(args, "--config=")...)
	process.Stdout, process.Stderr = &out, &errs
	if err := process.Run(); process.ProcessState == nil {
		t.Fatal(err)
	}
	return out.String(), errs.String(), process.ProcessState.ExitCode()
}

// onCluster runs a command with --cluster, which must not end in exit 2.
func onCluster(t *testing.T, kubeconfig string, args ...string) string {
	t.Helper()
	stdout, stderr, status := runStatute(t, append(args, "--cluster", "--kubeconfig", kubeconfig)...)
	if status > 1 || stderr != "" {
		t.Fatalf("exit %d: %s", status, stderr)
	}
	return stdout
}

func evalJSON(t *testing.T, args ...string) (report engine.Report) {
	t.Helper()
	stdout, stderr, _ := runStatute(t, append([]string{"eval", "-o", "json"}, args...)...)
	if err := json.Unmarshal([]byte(stdout), &report); err != nil {
		t.Fatalf("%v: %s", err, stderr)
	}
	return report
}

// rulesOn returns those that an object of the site breaks.
func (s site) rulesOn(report engine.Report, name string) (rules []string) {
	for _, v := range report.Violations {
		if v.Resource != nil && v.Resource.Namespace == s.namespace && v.Resource.Name == name {
			rules = append(rules, v.Rule)
		}
	}
	return rules
}

// report writes a route's status as its controller would.
func (s site) report(name, accepted, reason string) {
	condition := `{"type": %q, "status": %q, "reason": %q, "message": "", "observedGeneration": 1, "lastTransitionTime": "2026-01-01T00:00:00Z"}`
	s.must("", "patch", "httproute", name, "--subresource=status", "--type=merge", "-p", fmt.Sprintf(
		`{"status": {"parents": [{"parentRef": {"name": "edge", "sectionName": "http"}, "controllerName": "gateway.envoyproxy.io/gatewayclass-controller",
		"conditions": [`+condition+`, `+condition+`]}]}}`, "Accepted", accepted, reason, "ResolvedRefs", "True", "ResolvedRefs"))
}

const endpoints = `---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 80}]
endpoints: [{addresses: [192.0.2.1]}]
`

func TestAStaleStatusAndADriftedOneAreFound(t *testing.T) {
	s := newSite(t, endpoints, route("sound", "web"), route("stale", "web"), route("drifted", "gone"))
	s.report("sound", "True", "Accepted")
	s.report("stale", "True", "Accepted")
	s.must("", "patch", "httproute", "stale", "--type=merge", "-p", `{"spec": {"hostnames": ["moved.example.com"]}}`)
	// The controller once accepted it, and has not noticed that the Service is gone.
	s.report("drifted", "True", "Accepted")

	report := evalJSON(t, "--cluster", "--kubeconfig", shared.Kubeconfig)
	for name, want := range map[string][]string{
		"sound":   nil,
		"stale":   {"gateway/stale-status"},
		"drifted": {"gateway/backend-not-found", "gateway/status-drift"},
	} {
		if got := s.rulesOn(report, name); !slices.Equal(got, want) {
			t.Errorf("%s breaks %v, want %v", name, got, want)
		}
	}
}

func TestEveryCommandReadsTheCluster(t *testing.T) {
	s := newSite(t, endpoints, route("shop", "web"))
	folder := t.TempDir()
	good, bad := writeFile(t, filepath.Join(folder, "good.yaml"), route("shop", "web")), writeFile(t, filepath.Join(folder, "bad.yaml"), route("shop", "wbe"))
	run := func(args ...string) string {
		return onCluster(t, shared.Kubeconfig, append(args, "-n", s.namespace)...)
	}

	report := evalJSON(t, good, "--cluster", "--kubeconfig", shared.Kubeconfig, "--context", "envtest", "-n", s.namespace)
	if len(report.Resources) != 1 || len(report.Violations) != 0 || report.Summary.Inventory == 0 {
		t.Errorf("a file over the cluster gives %+v, want only its own healthy route", report)
	}
	check(t, holds(run("eval", bad), "gateway/backend-not-found", "bad.yaml:9", "does not exist"))
	check(t, holds(run("diff", good, bad), "gateway/backend-not-found"))
	check(t, holds(run("explain", "httproute/"+s.namespace+"/shop"), "Gateway "+s.namespace+"/edge"))
	check(t, holds(run("trace", "GET", "http://shop.example.com/", "--gateway", s.namespace+"/edge"), s.namespace+"/web"))
	run("baseline", "--baseline", filepath.Join(folder, "baseline.yaml"))
	check(t, holds(run("eval", "--baseline", filepath.Join(folder, "baseline.yaml")), "!gateway/"))
}

// Its certificate needs cert-manager's CRDs, so the default installation is only rendered.
func TestTheDefaultInstallationRenders(t *testing.T) {
	noteSources(t)
	check(t, holds(must(shared.Kubectl(t.Context(), "", "kustomize", root+"/deploy"))(t),
		"cert-manager.io/inject-ca-from: statute-system/statute-ca", "- statute.statute-system.svc", "image: registry.example.com/statute",
		"!failurePolicy: Fail", "!--mode=enforce", "!- secrets"))
}

func TestAListOfSeveralPagesIsReadWhole(t *testing.T) {
	s := newSite(t)
	const count = 600
	configMaps := shared.Client.Resource(schema.GroupVersionResource{Version: "v1", Resource: "configmaps"}).Namespace(s.namespace)
	for i := range count {
		var object unstructured.Unstructured
		object.SetName(fmt.Sprint("map-", i))
		must(configMaps.Create(t.Context(), &object, metav1.CreateOptions{}))(t)
	}
	resources := evalJSON(t, "--cluster", "--kubeconfig", shared.Kubeconfig).Resources
	got := len(slices.DeleteFunc(resources, func(r engine.Resource) bool { return r.Kind != "ConfigMap" || r.Namespace != s.namespace }))
	if got != count {
		t.Errorf("read %d of %d", got, count)
	}
}

func TestAForbiddenKindIsUnknownAndTheReportSaysSo(t *testing.T) {
	s := newSite(t, secureGateway)
	limited := must(shared.KubeconfigOf(t.Context(), "statute-system", "statute"))(t)
	const missing = "gateway/certificate-not-found"
	if rules := s.rulesOn(evalJSON(t, "--cluster", "--kubeconfig", shared.Kubeconfig), "secure"); !slices.Contains(rules, missing) {
		t.Errorf("an administrator is told %v, want %s", rules, missing)
	}
	if rules := s.rulesOn(evalJSON(t, "--cluster", "--kubeconfig", limited), "secure"); slices.Contains(rules, missing) {
		t.Errorf("one who may not list Secrets is told %v", rules)
	}
	for _, format := range []string{"text", "yaml", "sarif", "junit", "github", "html", "markdown"} {
		check(t, holds(onCluster(t, limited, "eval", "-o", format, "--all"), "input/kind-not-read", "secrets"))
	}
}

func TestAFailingAggregatedAPISpoilsNothingElse(t *testing.T) {
	s := newSite(t, route("early", "absent"))
	const failing = `{apiVersion: apiregistration.k8s.io/v1, kind: APIService, metadata: {name: v1alpha1.multicluster.x-k8s.io}, spec: {
  group: multicluster.x-k8s.io, version: v1alpha1, groupPriorityMinimum: 1, versionPriority: 1, service: {namespace: default, name: absent}}}`
	s.apply("---\n" + failing)
	defer s.must("---\n"+failing, "delete", "-f", "-")
	eventually(t, func() error {
		return holds(onCluster(t, shared.Kubeconfig, "eval", "-o", "json"),
			"multicluster.x-k8s.io/ServiceImport could not be listed", "Service "+s.namespace+"/absent does not exist")
	})
	s.guard()
}

func TestNoPolicySeesASecretsValues(t *testing.T) {
	s := newSite(t, tlsSecret, secureGateway)
	s.must("", "annotate", "secret", "tls", "example.com/copy=hunter2")
	policy := writeFile(t, filepath.Join(t.TempDir(), "show.rego"), `# METADATA
# title: Shows a Secret
package statute.acme.rules.show

kinds := ["/Secret"]

deny contains json.marshal(input)
`)
	output := onCluster(t, shared.Kubeconfig, "eval", "-o", "json", "--policy", policy)
	check(t, holds(output, "acme/show", "tls.key", "!hunter2", "!aHVudGVyMg", "!gateway/certificate-invalid"))
}

func TestAClusterThatCannotBeReadIsExit2(t *testing.T) {
	s := newSite(t)
	s.must("", "create", "serviceaccount", "nobody")
	nobody := must(shared.KubeconfigOf(t.Context(), s.namespace, "nobody"))(t)
	for cause, flags := range map[string][]string{
		"cannot read the cluster at http://127.0.0.1:": {"--cluster", "--kubeconfig", unreachableKubeconfig(t)},
		"is forbidden":                    {"--cluster", "--kubeconfig", nobody},
		`context "other" does not exist`:  {"--cluster", "--kubeconfig", shared.Kubeconfig, "--context", "other"},
		"absent.kubeconfig: no such file": {"--cluster", "--kubeconfig", "absent.kubeconfig"},
		"need --cluster":                  {"--kubeconfig", shared.Kubeconfig},
	} {
		stdout, stderr, status := runStatute(t, append([]string{"eval"}, flags...)...)
		if status != 2 || stdout != "" || !strings.Contains(stderr, cause) {
			t.Errorf("%v: exit %d with %q and %q, want 2 and %q", flags, status, stdout, stderr, cause)
		}
	}
}
