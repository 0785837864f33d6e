package admission

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/policy"
)

func expect(t *testing.T, got, pattern string) {
	t.Helper()
	if !regexp.MustCompile("^(?:" + pattern + ")$").MatchString(got) {
		t.Errorf("got\n%s\nwant\n%s", got, pattern)
	}
}

func TestDecisions(t *testing.T) {
	const denial = `403 gateway/rule-invalid: spec.rules\[0\].matches\[0\].path.value: .* \(fix: .*\)`
	good, bad := route("namespace: shop, name: zebra", toWeb), route("name: zebra", badRegex)
	h := ready(t, documentsIn(t, platform+"\n---\n"+good), Options{Enforce: true, ExemptNamespaces: []string{"kube-system"}})
	for name, c := range map[string]struct{ old, proposed, want string }{
		"a healthy route":                 {"", good, "allowed"},
		"a new error":                     {good, bad, denial},
		"no name yet":                     {"", route("generateName: web-", badRegex), denial},
		"an error that oldObject has":     {bad, route("name: zebra", toWeb, badRegex), "allowed"},
		"a label on a broken object":      {bad, route("name: zebra, labels: {a: b}", badRegex), "allowed"},
		"two errors":                      {"", route("name: two", badRegex, badRegex), "403 \n.*rules.0.*\n.*rules.1.*"},
		"what a later apply could cure":   {good, route("name: zebra", "{backendRefs: [{name: cart, port: 80}]}"), "allowed\ngateway/backend-not-found: .*"},
		"the new object is the youngest":  {"", route(`name: ant, creationTimestamp: "2001-01-01T00:00:00Z"`, toWeb), "allowed\ngateway/route-shadowed: spec.*"},
		"deleting what a route uses":      {web, "", "allowed\ngateway/backend-not-found: this breaks HTTPRoute shop/zebra: Service shop/web does not exist"},
		"deleting a broken object":        {bad, "", "allowed"},
		"an object that is being deleted": {good, route(`name: zebra, deletionTimestamp: "2026-01-01T00:00:00Z"`, badRegex), "allowed"},
		"a terminating namespace":         {"", route("namespace: leaving, name: a", badRegex), "allowed"},
		"an exempt namespace":             {"", route("namespace: kube-system, name: a", badRegex), "allowed"},
		"a suppression":                   {"", route(`name: a, annotations: {statute/ignore: "gateway/rule-invalid: known"}`, badRegex), "allowed"},
		"taking a suppression away":       {route(`name: zebra, annotations: {statute/ignore: "gateway/rule-invalid: known"}`, badRegex), bad, denial},
		"what the schema checks":          {good, route("name: zebra", "{backendRefs: [{name: web, port: 80}], newField: 1}"), "allowed"},
		"an unknown kind":                 {"", "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}}", "allowed"},
		"an unready object":               {"", "{apiVersion: v1, kind: Pod, metadata: {name: a, uid: x}, status: {phase: Failed}}", "allowed"},
	} {
		t.Run(name, func(t *testing.T) { expect(t, ask(t, h, review(t, c.old, c.proposed)), c.want) })
	}
}

func TestACurableFindingOfARuleThatOtherwiseDeniesIsAWarning(t *testing.T) {
	filtered := route("name: a", "{filters: [{type: ExtensionRef, extensionRef: {group: gateway.envoyproxy.io, kind: HTTPRouteFilter, name: later}}]}")
	expect(t, ask(t, ready(t, documentsIn(t, platform), Options{Enforce: true}), review(t, "", filtered)), "allowed\ngateway/rule-invalid: .*")

	beforeItsClass := ready(t, documentsIn(t, edge), Options{Enforce: true})
	toBackend := route("name: a", "{backendRefs: [{group: gateway.envoyproxy.io, kind: Backend, name: later}]}")
	expect(t, ask(t, beforeItsClass, review(t, "", toBackend)), "allowed\ngateway/backend-unsupported: .*(\n.*)*")
}

func TestTheOperatorCanTurnSuppressionOff(t *testing.T) {
	h := ready(t, documentsIn(t, platform), Options{Enforce: true, Policy: Policy{Settings: engine.Settings{NoSuppress: true}}})
	suppressed := route(`name: a, annotations: {statute/ignore: "gateway/rule-invalid: known"}`, badRegex)
	expect(t, ask(t, h, review(t, "", suppressed)), "403 gateway/rule-invalid.*")
}

// A webhook with no world fails whatever it would have to evaluate.
func TestWhatNeedsNoEvaluation(t *testing.T) {
	h := starting(t, nil, Options{Enforce: true})
	plain := route("name: a", toWeb)
	withStatus := strings.Replace(plain, "spec:", "status: {parents: [{}]}, spec:", 1)
	subresource := review(t, "", plain)
	subresource.SubResource = "status"
	for _, request := range []*admissionv1.AdmissionRequest{
		review(t, plain, route("name: a, finalizers: [a], ownerReferences: [{name: b}], managedFields: [{}], resourceVersion: '2'", toWeb)),
		review(t, plain, withStatus),
		subresource,
		{UID: "uid", Operation: admissionv1.Connect},
		{UID: "uid", Operation: admissionv1.Delete},
	} {
		expect(t, ask(t, h, request), "allowed")
	}
	for _, metadata := range []string{"name: a, labels: {a: b}", "name: a, annotations: {a: b}"} {
		expect(t, ask(t, h, review(t, plain, route(metadata, toWeb))), "HTTP 500 .*still starting")
	}
}

func TestOurOwnFailureIsNeverADenial(t *testing.T) {
	rule := filepath.Join(t.TempDir(), "rule.rego")
	conflict := "package statute.acme.rules.a\n\nkinds := [\"/Service\"]\n\n_port := p if some p in [1, 2]\n\ndeny contains \"no\" if _port > 0\n"
	if err := os.WriteFile(rule, []byte(conflict), 0o600); err != nil {
		t.Fatal(err)
	}
	failing := must(must(policy.Load(t.Context(), policy.Options{Sources: []string{rule}}))(t).Engine())(t)

	const cause = "Statute could not check this change: "
	for enforce, want := range map[bool]string{true: "HTTP 500 " + cause, false: "allowed\n" + cause} {
		creation, deletion := encode(t, review(t, "", web)), encode(t, review(t, web, ""))
		h := ready(t, nil, Options{Enforce: enforce, Policy: Policy{Engine: failing}})
		expect(t, summary(t, post(h, "30s", creation)), want+"input/not-judged.*")

		h = ready(t, documentsIn(t, platform), Options{Enforce: enforce})
		expect(t, summary(t, post(h, "1ns", creation)), want+".*(deadline|waiting).*")
		expect(t, summary(t, post(h, "1ns", deletion)), "allowed\n"+cause+".*")

		good := h.current.Swap(&live.State{Rulebook: h.first, World: &engine.World{}})
		expect(t, summary(t, post(h, "30s", creation)), want+"panic: .*")
		h.current.Store(good)
		expect(t, summary(t, post(h, "30s", creation)), "allowed")
	}
}

func TestBadCallsAreRefused(t *testing.T) {
	h := ready(t, documentsIn(t, platform), Options{})
	wrap := func(request string) string {
		return `{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": ` + request + "}"
	}
	for body, want := range map[string]string{
		"":                                  "400 the body is no AdmissionReview.*",
		"[]":                                "400 the body is no AdmissionReview.*",
		strings.Repeat("[", 100_000):        "400 the body is no AdmissionReview.*",
		strings.Repeat(" ", maxBodyBytes+1): "413 the body is larger than 7 MiB",
		`{"apiVersion": "admission.k8s.io/v1beta1", "kind": "AdmissionReview"}`: "400 .*admission.k8s.io/v1",
		wrap("null"): "400 .*request.uid",
		wrap(`{"uid": "1", "operation": "PATCH"}`):                      "400 request.operation.*",
		wrap(`{"uid": "1", "operation": "CREATE"}`):                     "400 request.object is missing.*",
		wrap(`{"uid": "1", "operation": "CREATE", "object": {"a": 1}}`): "400 request.object lacks.*",
		string(encode(t, review(t, web, route("name: web", toWeb)))):    "400 .*not the same object",
	} {
		expect(t, summary(t, post(h, "", []byte(body))), "HTTP "+want)
	}

	unsized := httptest.NewRequest(http.MethodPost, "/", io.MultiReader(bytes.NewReader(make([]byte, maxBodyBytes+1))))
	unsized.Header.Set("Content-Type", "application/json")
	for request, want := range map[*http.Request]string{
		httptest.NewRequest(http.MethodGet, "/", nil):  "405 .*POST",
		httptest.NewRequest(http.MethodPost, "/", nil): "415 .*application/json",
		unsized: "413 .*",
	} {
		answer := httptest.NewRecorder()
		h.ServeHTTP(answer, request)
		expect(t, summary(t, answer), "HTTP "+want)
	}
}

func TestWarningsFitWhatTheAPIServerPassesOn(t *testing.T) {
	h := ready(t, documentsIn(t, platform), Options{})
	rules := []string{`{backendRefs: [{name: "a\nb\e[31m", port: 80}]}`, "{backendRefs: [{port: 80, name: " + strings.Repeat("é", 300) + "}]}"}
	for i := range 14 {
		rules = append(rules, fmt.Sprintf("{backendRefs: [{name: absent-%d, port: 80}]}", i))
	}
	got := ask(t, h, review(t, "", route("name: a", rules...)))
	expect(t, got, `allowed\n.*a\\nb\\x1b.*(\n.+){6}\n.{255}…(\n.+){2}\nand 6 more`)
}

func TestHarmIsCountedAndMayBePartial(t *testing.T) {
	world := documentsIn(t, platform)
	for i := range 50 {
		world = append(world, documentsIn(t, route(fmt.Sprint("namespace: shop, name: r", i), toWeb))...)
	}
	h := ready(t, world, Options{Enforce: true})
	expect(t, ask(t, h, review(t, edge, "")),
		`allowed\ngateway/parent-not-found: this breaks 50 HTTPRoutes \(shop/r0, shop/r1, shop/r10, and 47 more\): Gateway shop/edge does not exist`)

	deletion := must(decodeRequest(encode(t, review(t, edge, ""))))(t)
	late := h.check(t.Context(), h.current.Load(), deletion, time.Now().Add(-time.Hour/2), time.Hour)
	expect(t, strings.Join(late.warnings(), "\n"), `.*this breaks [1-4]\d HTTPRoutes .*\nthis change touches more .* partial`)
}

func TestRequestsDoNotSeeEachOther(t *testing.T) {
	h := ready(t, documentsIn(t, platform), Options{Enforce: true})
	var clients sync.WaitGroup
	for i := range 20 {
		for _, request := range []*admissionv1.AdmissionRequest{review(t, web, ""), review(t, "", route(fmt.Sprint("name: r", i), toWeb))} {
			clients.Go(func() { expect(t, ask(t, h, request), "allowed") })
		}
	}
	clients.Wait()
}

func TestMetricsNameNoObjectAndNoKindOfTheCallersChoice(t *testing.T) {
	h := ready(t, documentsIn(t, platform), Options{Build: "v1", Policy: Policy{Version: "abc"}})
	for _, kind := range []string{"HTTPRoute", "Zebra"} {
		request := review(t, "", route("name: zebra", badRegex))
		request.Kind.Group, request.Kind.Kind = "gateway.networking.k8s.io", kind
		ask(t, h, request)
	}
	answer := httptest.NewRecorder()
	h.probes().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	lines := strings.Split(answer.Body.String(), "\n")
	for _, want := range []string{
		`statute_requests_total{decision="warned",kind="gateway.networking.k8s.io/HTTPRoute",operation="CREATE"} 1`,
		`statute_requests_total{decision="warned",kind="other",operation="CREATE"} 1`,
		`statute_violations_total{rule="gateway/rule-invalid"} 2`,
		`statute_enforceable_requests_total 2`,
		`statute_request_duration_seconds_count 2`,
		`statute_build_info{policy_version="abc",version="v1"} 1`,
	} {
		if !slices.Contains(lines, want) {
			t.Errorf("%s is not in\n%s", want, answer.Body)
		}
	}
	if strings.Contains(strings.ToLower(answer.Body.String()), "zebra") {
		t.Errorf("a name is in\n%s", answer.Body)
	}
}
