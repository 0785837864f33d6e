package admission

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/policies"
)

const platform = `
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: envoy},
 spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: leaving, deletionTimestamp: "2026-01-01T00:00:00Z"}}
---
` + edge + "\n---\n" + web

const (
	edge = `{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: shop, name: edge},
 spec: {gatewayClassName: envoy, listeners: [{name: http, protocol: HTTP, port: 80}]}}`
	web = `{apiVersion: v1, kind: Service, metadata: {namespace: shop, name: web}, spec: {ports: [{port: 80}]}}`

	toWeb    = `{backendRefs: [{name: web, port: 80}]}`
	badRegex = `{matches: [{path: {type: RegularExpression, value: "("}}]}`
)

// route takes the fields of its metadata, and its rules.
func route(metadata string, rules ...string) string {
	return fmt.Sprintf(`{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {%s},
 spec: {parentRefs: [{name: edge}], rules: [%s]}}`, metadata, strings.Join(rules, ", "))
}

var builtIn = sync.OnceValues(func() (*engine.Engine, error) { return engine.New(policies.FS) })

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func documentsIn(t testing.TB, manifests string) []engine.Document {
	return must(parse.Parse(t.Context(), "world.yaml", []byte(manifests)))(t).Documents
}

// starting returns a webhook that has no world yet.
func starting(t testing.TB, world []engine.Document, options Options) *Webhook {
	if options.Policy.Engine == nil {
		options.Policy.Engine = must(builtIn())(t)
	}
	options.Policy.Settings.Complete, options.Log = true, slog.New(slog.DiscardHandler)
	return must(New(t.Context(), must(Files(world))(t), options))(t)
}

func ready(t testing.TB, world []engine.Document, options Options) *Webhook {
	h := starting(t, world, options)
	ended := make(chan error, 1)
	go func() { ended <- h.Run(t.Context()) }()
	for len(h.Awaited()) > 0 {
		select {
		case err := <-ended:
			t.Fatal(err)
		case <-time.After(time.Millisecond):
		}
	}
	return h
}

// review takes objects in YAML. With both it is an update, and with one a deletion or a creation.
func review(t testing.TB, old, proposed string) *admissionv1.AdmissionRequest {
	raw := func(text string) runtime.RawExtension {
		return runtime.RawExtension{Raw: must(yaml.YAMLToJSON([]byte(text)))(t)}
	}
	request := &admissionv1.AdmissionRequest{UID: "uid", Namespace: "shop", Operation: admissionv1.Update, OldObject: raw(old), Object: raw(proposed)}
	if old == "" {
		request.Operation = admissionv1.Create
	} else if proposed == "" {
		request.Operation = admissionv1.Delete
	}
	return request
}

func encode(t testing.TB, request *admissionv1.AdmissionRequest) []byte {
	return must(json.Marshal(admissionv1.AdmissionReview{TypeMeta: reviewType, Request: request}))(t)
}

func post(h *Webhook, timeout string, body []byte) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodPost, "/validate?timeout="+timeout, bytes.NewReader(body))
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	answer := httptest.NewRecorder()
	h.ServeHTTP(answer, request)
	return answer
}

// ask returns the answer as lines: "allowed", "403 MESSAGE" or "HTTP STATUS BODY", and then the warnings.
func ask(t testing.TB, h *Webhook, request *admissionv1.AdmissionRequest) string {
	return summary(t, post(h, "30s", encode(t, request)))
}

func summary(t testing.TB, answer *httptest.ResponseRecorder) string {
	if answer.Code != http.StatusOK {
		return fmt.Sprint("HTTP ", answer.Code, " ", strings.TrimSpace(answer.Body.String()))
	}
	var review admissionv1.AdmissionReview
	if err := json.Unmarshal(answer.Body.Bytes(), &review); err != nil || review.TypeMeta != reviewType || review.Response.UID == "" {
		t.Fatalf("%v: an API server would not take the answer %s", err, answer.Body)
	}
	first := "allowed"
	if response := review.Response; !response.Allowed {
		first = fmt.Sprint(response.Result.Code, " ", response.Result.Message)
	}
	return strings.Join(append([]string{first}, review.Response.Warnings...), "\n")
}
