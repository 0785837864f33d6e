package admission

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	admissionv1 "k8s.io/api/admission/v1"
)

// FuzzValidate holds that any body gets either a refusal or a review that an API server passes on whole.
func FuzzValidate(f *testing.F) {
	good := route("namespace: shop, name: a", toWeb)
	for _, objects := range [][2]string{
		{"", good}, {good, route("name: a", badRegex)}, {good, ""}, {web, ""}, {edge, strings.Replace(edge, "HTTP,", "TLS,", 1)},
		{"", route(`generateName: a, annotations: {statute/ignore: "a: b"}`, toWeb)},
		{"", "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: Yg==}}"},
		{"", "{apiVersion: fleet.cattle.io/v1alpha1, kind: GitRepo, metadata: {name: a}, spec: {targets: [{clusterSelector: {}}]}}"},
	} {
		f.Add(encode(f, review(f, objects[0], objects[1])))
	}
	h := ready(f, documentsIn(f, platform+"\n---\n"+good), Options{Enforce: true})

	f.Fuzz(func(t *testing.T, body []byte) {
		answer := post(h, "30s", body)
		if answer.Code == http.StatusBadRequest {
			return
		}
		var asked, got admissionv1.AdmissionReview
		if answer.Code != http.StatusOK || json.Unmarshal(body, &asked) != nil || json.Unmarshal(answer.Body.Bytes(), &got) != nil {
			t.Fatalf("HTTP %d: %s", answer.Code, answer.Body)
		}
		if got.Response.UID != asked.Request.UID || !got.Response.Allowed && asked.Request.Operation == admissionv1.Delete {
			t.Errorf("wrong answer: %s", answer.Body)
		}
		for _, warning := range got.Response.Warnings {
			if utf8.RuneCountInString(warning) > maxWarningLength || strings.ContainsFunc(warning, unicode.IsControl) || strings.Contains(warning, "could not check") {
				t.Errorf("bad warning %q", warning)
			}
		}
	})
}
