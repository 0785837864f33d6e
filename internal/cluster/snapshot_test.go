package cluster

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/fstest"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testtool"
)

func refuse(w http.ResponseWriter, code int, reason string) {
	w.Header().Set("Retry-After", "30")
	w.WriteHeader(code)
	fmt.Fprintf(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": %d, "reason": %q}`, code, reason)
}

// A real server cannot be made to do these at will.
func TestAnExpiredListIsRepeatedAndAThrottledKindIsUnknown(t *testing.T) {
	var hasExpired atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		const resource = `{"resource": %q, "responseKind": {"kind": %q}, "scope": "Namespaced", "verbs": ["list"]}`
		const page = `{"apiVersion": "v1", "kind": "ServiceList", "metadata": {"continue": %q}, "items": [{"metadata": {"name": %q}}]}`
		switch {
		case r.URL.Path == "/api":
			fmt.Fprintf(w, `{"kind": "APIGroupDiscoveryList", "items": [{"versions": [{"version": "v1", "resources": [`+resource+`, `+resource+`]}]}]}`,
				"services", "Service", "pods", "Pod")
		case r.URL.Path == "/apis":
			fmt.Fprint(w, `{"kind": "APIGroupDiscoveryList"}`)
		case r.URL.Path == "/api/v1/pods":
			refuse(w, http.StatusTooManyRequests, "TooManyRequests")
		case !r.URL.Query().Has("continue"):
			fmt.Fprintf(w, page, "more", "first")
		case !hasExpired.Swap(true):
			refuse(w, http.StatusGone, "Expired")
		default:
			fmt.Fprintf(w, page, "", "second")
		}
	}))
	defer server.Close()
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	testtool.Check(t, os.WriteFile(kubeconfig, fmt.Appendf(nil,
		`{current-context: c, contexts: [{name: c, context: {cluster: c}}], clusters: [{name: c, cluster: {server: %q}}]}`, server.URL), 0o600))
	eng := testtool.Must(engine.New(fstest.MapFS{"pack.rego": {Data: []byte(
		"package statute.p\n" + `reads := ["/Pod", "/Service"]` + "\n" + `stages := [{"name": "a", "kinds": reads}]`)}}))

	read, err := testtool.Must(Connect(kubeconfig, "")).Snapshot().Read(t.Context(), eng, engine.Input{}, nil)
	testtool.Check(t, err)
	if len(read.Documents) != 2 || !slices.Equal(read.Settings.UnknownKinds, []string{"/Pod"}) || len(read.Notices) != 1 {
		t.Errorf("got %v, with %v unknown and the notices %v", read.Documents, read.Settings.UnknownKinds, read.Notices)
	}
}
