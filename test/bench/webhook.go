package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	admissionv1 "k8s.io/api/admission/v1"

	"github.com/statute/statute/test/synth"
	"github.com/statute/statute/test/testcluster"
)

const (
	fewRoutes      = 100
	latencySamples = 3000
)

// webhookLatency asks two webhooks in turn about a new route, so that a change in the machine's load falls on both.
func webhookLatency(ctx context.Context, b *bench) error {
	authority, err := testcluster.NewAuthority(b.folder)
	if err != nil {
		return err
	}
	for _, shape := range []synth.Shape{synth.Routes, synth.OneGateway} {
		if err := b.latencyOn(ctx, shape, authority); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) latencyOn(ctx context.Context, shape synth.Shape, authority *testcluster.Authority) (err error) {
	var (
		replicas [2]*testcluster.Replica
		inputs   [2]*input
		samples  [2][]float64
	)
	for side, size := range []int{usualSize, fewRoutes} {
		if inputs[side], err = b.generate(shape, size); err != nil {
			return err
		}
		command := testcluster.Command{Binary: b.statute, Args: []string{"webhook", "--mode=enforce", "--inventory", inputs[side].path}}
		if replicas[side], err = command.Start(ctx, authority); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, replicas[side].Stop()) }()
		if err := replicas[side].AwaitReady(ctx); err != nil {
			return err
		}
	}
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: authority.Trust()}}
	for i := range b.scaled(latencySamples) {
		for side, replica := range replicas {
			elapsed, err := review(ctx, client, replica.Addr, i)
			if err != nil {
				return err
			}
			samples[side] = append(samples[side], elapsed.Seconds())
		}
	}
	many, few := percentile99(samples[0]), percentile99(samples[1])
	b.report(fmt.Sprintf("%-18s p99 %.2f ms (median %.2f)  against %.2f ms (%.2f) at %s", inputs[0].name,
		many*1000, median(samples[0])*1000, few*1000, median(samples[1])*1000, inputs[1].name),
		cost{seconds: many}, cost{seconds: few}, timeRatio(1.5, 0))
	return nil
}

// newRoute is the nth route that is added to a generated cluster.
func newRoute(n int, backend string) string {
	return fmt.Sprintf(`{"apiVersion": "gateway.networking.k8s.io/v1", "kind": "HTTPRoute", "metadata": {"namespace": "team-0", "name": "new-%d"},
		"spec": {"parentRefs": [{"namespace": "ingress", "name": "front-0", "sectionName": "public"}], "hostnames": ["new-%[1]d.front-0.example.com"],
		"rules": [{"backendRefs": [{"name": %q, "port": 80}]}]}}`, n, backend)
}

// review breaks every tenth route, so that a webhook which evaluates nothing cannot pass for a fast one.
func review(ctx context.Context, client *http.Client, addr string, n int) (time.Duration, error) {
	backend, warnings := "site-0", 0
	if n%10 == 0 {
		// Each is new to the webhook, and about as long as the names that it is compared with.
		backend, warnings = fmt.Sprintf("x%05d", n), 1
	}
	body := fmt.Appendf(nil, `{"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview",
		"request": {"uid": "%d", "operation": "CREATE", "object": %s}}`, n, newRoute(n, backend))
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "https://"+addr+"/validate", bytes.NewReader(body))
	if err != nil {
		return 0, err
	}
	request.Header.Set("Content-Type", "application/json")
	start := time.Now()
	response, err := client.Do(request)
	if err != nil {
		return 0, err
	}
	defer response.Body.Close()
	var answer admissionv1.AdmissionReview
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil {
		return 0, fmt.Errorf("%s: %w", response.Status, err)
	}
	if !answer.Response.Allowed || len(answer.Response.Warnings) != warnings {
		return 0, fmt.Errorf("a route to %s was answered with %v", backend, answer.Response)
	}
	return time.Since(start), nil
}

func percentile99(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)*99/100]
}
