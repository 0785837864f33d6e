package clustertest

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/statute/statute/test/testcluster"
)

const gatewayClass = `
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: envoy}
spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
`

func gateway(listener string) string {
	return fmt.Sprintf(`---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: envoy
  listeners: [{name: %s, protocol: HTTP, port: 80}]
`, listener)
}

func service(name string) string {
	return fmt.Sprintf(`---
apiVersion: v1
kind: Service
metadata: {name: %s}
spec: {ports: [{port: 80}]}
`, name)
}

func route(name, backend string) string {
	return fmt.Sprintf(`---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: %[1]s}
spec:
  parentRefs: [{name: edge, sectionName: http}]
  hostnames: [%[1]s.example.com]
  rules:
    - backendRefs: [{name: %[2]s, port: 80}]
`, name, backend)
}

// brokenRoute passes the CRD's own checks, and nothing that is applied later can put it right.
func brokenRoute(name string) string {
	return route(name, "web") + `      matches: [{path: {type: RegularExpression, value: "/(unclosed"}}]` + "\n"
}

// site is a namespace of one test's own.
type site struct {
	t         *testing.T
	cluster   *testcluster.Cluster
	namespace string
}

var sites atomic.Int32

// newSite has the Gateway edge and the Service web, and whatever else is given.
func newSite(t *testing.T, manifests ...string) site {
	t.Helper()
	noteSources(t)
	s := site{t, shared, fmt.Sprint("site-", sites.Add(1))}
	s.must("", "create", "namespace", s.namespace)
	s.apply(gateway("http") + service("web") + strings.Join(manifests, ""))
	return s
}

func (s site) kubectl(stdin string, args ...string) (string, error) {
	return s.cluster.Kubectl(s.t.Context(), stdin, append(args, "--namespace", s.namespace)...)
}

func (s site) must(stdin string, args ...string) string {
	s.t.Helper()
	return must(s.kubectl(stdin, args...))(s.t)
}

func (s site) apply(manifests string) string {
	s.t.Helper()
	return s.must(manifests, "apply", "-f", "-")
}

// awaitDryRun waits until what kubectl prints holds the parts, since caches lag.
func (s site) awaitDryRun(manifests string, parts ...string) {
	s.t.Helper()
	eventually(s.t, func() error {
		output, _ := s.kubectl(manifests, "apply", "--dry-run=server", "-f", "-")
		return holds(output, parts...)
	})
}

func startReplica(t *testing.T, command testcluster.Command, issuer *testcluster.Authority, flags ...string) *testcluster.Replica {
	t.Helper()
	noteSources(t)
	// The test's own context ends before its cleanup, which would kill the process.
	replica, err := command.Start(context.WithoutCancel(t.Context()), issuer, flags...)
	if replica != nil {
		t.Cleanup(func() {
			if err := replica.Stop(); err != nil || t.Failed() {
				t.Errorf("the webhook ended with %v, and logged:\n%s", err, replica.Log())
			}
		})
	}
	check(t, err)
	return replica
}

// register fails closed and waits long, so that no failed call goes unseen and no busy machine causes one.
func (s site) register(addr string, issuer *testcluster.Authority) {
	s.t.Helper()
	s.t.Cleanup(func() { check(s.t, s.cluster.Unregister(context.WithoutCancel(s.t.Context()))) })
	check(s.t, s.cluster.Register(s.t.Context(), testcluster.Registration{Addr: addr, Authority: issuer, Fail: true, TimeoutSeconds: 30}))
}

// guard puts the webhook, in enforce mode, in front of the cluster.
func (s site) guard(flags ...string) *testcluster.Replica {
	s.t.Helper()
	replica := startReplica(s.t, shipped, authority, flags...)
	check(s.t, replica.AwaitReady(s.t.Context()))
	s.register(replica.Addr, authority)
	s.awaitDryRun(route("probe", "absent"), "gateway/backend-not-found")
	return replica
}
