package clustertest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/statute/statute/test/testcluster"
)

var httpRoutes = schema.GroupVersionResource{Group: "gateway.networking.k8s.io", Version: "v1", Resource: "httproutes"}

func TestARouteAppliedBeforeItsServiceGetsAWarning(t *testing.T) {
	s := newSite(t)
	s.guard()
	missing := "Warning: gateway/backend-not-found: spec.rules[0].backendRefs[0].name: Service " + s.namespace + "/cart does not exist"
	check(t, holds(s.apply(route("cart", "cart")+service("cart")), missing, "httproute.gateway.networking.k8s.io/cart created"))
	s.awaitDryRun(route("second", "cart"), "created", "!Warning")
}

func TestADryRunGetsTheSameAnswerAndLeavesNothingBehind(t *testing.T) {
	s := newSite(t)
	s.guard()
	for range 2 {
		output := s.must(service("cart")+route("cart", "cart"), "apply", "--dry-run=server", "-f", "-")
		check(t, holds(output, "Warning: gateway/backend-not-found", "cart created (server dry run)"))
	}
	output, _ := s.kubectl(brokenRoute("bad"), "apply", "--dry-run=server", "-f", "-")
	check(t, holds(output, "denied the request: gateway/rule-invalid"))

	// Had the dry run's route been kept, this one would be shadowed by it.
	s.must(route("ghost", "web"), "create", "--dry-run=server", "-f", "-")
	twin := strings.Replace(route("ghost", "web"), "{name: ghost}", "{name: twin}", 1)
	check(t, holds(s.apply(twin), "!Warning"))
	s.awaitDryRun(route("ghost", "web"), "Warning: gateway/route-shadowed")
}

func TestOnlyEnforceModeDenies(t *testing.T) {
	s := newSite(t)
	t.Run("enforce", func(t *testing.T) {
		s := site{t, s.cluster, s.namespace}
		replica := s.guard("--deny=gateway/backend-not-found")
		output, _ := s.kubectl(brokenRoute("bad"), "apply", "-f", "-")
		check(t, holds(output, "Error from server (Forbidden)", "gateway/rule-invalid: spec.rules[0].matches[0].path.value: ", "(fix: "))
		output, _ = s.kubectl(route("early", "absent"), "apply", "-f", "-")
		check(t, holds(output, "denied the request: gateway/backend-not-found"))
		check(t, holds(replica.Log(), `"msg":"denied","uid":"`, "!unclosed"))
	})
	s.guard("--mode=warn")
	check(t, holds(s.apply(brokenRoute("bad")), "Warning: gateway/rule-invalid", "bad created"))
}

func TestAnObjectThatIsAlreadyBrokenCanBeEditedAndDeleted(t *testing.T) {
	s := newSite(t, brokenRoute("bad"), route("good", "web"))
	s.guard()
	check(t, holds(s.must("", "label", "httproute", "bad", "team=shop"), "labeled", "!Warning"))
	moved := `[{"op": "add", "path": "/spec/rules/0", "value": {"backendRefs": [{"name": "web", "port": 80}]}}]`
	check(t, holds(s.must("", "patch", "httproute", "bad", "--type=json", "-p", moved), "patched", "!Warning"))
	check(t, holds(s.must("", "delete", "httproute", "bad"), "deleted"))

	output, _ := s.kubectl(brokenRoute("good"), "apply", "--server-side", "--force-conflicts", "-f", "-")
	check(t, holds(output, "denied the request: gateway/rule-invalid"))
}

func TestHarmToOthersIsNamedAndNeverDenied(t *testing.T) {
	s := newSite(t, route("a", "web"), route("b", "web"), route("c", "web"))
	s.guard("--deny=gateway/backend-not-found,gateway/no-matching-parent")
	all := fmt.Sprintf("this breaks 3 HTTPRoutes (%[1]s/a, %[1]s/b, %[1]s/c)", s.namespace)
	s.awaitDryRun(gateway("renamed"), "Warning: gateway/no-matching-parent: "+all, "configured")
	check(t, holds(s.must("", "delete", "service", "web"), "Warning: gateway/backend-not-found: "+all, "deleted"))
}

// No controller runs here, so this takes the namespace controller's steps itself.
func TestANamespaceOfBrokenObjectsCanBeDeleted(t *testing.T) {
	s := newSite(t, brokenRoute("bad"), route("good", "web"))
	s.guard()
	s.must("", "patch", "httproute", "bad", "--type=merge", "-p", `{"metadata": {"finalizers": ["example.com/hold"]}}`)
	s.must("", "delete", "namespace", s.namespace, "--wait=false")
	s.awaitDryRun(brokenRoute("good"), "configured", "!gateway/")

	gateways := httpRoutes.GroupVersion().WithResource("gateways")
	for _, resource := range []schema.GroupVersionResource{gateways, {Version: "v1", Resource: "services"}, httpRoutes} {
		check(t, shared.Client.Resource(resource).Namespace(s.namespace).DeleteCollection(t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{}))
	}
	s.must("", "patch", "httproute", "bad", "--type=merge", "-p", `{"metadata": {"finalizers": null}}`)
	check(t, holds(s.must("", "get", "gateways,services,httproutes"), "No resources found"))
	finalized := fmt.Sprintf(`{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": %q}}`, s.namespace)
	s.must(finalized, "replace", "--raw", "/api/v1/namespaces/"+s.namespace+"/finalize", "-f", "-")
	check(t, holds(s.must("", "get", "namespaces"), "!"+s.namespace+" "))
}

func TestTheWebhookAndTheCLIFindTheSame(t *testing.T) {
	s := newSite(t)
	s.guard()
	manifests := brokenRoute("bad") + route("early", "absent") +
		strings.Replace(route("lost", "web"), "sectionName: http", "sectionName: htpp", 1) +
		strings.Replace(route("port", "web"), "port: 80", "port: 81", 1)
	answer, _ := s.kubectl(manifests, "apply", "--dry-run=server", "-f", "-")

	file := writeFile(t, filepath.Join(t.TempDir(), "routes.yaml"), manifests)
	world := writeFile(t, filepath.Join(t.TempDir(), "world.yaml"), gatewayClass+gateway("http")+service("web"))
	report := evalJSON(t, file, "--inventory", world, "--complete", "-n", s.namespace)
	if found := strings.Count(answer, "gateway/"); found != 4 || len(report.Violations) != 4 {
		t.Errorf("the webhook finds %d and the CLI %d, want 4 each:\n%s", found, len(report.Violations), answer)
	}
	for _, v := range report.Violations {
		check(t, holds(answer, v.Rule+": "+v.Path+": "+v.Message))
	}
}

func TestACRDThatIsInstalledAfterTheStartIsWatched(t *testing.T) {
	bare := must(testcluster.Start(root, t.TempDir()))(t)
	t.Cleanup(func() { check(t, bare.Stop()) })
	s := site{t, bare, "default"}
	replica := startReplica(t, must(bare.Deploy(t.Context(), statute, "enforce", "secrets"))(t), authority)
	check(t, replica.AwaitReady(t.Context()))
	s.register(replica.Addr, authority)
	s.apply(service("web"))

	check(t, bare.InstallGatewayAPI(t.Context()))
	check(t, holds(s.apply(gatewayClass+gateway("http")), "created"))
	s.awaitDryRun(route("early", "absent"), "gateway/backend-not-found", "!gateway/parent-not-found")
	s.awaitDryRun(route("good", "web"), "created", "!Warning")

	t.Run("and so are Secrets, if that is asked for", func(t *testing.T) {
		s := site{t, s.cluster, s.namespace}
		s.awaitDryRun(secureGateway, "Warning: gateway/certificate-not-found")
		s.apply(tlsSecret)
		s.awaitDryRun(secureGateway, "created", "!Warning")
	})

	s.must("", "delete", "crd", "httproutes.gateway.networking.k8s.io")
	eventually(t, func() error {
		return holds(must(replica.Probe(t.Context(), "/metrics"))(t), `!statute_kind_synced{kind="gateway.networking.k8s.io/HTTPRoute"}`)
	})
	check(t, replica.AwaitReady(t.Context()))
}

const secureGateway = `---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: secure}
spec:
  gatewayClassName: envoy
  listeners: [{name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: tls}]}}]
`

const tlsSecret = `---
apiVersion: v1
kind: Secret
metadata: {name: tls}
type: kubernetes.io/tls
stringData: {tls.crt: hunter2, tls.key: hunter2}
`

func TestWhatTheWebhookMayNotReadIsUnknown(t *testing.T) {
	s := newSite(t)
	replica := s.guard("--secrets")
	check(t, holds(s.must(secureGateway, "apply", "--dry-run=server", "-f", "-"), "created", "!Warning"))
	for line := range strings.Lines(must(replica.Probe(t.Context(), "/metrics"))(t)) {
		if strings.HasPrefix(line, "statute_kind_synced") && strings.HasSuffix(line, " 0\n") != strings.Contains(line, "/Secret") {
			t.Errorf("the shipped role must give every kind but Secrets: %s", line)
		}
	}
	check(t, holds(replica.Log(), `"cannot follow a kind","kind":"/Secret"`))
}

func TestChangedPoliciesAreLoadedAndBadOnesAreNot(t *testing.T) {
	s := newSite(t)
	folder := t.TempDir()
	write := func(rule string) {
		writeFile(t, filepath.Join(folder, "rule.rego"), `# METADATA
# title: A name is taken
package statute.acme.rules.taken

kinds := ["gateway.networking.k8s.io/HTTPRoute"]

`+rule)
	}
	write(`deny contains "one is taken" if input.metadata.name == "one"`)
	replica := s.guard("--policy", folder, "--reload-interval=100ms")
	awaitFailing := func(want string) {
		eventually(t, func() error {
			return holds(must(replica.Probe(t.Context(), "/metrics"))(t), "\nstatute_policy_reload_failing "+want)
		})
	}
	both := route("one", "web") + route("two", "web")
	s.awaitDryRun(both, "denied the request: acme/taken: one is taken", "two created")

	write(`deny contains "two is taken" if {`)
	awaitFailing("1")
	check(t, holds(replica.Log(), "keeping the last good ones", "rule.rego:7"))
	s.apply(service("late"))
	s.awaitDryRun(both+route("late", "late"), "one is taken", "two created", "!Warning")

	write(`deny contains "two is taken" if input.metadata.name == "two"`)
	s.awaitDryRun(both+route("late", "late"), "two is taken", "one created", "!Warning")
	awaitFailing("0")
}
