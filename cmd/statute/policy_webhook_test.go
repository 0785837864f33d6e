package main

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	admissionv1 "k8s.io/api/admission/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/util/cert"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute/test/testtool"
)

// admitEach asks an enforcing webhook about creating each object in a file, and returns its denials and warnings.
func admitEach(t *testing.T, file string, flags ...string) (lines []string) {
	t.Helper()
	client, url := enforcingWebhook(t, flags)
	text, err := os.ReadFile(file)
	testtool.Check(t, err)
	for document := range strings.SplitSeq(string(text), "---\n") {
		var object metav1.PartialObjectMetadata
		testtool.Check(t, yaml.Unmarshal([]byte(document), &object))
		raw, err := yaml.YAMLToJSON([]byte(document))
		testtool.Check(t, err)
		review := admissionv1.AdmissionReview{
			TypeMeta: metav1.TypeMeta{APIVersion: "admission.k8s.io/v1", Kind: "AdmissionReview"},
			Request: &admissionv1.AdmissionRequest{
				UID: "1", Operation: admissionv1.Create, Object: runtime.RawExtension{Raw: raw},
				Kind: metav1.GroupVersionKind(object.GroupVersionKind()), Namespace: object.Namespace, Name: object.Name,
			},
		}
		body, err := json.Marshal(review)
		testtool.Check(t, err)
		response, err := client.Post(url, "application/json", bytes.NewReader(body))
		testtool.Check(t, err)
		testtool.Check(t, json.NewDecoder(response.Body).Decode(&review))
		testtool.Check(t, response.Body.Close())

		if !review.Response.Allowed {
			lines = append(lines, fmt.Sprintf("error %s/%s %s", object.Namespace, object.Name, review.Response.Result.Message))
		}
		for _, warning := range review.Response.Warnings {
			lines = append(lines, fmt.Sprintf("warning %s/%s %s", object.Namespace, object.Name, warning))
		}
	}
	return lines
}

func enforcingWebhook(t *testing.T, flags []string) (client *http.Client, url string) {
	t.Helper()
	certificate, key, err := cert.GenerateSelfSignedCertKey("127.0.0.1", nil, nil)
	testtool.Check(t, err)
	pair := filepath.Join(t.TempDir(), "pair.pem")
	testtool.Check(t, os.WriteFile(pair, append(key, certificate...), 0o600))
	server := exec.CommandContext(t.Context(), "statute", append([]string{
		"webhook", "--mode", "enforce", "--addr", "127.0.0.1:0", "--probe-addr", "127.0.0.1:0", "--tls-cert", pair, "--tls-key", pair,
	}, flags...)...)
	log, err := server.StderrPipe()
	testtool.Check(t, err)
	testtool.Check(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })

	var listening struct{ Addr, ProbeAddr string }
	for entries := json.NewDecoder(log); listening.Addr == ""; {
		testtool.Check(t, entries.Decode(&listening))
	}
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		probe, err := http.Get("http://" + listening.ProbeAddr + "/readyz")
		testtool.Check(t, err)
		testtool.Check(t, probe.Body.Close())
		if probe.StatusCode == http.StatusOK {
			break
		}
	}
	trusted, err := cert.NewPoolFromBytes(certificate)
	testtool.Check(t, err)
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}}}, "https://" + listening.Addr + "/validate"
}
