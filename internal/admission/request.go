package admission

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
)

const (
	// maxBodyBytes holds two objects at the API server's own limit of 3 MiB.
	maxBodyBytes = 7 << 20
	// spareBodyBytes is room for small requests beside the largest.
	spareBodyBytes = 2 << 20
	// These are Kubernetes' default and greatest timeoutSeconds.
	usualTimeout   = 10 * time.Second
	longestTimeout = 30 * time.Second
)

// request is an AdmissionRequest that makes sense.
type request struct {
	*admissionv1.AdmissionRequest
	// old and proposed are nil where the operation has none, and both are if it is not ours to check.
	old, proposed object
}

// refusal is an answer that is no AdmissionReview.
type refusal struct {
	status int
	cause  string
}

func readRequest(w http.ResponseWriter, r *http.Request) (*request, *refusal) {
	if r.Method != http.MethodPost {
		w.Header().Set("Allow", http.MethodPost)
		return nil, &refusal{http.StatusMethodNotAllowed, "an AdmissionReview must be sent with POST"}
	}
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType != "application/json" {
		return nil, &refusal{http.StatusUnsupportedMediaType, "the Content-Type must be application/json"}
	}
	tooLarge := &refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("the body is larger than %d MiB", maxBodyBytes>>20)}
	if r.ContentLength > maxBodyBytes {
		return nil, tooLarge
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, past := errors.AsType[*http.MaxBytesError](err); past {
		return nil, tooLarge
	}
	var decoded *request
	if err == nil {
		decoded, err = decodeRequest(body)
	}
	if err != nil {
		return nil, &refusal{http.StatusBadRequest, err.Error()}
	}
	return decoded, nil
}

func decodeRequest(body []byte) (*request, error) {
	var review admissionv1.AdmissionReview
	if err := json.Unmarshal(body, &review); err != nil {
		return nil, fmt.Errorf("the body is no AdmissionReview: %w", err)
	}
	if review.TypeMeta != reviewType {
		return nil, fmt.Errorf("the body must be an %s of %s", reviewType.Kind, reviewType.APIVersion)
	}
	if review.Request == nil || review.Request.UID == "" {
		return nil, errors.New("the review lacks its request.uid")
	}
	r := &request{AdmissionRequest: review.Request}
	switch r.Operation {
	case admissionv1.Create, admissionv1.Update, admissionv1.Delete:
		if r.SubResource == "" {
			return r, r.decodeObjects()
		}
	case admissionv1.Connect:
	default:
		return nil, errors.New("request.operation must be CREATE, UPDATE, DELETE or CONNECT")
	}
	return r, nil
}

func (r *request) decodeObjects() (err error) {
	if r.Operation == admissionv1.Delete {
		// A deletion is never refused. Without its object there is just nothing to say.
		r.old, _ = decodeObject(r.OldObject.Raw, r.Namespace, r.Name)
		return nil
	}
	if r.proposed, err = decodeObject(r.Object.Raw, r.Namespace, r.Name); err != nil {
		return fmt.Errorf("request.object %w", err)
	}
	if r.Operation == admissionv1.Create {
		// So it is the youngest in any conflict, even within one second.
		delete(r.proposed.metadata(), "creationTimestamp")
		return nil
	}
	if r.old, err = decodeObject(r.OldObject.Raw, r.Namespace, r.Name); err != nil {
		return fmt.Errorf("request.oldObject %w", err)
	}
	if r.old["apiVersion"] != r.proposed["apiVersion"] || r.old["kind"] != r.proposed["kind"] ||
		r.old.text("namespace") != r.proposed.text("namespace") || r.old.text("name") != r.proposed.text("name") {
		return errors.New("request.object and request.oldObject are not the same object")
	}
	return nil
}

// subject is the object that the request is about, or nil.
func (r *request) subject() object {
	if r.proposed != nil {
		return r.proposed
	}
	return r.old
}

func (r *request) kind() string { return r.Kind.Group + "/" + r.Kind.Kind }

// timeoutOf returns how long the API server will wait.
func timeoutOf(r *http.Request) time.Duration {
	timeout, _ := time.ParseDuration(r.URL.Query().Get("timeout"))
	return min(cmp.Or(max(timeout, 0), usualTimeout), longestTimeout)
}
