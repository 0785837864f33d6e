package clustertest

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/admission"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/policy"
	"github.com/statute/statute/test/testtool"
)

// gate stands before the API server. It can hold back what watches bring, and cut them.
type gate struct {
	kubeconfig string
	server     *httptest.Server
	held       sync.RWMutex
}

type heldBack struct {
	http.ResponseWriter
	gate *gate
}

func (h heldBack) Write(events []byte) (int, error) {
	h.gate.held.RLock()
	defer h.gate.held.RUnlock()
	return h.ResponseWriter.Write(events)
}

func (h heldBack) Unwrap() http.ResponseWriter { return h.ResponseWriter }

func newGate(t *testing.T) *gate {
	config := must(clientcmd.BuildConfigFromFlags("", shared.Kubeconfig))(t)
	proxy := httputil.NewSingleHostReverseProxy(must(url.Parse(config.Host))(t))
	proxy.Transport, proxy.ErrorLog = must(rest.TransportFor(config))(t), slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	g := &gate{}
	g.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Query().Has("watch") {
			w = heldBack{w, g}
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(g.server.Close)
	g.kubeconfig = writeFile(t, filepath.Join(t.TempDir(), "kubeconfig"), fmt.Sprintf(
		`{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %q}}]}`, g.server.URL))
	return g
}

func tlsPolicy(name string) string {
	return fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: BackendTLSPolicy, metadata: {name: %s}, spec: {
  targetRefs: [{group: "", kind: Service, name: web}], validation: {hostname: web.example.com, wellKnownCACertificates: System}}}`, name)
}

func TestAConflictDeniesOnlyIfTheAPIServerConfirmsIt(t *testing.T) {
	g, s := newGate(t), newSite(t, route("shop", "web"), "---\n"+tlsPolicy("older"))
	s.guard("--kubeconfig", g.kubeconfig)
	s.awaitDryRun(tlsPolicy("newer"), "denied the request", "gateway/policy-conflict")

	g.held.Lock()
	defer g.held.Unlock()
	s.must("", "delete", "backendtlspolicy", "older")
	check(t, holds(s.apply(tlsPolicy("newer")), "newer created", "!Warning"))
}

const slowRule = `package statute.acme.rules.slow

kinds := ["/Service"]

deny contains "never" if {
	input.metadata.labels.slow
	some i in numbers.range(1, 100000)
	some j in numbers.range(1, 100000)
	i + j < 0
}
`

func TestAfterRandomChangesSlowRulesAndRestartsTheWorldEqualsAFreshOne(t *testing.T) {
	g, s := newGate(t), newSite(t)
	rule := writeFile(t, filepath.Join(t.TempDir(), "slow.rego"), slowRule)
	book := &live.Rulebook{
		Engine:   must(must(policy.Load(t.Context(), policy.Options{Sources: []string{rule}, Timeout: time.Minute}))(t).Engine())(t),
		Settings: engine.Settings{MaxSteps: 200_000, Packs: []string{"gateway"}, Now: time.Now()},
	}
	start := func() (verdicts func() string, stop context.CancelFunc) {
		var current atomic.Pointer[live.State]
		ctx, stop := context.WithCancel(t.Context())
		quiet := slog.New(slog.DiscardHandler)
		source := admission.Cluster(must(cluster.Connect(g.kubeconfig, ""))(t), false, quiet)
		go func() {
			_ = live.NewReconciler(source, book, live.Options{Log: quiet, Updated: current.Store}).Run(ctx)
		}()
		return func() string {
			if state := current.Load(); state != nil {
				return string(testtool.Must(json.Marshal(state.World.Report())))
			}
			return ""
		}, stop
	}
	slow := func(name string) string { return strings.Replace(service(name), "}", `, labels: {slow: "yes"}}`, 1) }

	followed, stop := start()
	random := rand.New(rand.NewPCG(20, 1))
	for step := range 60 {
		name, other := fmt.Sprint("n", random.IntN(5)), fmt.Sprint("n", random.IntN(5))
		switch random.IntN(9) {
		case 0:
			g.server.CloseClientConnections()
		case 1:
			s.must("", "delete", "service,httproute", name, "--ignore-not-found")
		case 2:
			s.apply(slow(name) + route(other, name))
		case 3:
			s.apply(gateway([]string{"http", "other"}[random.IntN(2)]))
		case 4, 5:
			s.apply(service(name))
		default:
			s.apply(route(name, other))
		}
		if step == 20 {
			stop()
			followed, stop = start()
		}
	}
	s.apply(slow("last"))
	fresh, stopFresh := start()
	eventually(t, func() error {
		if want, got := fresh(), followed(); !strings.Contains(want, "input/not-judged") || got != want {
			return fmt.Errorf("the world that followed has\n%s\nand a fresh one\n%s", got, want)
		}
		return nil
	})
	stop()
	stopFresh()
}

func TestAKindThatCannotBeListedDoesNotKeepTheWebhookUnready(t *testing.T) {
	s := newSite(t)
	const crd = `{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: certificates.cert-manager.io}, spec: {
  group: cert-manager.io, scope: Namespaced, names: {kind: Certificate, plural: certificates}, %s versions: [
    {name: v1alpha1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}},
    {name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}]}}`
	s.apply(fmt.Sprintf(crd, ""))
	s.must("", "wait", "--for=condition=Established", "crd/certificates.cert-manager.io")
	s.apply(`{apiVersion: cert-manager.io/v1alpha1, kind: Certificate, metadata: {name: a}}`)
	defer func() {
		s.apply(fmt.Sprintf(crd, "conversion: {strategy: None},"))
		s.must("", "delete", "crd", "certificates.cert-manager.io", "--wait=false")
	}()
	s.apply(fmt.Sprintf(crd, `conversion: {strategy: Webhook, webhook: {conversionReviewVersions: [v1], clientConfig: {url: "https://`+balance(t)+`"}}},`))
	eventually(t, func() error {
		output, _ := s.kubectl("", "get", "certificates.v1.cert-manager.io")
		return holds(output, "conversion webhook")
	})

	replica := s.guard()
	check(t, holds(must(replica.Probe(t.Context(), "/metrics"))(t), `statute_kind_synced{kind="cert-manager.io/Certificate"} 0`))
	s.awaitDryRun(brokenRoute("bad"), "denied the request")
}

func TestFilesGetTheNamespaceOfTheContext(t *testing.T) {
	s := newSite(t, endpoints)
	config := must(clientcmd.LoadFromFile(shared.Kubeconfig))(t)
	config.Contexts[config.CurrentContext].Namespace = s.namespace
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	check(t, clientcmd.WriteToFile(*config, kubeconfig))
	file := writeFile(t, filepath.Join(t.TempDir(), "route.yaml"), route("shop", "web"))
	check(t, holds(onCluster(t, kubeconfig, "eval", file), "HTTPRoute "+s.namespace+"/shop", "No violations"))
	check(t, holds(onCluster(t, kubeconfig, "eval", file, "-n", "default"), "HTTPRoute default/shop"))
}

func TestTheMonitorFollowsTheClusterWithItsShippedRole(t *testing.T) {
	s := newSite(t, endpoints, route("shop", "web"))
	must(shared.Deploy(t.Context(), statute, "enforce", "monitor"))(t)
	var args []string
	check(t, json.Unmarshal([]byte(site{t, shared, "statute-system"}.must("", "get", "deployment", "statute-monitor", "-o", "jsonpath={..args}")), &args))
	kubeconfig := must(shared.KubeconfigOf(t.Context(), "statute-system", "statute-monitor"))(t)
	monitor := testtool.Start(t, "", statute, append(args, "--config=", "--all", "--kubeconfig", kubeconfig, "--metrics-addr=127.0.0.1:0")...)
	monitor.Await(" resources")
	s.must("", "delete", "service", "web")
	monitor.Await("Introduced")
	monitor.Await("Service " + s.namespace + "/web does not exist")
	s.apply(service("web"))
	monitor.Await("Fixed")
}
