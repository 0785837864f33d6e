package policy

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/open-policy-agent/opa/v1/ast"
	"github.com/open-policy-agent/opa/v1/util"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testtool"
)

const (
	oldGateway   = "testdata/first-release/gateway.tar.gz"
	oldReadiness = "testdata/first-release/readiness.tar.gz"
)

// shop has a fault for the gateway, input, readiness, fleet, flux and workload packs, and one that is suppressed.
var shop = []string{
	`{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge, namespace: shop},
	  spec: {gatewayClassName: envoy, listeners: [{name: http, port: 80, protocol: HTTP}]}}`,
	`{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: envoy},
	  spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}}`,
	`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web, namespace: shop},
	  spec: {parentRefs: [{name: edge}], hostnmes: [a.example], rules: [{backendRefs: [{name: storefrnt, port: 80}]}]}}`,
	`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute,
	  metadata: {name: later, namespace: shop, annotations: {statute/ignore: "gateway/parent-not-found: it comes later"}}, spec: {parentRefs: [{name: soon}]}}`,
	`{apiVersion: v1, kind: Service, metadata: {name: storefront, namespace: shop}, spec: {ports: [{port: 80}]}}`,
	`{apiVersion: batch/v1, kind: Job, metadata: {name: migrate, namespace: shop, uid: a},
	  status: {conditions: [{type: Failed, status: "True", message: out of tries}]}}`,
	`{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps, namespace: shop},
	  spec: {interval: 1h, prune: true, sourceRef: {kind: GitRepository, name: gone}}}`,
	`{apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop}}`,
	`{apiVersion: v1, kind: Pod, metadata: {name: web, namespace: shop},
	  spec: {containers: [{name: web, image: web, envFrom: [{configMapRef: {name: setings}}]}]}}`,
	`{apiVersion: fleet.cattle.io/v1alpha1, kind: GitRepo, metadata: {name: shop, namespace: fleet-default},
	  spec: {repo: "https://git.example/shop", targets: [{clusterSelector: {matchExpressions: [{key: a, operator: Near}]}}]}}`,
}

func engineOf(t *testing.T, sources ...string) *engine.Engine {
	t.Helper()
	set, err := Load(t.Context(), from(sources...))
	testtool.Check(t, err)
	eng, err := set.Engine()
	testtool.Check(t, err)
	return eng
}

// findingsOn returns a sorted line for each violation on some YAML documents.
func findingsOn(t *testing.T, eng *engine.Engine, input engine.Input, documents ...string) []string {
	t.Helper()
	for _, text := range documents {
		var value any
		testtool.Check(t, util.Unmarshal([]byte(strings.ReplaceAll(text, "\t", "")), &value))
		input.Documents = append(input.Documents, engine.Document{Value: ast.MustInterfaceToValue(value)})
	}
	world, err := eng.Evaluate(t.Context(), input)
	testtool.Check(t, err)
	var lines []string
	for _, v := range world.Report().Violations {
		lines = append(lines, fmt.Sprintf("%s %s: %s", v.Rule, v.Severity, v.Message))
	}
	slices.Sort(lines)
	return lines
}

// split parts the lines that begin with one of the prefixes from the rest.
func split(lines []string, prefixes ...string) (with, without []string) {
	for _, line := range lines {
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) }) {
			with = append(with, line)
		} else {
			without = append(without, line)
		}
	}
	return with, without
}

func wantLines(t *testing.T, what string, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) || len(want) == 0 {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func TestBundlesOfTheFirstReleaseGiveTheirVerdictsBesideTodaysPacks(t *testing.T) {
	own := folderOf(t, map[string]string{
		"rule.rego": `package statute.acme.rules.attached
import data.statute.api.gateway
kinds := ["gateway.networking.k8s.io/HTTPRoute"]
warn contains attached.listener.name if some attached in gateway.attachments(input)`,
		"rule_test.rego": `package acme_test
import data.harness
test_bundled_rule if harness.fires("gateway/parent-not-found", [{
	"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "metadata": {"name": "web"}, "spec": {"parentRefs": [{"name": "edge"}]},
}], {})`,
	})
	bundled := []string{"acme/", "gateway/", "input/", "readiness/"}
	eng := engineOf(t, oldGateway, oldReadiness, own)
	theirs, others := split(findingsOn(t, eng, engine.Input{}, shop...), bundled...)
	wantLines(t, "the bundles' packs", theirs, []string{
		"acme/attached warning: http",
		"gateway/backend-not-found error: Service shop/storefrnt is not in the input",
		"input/unknown-field warning: HTTPRoute has no field hostnmes here, so it is ignored",
		"readiness/failed error: Failed=True: out of tries",
	})
	_, today := split(findingsOn(t, engineOf(t), engine.Input{}, shop...), bundled...)
	wantLines(t, "today's packs", others, today)
	for _, pack := range []string{"fleet/", "flux/", "workload/"} {
		if found, _ := split(others, pack); len(found) == 0 {
			t.Errorf("no rule of %s fires", pack)
		}
	}

	notice := engine.Input{Notices: []engine.Notice{{Rule: "input/build-failed", Message: "no such base"}}}
	wantLines(t, "a rule that the bundle lacks", findingsOn(t, eng, notice), []string{"input/build-failed error: no such base"})

	tests, err := testtool.Must(Load(t.Context(), from(oldGateway, own))).Test(t.Context(), "")
	if err != nil || len(tests) != 1 || tests[0].Outcome != Passed {
		t.Errorf("a user's tests gave %+v, %v", tests, err)
	}
}

func TestAPackAddedToAnOldBundleKeepsANameThatIsNowBuiltIn(t *testing.T) {
	folder := t.TempDir()
	testtool.Run(t, folder, "tar", "-xzf", testtool.Must(filepath.Abs(oldReadiness)))
	write(t, folder+"/core/pack.rego", `package statute.core
parameters := {"word": {"description": "What to say.", "default": "mine"}}
stages := [{"name": "job", "round": 1, "kinds": ["batch/Job"]}]`)
	write(t, folder+"/core/rules/job.rego", `# METADATA
# title: A Job
# custom: {severity: info}
package statute.core.rules.job
import data.statute.lib.result
report.job contains result.violation(rego.metadata.chain(), {"path": [], "message": data.params.core.word, "fix": ""})`)

	got, _ := split(findingsOn(t, engineOf(t, folder), engine.Input{}, shop...), "core/", "gateway/backend")
	want, _ := split(findingsOn(t, engineOf(t), engine.Input{}, shop...), "gateway/backend")
	wantLines(t, "both packs called core", got, append([]string{"core/job info: mine"}, want...))
}
