package waittest

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/statute/statute/test/testcluster"
	"github.com/statute/statute/test/testtool"
)

// site is a namespace of one test's own.
type site struct {
	t         *testing.T
	cluster   *testcluster.Cluster
	statute   string
	namespace string
}

func (s site) kubectl(stdin string, args ...string) string {
	s.t.Helper()
	output, err := s.cluster.Kubectl(s.t.Context(), stdin, append(args, "--namespace", s.namespace)...)
	testtool.Check(s.t, err)
	return output
}

func (s site) apply(manifests ...string) {
	s.t.Helper()
	s.kubectl(strings.Join(manifests, "\n---\n"), "apply", "-f", "-")
}

func (s site) report(object, status string) {
	s.t.Helper()
	s.kubectl("", "patch", object, "--subresource=status", "--type=merge", "-p", `{"status": `+status+`}`)
}

func (s site) file(manifests ...string) string {
	name := filepath.Join(s.t.TempDir(), "manifests.yaml")
	testtool.Check(s.t, os.WriteFile(name, []byte(strings.Join(manifests, "\n---\n")), 0o600))
	return name
}

// wait starts the command. Later flags overrule earlier ones.
func (s site) wait(args ...string) *testtool.Process {
	s.t.Helper()
	return testtool.Start(s.t, "", s.statute, append([]string{"wait", "--config=", "--kubeconfig", s.cluster.Kubeconfig, "-n", s.namespace}, args...)...)
}

// pod waits for the controllers to make the Pod of a version.
func (s site) pod(version string) (name string) {
	s.t.Helper()
	testtool.Check(s.t, testcluster.Eventually(s.t.Context(), func() error {
		if name = strings.TrimSpace(s.kubectl("", "get", "pods", "-o", "name", "-l", "version="+version)); name == "" {
			return errors.New("there is no Pod yet")
		}
		return nil
	}))
	return name
}

// deployment takes more fields of its container.
func deployment(version, container string) string {
	return fmt.Sprintf(`{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, labels: {app: web}}, spec: {
  selector: {matchLabels: {app: web}},
  template: {metadata: {labels: {app: web, version: %s}}, spec: {nodeName: node, containers: [{name: web, image: web, %s}]}}}}`, version, container)
}

const (
	running = `{"phase": "Running", "podIP": "192.0.2.1", "podIPs": [{"ip": "192.0.2.1"}],
  "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-01-01T00:00:00Z"}]}`

	service = `{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}}`
	gateway = `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {name: edge},
  spec: {gatewayClassName: envoy, listeners: [{name: http, protocol: HTTP, port: 80}]}}`
	gatewayClass = `{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: envoy},
  spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}}`
)

func stuck(phase, reason string) string {
	return fmt.Sprintf(`{"phase": %q, "containerStatuses": [{"name": "web", "image": "web", "imageID": "", "ready": false,
  "restartCount": 3, "state": {"waiting": {"reason": %q}}}]}`, phase, reason)
}

func route(hostname string) string {
	return fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {name: web},
  spec: {parentRefs: [{name: edge}], hostnames: [%s], rules: [{backendRefs: [{name: web, port: 80}]}]}}`, hostname)
}

func routeStatus(generation int, accepted, reason string) string {
	condition := `{"type": %q, "status": %q, "reason": %q, "message": "", "observedGeneration": %d, "lastTransitionTime": "2026-01-01T00:00:00Z"}`
	return fmt.Sprintf(`{"parents": [{"parentRef": {"name": "edge"}, "controllerName": "gateway.envoyproxy.io/gatewayclass-controller",
  "conditions": [`+condition+`, `+condition+`]}]}`, "Accepted", accepted, reason, generation, "ResolvedRefs", "True", "ResolvedRefs", generation)
}

func crd(group, kind, plural string) string {
	return fmt.Sprintf(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: %[3]s.%[1]s}, spec: {
  group: %[1]s, scope: Namespaced, names: {kind: %[2]s, plural: %[3]s}, versions: [{name: v1, served: true, storage: true,
  subresources: {status: {}}, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}]}}`, group, kind, plural)
}

func (s site) install(group, kind, plural string) {
	s.t.Helper()
	s.apply(crd(group, kind, plural))
	s.kubectl("", "wait", "--for=condition=Established", "crd/"+plural+"."+group)
}
