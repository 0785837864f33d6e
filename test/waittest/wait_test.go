package waittest

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statute/statute/test/testcluster"
	"github.com/statute/statute/test/testtool"
)

func TestWait(t *testing.T) {
	root := testtool.Root(t)
	statute := filepath.Join(t.TempDir(), "statute")
	testtool.Run(t, root, "go", "build", "-o", statute, "./cmd/statute")
	cluster, err := testcluster.StartWithControllers(t.Context(), root, t.TempDir())
	testtool.Check(t, err)
	defer func() { testtool.Check(t, cluster.Stop()) }()
	testtool.Check(t, cluster.InstallGatewayAPI(t.Context()))
	// A Pod gets no endpoint unless its Node exists.
	site{t: t, cluster: cluster}.apply(`{apiVersion: v1, kind: Node, metadata: {name: node}}`)

	for i, scenario := range []struct {
		name string
		run  func(site)
	}{
		{"a rollout", site.rollout},
		{"a crash loop, and then its repair", site.crashLoop},
		{"an image that cannot be pulled", site.pullFailure},
		{"a missing key", site.missingKey},
		{"Pods that cannot be created", site.failedCreate},
		{"a route", site.servedRoute},
		{"a refused route", site.refusedRoute},
		{"a timeout", site.timeout},
		{"an object and its kind that appear late", site.lateArrival},
		{"a Flux Kustomization", site.kustomization},
		{"a selector, with rights in one namespace", site.confined},
		{"mistaken arguments", site.mistakes},
		// This one is last, since the controllers take a while to notice.
		{"a restart of the API server", site.restart},
	} {
		t.Run(scenario.name, func(t *testing.T) {
			s := site{t, cluster, statute, fmt.Sprint("site-", i)}
			s.kubectl("", "create", "namespace", s.namespace)
			scenario.run(s)
		})
	}
}

func (s site) rollout() {
	manifests := []string{deployment("one", ""), service, `{apiVersion: v1, kind: ConfigMap, metadata: {name: web}}`}
	s.apply(manifests...)
	wait := s.wait(s.file(manifests...))
	wait.Await("the Pod is Pending")
	s.report(s.pod("one"), running)
	wait.Await("✓ Deployment " + s.namespace + "/web: 1 of 1 replicas are ready")
	wait.Await("3 of 3 objects ready")
	wait.Exit(0)
}

func (s site) crashLoop() {
	s.apply(deployment("one", ""))
	pod := s.pod("one")
	s.report(pod, stuck("Running", "CrashLoopBackOff"))
	s.apply(fmt.Sprintf(`{apiVersion: v1, kind: Event, metadata: {name: e}, type: Warning, reason: BackOff, message: restarting it,
  involvedObject: {kind: Pod, namespace: %s, name: %s}}`, s.namespace, strings.TrimPrefix(pod, "pod/")))
	wait := s.wait("deploy/web", "--grace", "1s")
	wait.Await("error[readiness/failed]")
	wait.Await("Failed after")
	wait.Await("CrashLoopBackOff")
	wait.Await("Warning BackOff: restarting it")
	wait.Exit(1)

	// The Pod that still crashes is of the old version.
	s.apply(deployment("two", ""))
	repaired := s.pod("two")
	wait = s.wait("deploy/web", "--grace", "0s")
	wait.Await(strings.TrimPrefix(repaired, "pod/"))
	s.report(repaired, running)
	wait.Exit(0)
}

func (s site) pullFailure() {
	s.apply(deployment("one", ""))
	s.report(s.pod("one"), stuck("Pending", "ImagePullBackOff"))
	// Within the grace it may still heal.
	wait := s.wait("deploy/web", "--grace", "10m")
	wait.Await("✗ Pod")
	impatient := s.wait("deploy/web", "--grace", "0s")
	impatient.Await("container web is in ImagePullBackOff")
	impatient.Exit(1)
	s.report(s.pod("one"), running)
	wait.Exit(0)
}

func (s site) missingKey() {
	s.apply(`{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {colour: red}}`,
		deployment("one", "env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, key: size}}}]"))
	wait := s.wait("deployment/"+s.namespace+"/web", "--grace", "1s")
	wait.Await("Failed after")
	wait.Await("has no key size")
	wait.Exit(1)
}

func (s site) failedCreate() {
	s.apply(`{apiVersion: v1, kind: ResourceQuota, metadata: {name: none}, spec: {hard: {pods: "0"}}}`, deployment("one", ""))
	wait := s.wait("deploy/web", "--grace", "1s")
	wait.Await("Failed after")
	wait.Await("quota")
	wait.Exit(1)
}

func (s site) servedRoute() {
	s.apply(gatewayClass, gateway, service, deployment("one", ""), route("a.example.com"))
	s.report("httproute/web", routeStatus(1, "True", "Accepted"))
	wait := s.wait("httproute/web", "--grace", "0s")
	wait.Await("endpoint")

	// Now it is served, but its status is of the generation before.
	s.apply(route("b.example.com"))
	s.report(s.pod("one"), running)
	wait.Await("generation")
	if wait.HasEnded() {
		s.t.Fatalf("it passed on an old status:\n%s", wait.Output())
	}
	s.report("httproute/web", routeStatus(2, "True", "Accepted"))
	wait.Exit(0)
}

func (s site) refusedRoute() {
	s.apply(gatewayClass, gateway, service, deployment("one", ""), route("a.example.com"))
	wait := s.wait("httproute/web", "--grace", "0s")
	wait.Await("… HTTPRoute")
	s.report("httproute/web", routeStatus(1, "False", "NotAllowedByListeners"))
	wait.Await("Failed after")
	wait.Await("NotAllowedByListeners")
	wait.Exit(1)
}

func (s site) timeout() {
	s.apply(deployment("one", ""))
	wait := s.wait(s.file(deployment("one", ""), service), "--timeout", "10s")
	wait.Await("warning[readiness/in-progress]")
	wait.Await("manifests.yaml:1")
	wait.Await("Timed out after")
	wait.Await("… Service " + s.namespace + "/web: it does not exist yet")
	wait.Exit(1)
}

func (s site) lateArrival() {
	widget := func(size int) string {
		return fmt.Sprintf(`{apiVersion: example.com/v1, kind: Widget, metadata: {name: w}, spec: {size: %d}}`, size)
	}
	readyAt := func(generation int) string {
		return fmt.Sprintf(`{"conditions": [{"type": "Ready", "status": "True", "observedGeneration": %d}]}`, generation)
	}
	wait := s.wait(s.file(widget(2)))
	wait.Await("does not serve Widget.example.com yet")
	s.install("example.com", "Widget", "widgets")
	wait.Await("it does not exist yet")
	s.apply(widget(1))
	wait.Await("has not reported yet")
	s.apply(widget(2))
	s.report("widget/w", readyAt(1))
	wait.Await("generation")
	s.report("widget/w", readyAt(2))
	wait.Exit(0)
}

func (s site) kustomization() {
	s.install("kustomize.toolkit.fluxcd.io", "Kustomization", "kustomizations")
	s.install("source.toolkit.fluxcd.io", "GitRepository", "gitrepositories")
	s.apply(`{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: git}, spec: {url: "https://git.example.com/a"}}`,
		`{apiVersion: kustomize.toolkit.fluxcd.io/v1, kind: Kustomization, metadata: {name: apps}, spec: {sourceRef: {kind: GitRepository, name: git}}}`)
	wait := s.wait("kustomization/apps", "--grace", "0s")
	wait.Await("… GitRepository")
	for _, object := range []string{"gitrepository/git", "kustomization/apps"} {
		s.report(object, `{"observedGeneration": 1, "conditions": [{"type": "Ready", "status": "True"}]}`)
	}
	wait.Exit(0)
}

func (s site) confined() {
	s.kubectl("", "create", "serviceaccount", "pipeline")
	s.kubectl("", "create", "role", "reader", "--verb=list,watch", "--resource=deployments,replicasets,pods,services,httproutes")
	s.kubectl("", "create", "rolebinding", "reader", "--role=reader", "--serviceaccount="+s.namespace+":pipeline")
	kubeconfig := testtool.Must(s.cluster.KubeconfigOf(s.t.Context(), s.namespace, "pipeline"))

	wait := s.wait("-l", "app=web", "--kubeconfig", kubeconfig)
	wait.Await("no object in namespace")
	s.apply(deployment("one", ""))
	wait.Await("the Pod is Pending")
	s.report(s.pod("one"), running)
	wait.Await("1 of 1 object ready")
	wait.Exit(0)

	s.apply(service, route("a.example.com"))
	s.report("httproute/web", routeStatus(1, "True", "Accepted"))
	s.wait("httproute/web", "--kubeconfig", kubeconfig).Exit(0)

	wait = s.wait("configmap/web", "--kubeconfig", kubeconfig)
	wait.Await("cannot watch ConfigMap")
	wait.Exit(2)
}

func (s site) mistakes() {
	for argument, complaint := range map[string]string{
		"deploymnet/web": "did you mean deployment?", "manifests.yaml": "there is no such file", "node/a/b": "has no namespace",
	} {
		wait := s.wait(argument)
		wait.Await(complaint)
		wait.Exit(2)
	}
}

func (s site) restart() {
	s.apply(`{apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {nodeName: node, containers: [{name: web, image: web}]}}`)
	wait := s.wait("pod/web")
	wait.Await("the Pod is Pending")
	testtool.Check(s.t, s.cluster.RestartAPIServer())
	wait.Await("does not answer")
	s.report("pod/web", running)
	wait.Exit(0)
}
