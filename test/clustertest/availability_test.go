package clustertest

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/url"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/test/testcluster"
)

// relay passes each new connection on to the address that choose returns, and hangs up if that is "".
// All its connections end with the context that choose gave them.
func relay(t *testing.T, choose func() (context.Context, string)) (addr string) {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))(t)
	t.Cleanup(func() { listener.Close() })
	forward := func(client net.Conn) {
		defer client.Close()
		ctx, target := choose()
		if target == "" {
			return
		}
		server, err := new(net.Dialer).DialContext(ctx, "tcp", target)
		if err != nil {
			return
		}
		defer context.AfterFunc(ctx, func() { server.Close() })()
		go func() {
			_, _ = io.Copy(server, client)
			server.Close()
		}()
		_, _ = io.Copy(client, server)
	}
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			go forward(client)
		}
	}()
	return listener.Addr().String()
}

// balance stands in for a Service: it gives each new connection to the first replica that is ready.
func balance(t *testing.T, replicas ...*testcluster.Replica) (addr string) {
	ctx := context.WithoutCancel(t.Context())
	return relay(t, func() (context.Context, string) {
		for _, replica := range replicas {
			if _, err := replica.Probe(ctx, "/readyz"); err == nil {
				return ctx, replica.Addr
			}
		}
		return ctx, ""
	})
}

// load makes calls until the test ends, and fails it if one fails. What it returns waits for some more.
func (s site) load() (awaitCalls func()) {
	var (
		object  unstructured.Unstructured
		calls   atomic.Int64
		clients sync.WaitGroup
	)
	check(s.t, yaml.Unmarshal([]byte(route("load", "web")), &object))
	s.t.Cleanup(clients.Wait)
	for range 4 {
		clients.Go(func() {
			for ctx := s.t.Context(); ctx.Err() == nil; calls.Add(1) {
				_, err := s.cluster.Client.Resource(httpRoutes).Namespace(s.namespace).
					Create(context.WithoutCancel(ctx), object.DeepCopy(), metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}})
				if err != nil {
					s.t.Errorf("a call failed: %v", err)
				}
				time.Sleep(10 * time.Millisecond)
			}
		})
	}
	return func() {
		target := calls.Load() + 40
		eventually(s.t, func() error {
			if calls.Load() < target {
				return fmt.Errorf("only %d calls were made", calls.Load())
			}
			return nil
		})
	}
}

func TestNoCallFailsWhileTheCertificateIsSwappedAndAReplicaStops(t *testing.T) {
	s := newSite(t)
	issuer := must(testcluster.NewAuthority(t.TempDir()))(t)
	first, second := startReplica(t, shipped, issuer, "--shutdown-delay=5s"), startReplica(t, shipped, issuer)
	check(t, first.AwaitReady(t.Context()))
	check(t, second.AwaitReady(t.Context()))
	s.register(balance(t, first, second), issuer)
	s.awaitDryRun(route("probe", "absent"), "gateway/backend-not-found")
	awaitServing := func(name string) {
		for _, replica := range []*testcluster.Replica{first, second} {
			eventually(t, func() error {
				connection := must(tls.Dial("tcp", replica.Addr, issuer.Trust()))(t)
				defer connection.Close()
				return holds(connection.ConnectionState().PeerCertificates[0].Subject.CommonName, name)
			})
		}
	}
	awaitCalls := s.load()
	awaitCalls()

	writeFile(t, issuer.KeyFile, "-----BEGIN EC PRIV")
	eventually(t, func() error { return holds(first.Log(), "keeping the last good one") })
	awaitServing("first")
	check(t, issuer.Issue("renewed"))
	awaitServing("renewed")
	awaitCalls()

	check(t, first.Stop())
	awaitCalls()
	const answered = `statute_requests_total{decision="allowed",kind="gateway.networking.k8s.io/HTTPRoute",operation="CREATE"}`
	if got := must(second.Metric(t.Context(), answered))(t); got < 30 {
		t.Errorf("the second replica answered only %v calls", got)
	}
}

func TestTheFailurePolicyDecidesWhileTheWebhookIsDown(t *testing.T) {
	s := newSite(t, route("held", "web"), route("kept", "web"))
	replica := s.guard()
	check(t, replica.Stop())

	output, _ := s.kubectl(route("new", "web"), "apply", "-f", "-")
	check(t, holds(output, `failed calling webhook "judged.webhook.statute"`))
	for _, change := range []string{`{"metadata": {"labels": {"a": "b"}}}`, `{"metadata": {"annotations": {"a": "b"}}}`, `{"spec": {"hostnames": null}}`} {
		output, _ = s.kubectl("", "patch", "httproute", "kept", "--type=merge", "-p", change)
		check(t, holds(output, "failed calling webhook"))
	}
	// Even under Fail, the cluster can go about its business.
	s.must("", "patch", "httproute", "held", "--type=merge", "-p", `{"metadata": {"finalizers": ["example.com/hold"]}}`)
	s.must("", "delete", "httproute", "held", "--wait=false")
	s.must("", "patch", "httproute", "held", "--type=merge", "-p", `{"metadata": {"finalizers": null, "labels": {"a": "b"}}}`)
	s.must("", "label", "service", "web", "a=b")
	s.must("", "delete", "service", "web")
	s.must("", "label", "namespace", s.namespace, "a=b")
	site{t, shared, "kube-system"}.must(brokenRoute("bad"), "apply", "--dry-run=server", "-f", "-")

	check(t, shared.Register(t.Context(), testcluster.Registration{Addr: replica.Addr, Authority: authority}))
	s.awaitDryRun(brokenRoute("bad"), "bad created")
}

func TestAWebhookThatLosesItsClusterKeepsServingAndCatchesUp(t *testing.T) {
	var link atomic.Pointer[context.Context]
	connect := func() context.CancelFunc {
		ctx, cut := context.WithCancel(t.Context())
		link.Store(&ctx)
		return cut
	}
	cut := connect()
	config := must(clientcmd.LoadFromFile(shared.Kubeconfig))(t)
	for _, cluster := range config.Clusters {
		host := must(url.Parse(cluster.Server))(t).Host
		cluster.Server = "https://" + relay(t, func() (context.Context, string) { return *link.Load(), host })
	}
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	check(t, clientcmd.WriteToFile(*config, kubeconfig))
	s := newSite(t)
	replica := s.guard("--kubeconfig", kubeconfig)
	awaitSynced := func(want string) {
		eventually(t, func() error {
			return holds(must(replica.Probe(t.Context(), "/metrics"))(t), `statute_kind_synced{kind="/Service"} `+want)
		})
	}

	cut()
	awaitSynced("0")
	s.apply(service("late"))
	s.must("", "delete", "service", "web")
	both := route("a", "web") + route("b", "late")
	s.awaitDryRun(both, "/late does not exist", "!/web does not exist")
	must(replica.Probe(t.Context(), "/readyz"))(t)
	s.awaitDryRun(brokenRoute("bad"), "bad created", "would deny this change, but this replica is behind")
	check(t, holds(must(replica.Probe(t.Context(), "/metrics"))(t), "statute_world_behind 1"))

	connect()
	s.awaitDryRun(both, "/web does not exist", "!/late does not exist")
	awaitSynced("1")
	s.awaitDryRun(brokenRoute("bad"), "denied the request")
}

func TestAWebhookThatCannotReachItsClusterIsAliveAndSaysWhy(t *testing.T) {
	replica := startReplica(t, shipped, authority, "--kubeconfig", unreachableKubeconfig(t))
	eventually(t, func() error {
		body, err := replica.Probe(t.Context(), "/readyz")
		if err == nil {
			t.Fatal("it is ready")
		}
		return holds(body, "waiting for discovery", "cannot read the cluster")
	})
	must(replica.Probe(t.Context(), "/healthz"))(t)
}

// unreachableKubeconfig names a server that hangs up on every caller.
func unreachableKubeconfig(t *testing.T) string {
	return writeFile(t, filepath.Join(t.TempDir(), "kubeconfig"), fmt.Sprintf(`
current-context: down
contexts: [{name: down, context: {cluster: down}}]
clusters: [{name: down, cluster: {server: "http://%s"}}]
`, balance(t)))
}
