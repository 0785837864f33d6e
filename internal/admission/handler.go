package admission

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"runtime/debug"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/live"
	"github.com/statute/statute/internal/safetext"
	"github.com/statute/statute/internal/source/parse"
)

var reviewType = metav1.TypeMeta{APIVersion: "admission.k8s.io/v1", Kind: "AdmissionReview"}

// ServeHTTP answers one AdmissionReview.
func (h *Webhook) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	start := time.Now()
	h.metrics.inFlight.Inc()
	defer h.metrics.inFlight.Dec()
	if h.draining.Load() {
		// Closing an idle connection instead would race with the API server's next call on it.
		w.Header().Set("Connection", "close")
	}
	size := min(r.ContentLength, maxBodyBytes)
	if size < 0 {
		size = maxBodyBytes
	}
	if h.bodies.Acquire(r.Context(), size) != nil {
		// The caller has gone.
		return
	}
	defer h.bodies.Release(size)
	req, refused := readRequest(w, r)
	if refused != nil {
		h.metrics.refused.Inc()
		http.Error(w, safetext.Line(refused.cause), refused.status)
		return
	}

	current := h.current.Load()
	v := h.check(r.Context(), current, req, start, timeoutOf(r))
	h.log(req, v)
	defer h.metrics.count(current, req, v, start)

	response := &admissionv1.AdmissionResponse{UID: req.UID, Allowed: true, Warnings: v.warnings()}
	switch {
	case len(v.denials) > 0:
		response.Allowed = false
		response.Result = &metav1.Status{Code: http.StatusForbidden, Reason: metav1.StatusReasonForbidden, Message: v.denial()}
	case v.failure != nil && h.options.Enforce && req.Operation != admissionv1.Delete:
		// A denial would overrule the operator's failurePolicy.
		http.Error(w, v.failureLine(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	// If this fails, the caller has gone.
	_ = json.NewEncoder(w).Encode(admissionv1.AdmissionReview{TypeMeta: reviewType, Response: response})
}

// check spends a third of the timeout on other objects, and gives up at four fifths.
func (h *Webhook) check(ctx context.Context, current *live.State, req *request, start time.Time, timeout time.Duration) (v verdict) {
	defer func() {
		if cause := recover(); cause != nil {
			v = verdict{failure: fmt.Errorf("panic: %v\n%s", cause, debug.Stack())}
		}
	}()
	switch {
	case h.isExempt(current, req):
		return verdict{exempt: true}
	case current == nil:
		return verdict{failure: errors.New("it is still starting")}
	}
	h.source.Sighted(req.kind())

	ctx, cancel := context.WithDeadline(ctx, start.Add(timeout*4/5))
	defer cancel()
	leisure, hurry := context.WithDeadline(ctx, start.Add(timeout/3))
	defer hurry()
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
	case <-ctx.Done():
		return verdict{failure: errors.New("too many requests are waiting")}
	}

	proposal := engine.Proposal{Old: req.old.document(&h.converter), New: req.proposed.document(&h.converter), Hurry: leisure.Done()}
	return h.confirm(ctx, current, proposal, h.try(ctx, current.Rulebook, current.World, proposal))
}

func (h *Webhook) try(ctx context.Context, book *live.Rulebook, world *engine.World, proposal engine.Proposal) verdict {
	impact, err := world.Try(ctx, proposal)
	if err != nil {
		return verdict{failure: err}
	}
	return h.weigh(book, impact)
}

func (h *Webhook) isExempt(current *live.State, req *request) bool {
	subject := req.subject()
	if subject == nil || subject.isTerminating() {
		return true
	}
	if req.Operation == admissionv1.Update && req.proposed.differsOnlyInBookkeeping(req.old) {
		return true
	}
	namespace := subject.text("namespace")
	return slices.Contains(h.options.ExemptNamespaces, namespace) ||
		current != nil && parse.Text(current.World.Object(namespaceKind, "", namespace), "metadata", "deletionTimestamp") != ""
}

// log names rules, and leaves out messages, which quote the object.
func (h *Webhook) log(req *request, v verdict) {
	decision := v.decision()
	if decision == allowed || decision == exempt {
		return
	}
	log := h.options.Log.With("uid", req.UID, "operation", req.Operation, "kind", req.kind(),
		"namespace", req.subject().text("namespace"), "name", req.subject().text("name"),
		"user", req.UserInfo.Username, "dryRun", req.DryRun != nil && *req.DryRun, "rules", v.rules())
	if v.failure != nil {
		log.Error(decision, "cause", v.failure)
	} else {
		log.Info(decision, "enforceable", v.enforceable, "partial", v.partial)
	}
}
