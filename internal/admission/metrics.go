package admission

import (
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/statute/statute/internal/live"
)

type metrics struct {
	registry                *prometheus.Registry
	requests, violations    *prometheus.CounterVec
	duration                prometheus.Histogram
	enforceable, partial    prometheus.Counter
	errors, refused         prometheus.Counter
	unconfirmed             prometheus.Counter
	inFlight, reloadFailing prometheus.Gauge
	certificateExpiry       prometheus.Gauge
}

func newMetrics(h *Webhook) *metrics {
	registry := prometheus.NewRegistry()
	ours := prometheus.WrapRegistererWithPrefix("statute_", registry)
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	ours.MustRegister(stateCollector{
		webhook: h,
		build:   prometheus.NewDesc("build_info", "Versions of the program and of the policies in service.", []string{"version", "policy_version"}, nil),
		objects: prometheus.NewDesc("cached_objects", "Objects held of each watched kind.", []string{"kind"}, nil),
		synced:  prometheus.NewDesc("kind_synced", "Whether a kind has been listed and its watch works.", []string{"kind"}, nil),
	})
	factory := promauto.With(ours)
	counter := func(name, help string) prometheus.Counter {
		return factory.NewCounter(prometheus.CounterOpts{Name: name, Help: help})
	}
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return factory.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	gauge := func(name, help string) prometheus.Gauge {
		return factory.NewGauge(prometheus.GaugeOpts{Name: name, Help: help})
	}
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "world_behind", Help: "Whether this replica is behind the cluster, and so denies nothing."},
		func() float64 { return oneIf(h.current.Load() != nil && h.reconciler.Behind() != nil) })
	return &metrics{
		registry:          registry,
		requests:          counters("requests_total", "Admission requests.", "kind", "operation", "decision"),
		violations:        counters("violations_total", "Requests that newly broke a rule.", "rule"),
		enforceable:       counter("enforceable_requests_total", "Requests that enforce mode denies, or would deny."),
		partial:           counter("partial_requests_total", "Requests whose effect on other objects was not checked in full."),
		unconfirmed:       counter("unconfirmed_requests_total", "Requests that were let through since a denial could not be confirmed."),
		errors:            counter("evaluation_errors_total", "Evaluations that failed or ran out of time."),
		refused:           counter("malformed_requests_total", "Calls that were no AdmissionReview."),
		inFlight:          gauge("requests_in_flight", "Requests being answered."),
		reloadFailing:     gauge("policy_reload_failing", "Whether the newest policies failed to load."),
		certificateExpiry: gauge("certificate_expiry_timestamp_seconds", "When the serving certificate expires."),
		duration: factory.NewHistogram(prometheus.HistogramOpts{
			Name: "request_duration_seconds", Help: "Time to answer a request.", Buckets: prometheus.ExponentialBuckets(0.0005, 2, 14),
		}),
	}
}

func (m *metrics) count(current *live.State, req *request, v verdict, start time.Time) {
	m.duration.Observe(time.Since(start).Seconds())
	// A caller chooses the kind, and must not choose how many series there are.
	kind := "other"
	if current != nil && slices.Contains(current.Rulebook.Readable, req.kind()) {
		kind = req.kind()
	}
	m.requests.WithLabelValues(kind, string(req.Operation), v.decision()).Inc()
	for _, rule := range v.rules() {
		m.violations.WithLabelValues(rule).Inc()
	}
	m.enforceable.Add(oneIf(v.enforceable))
	m.partial.Add(oneIf(v.partial))
	m.unconfirmed.Add(oneIf(v.unconfirmed != nil))
	m.errors.Add(oneIf(v.failure != nil))
}

// stateCollector reads the webhook when it is scraped.
type stateCollector struct {
	webhook                *Webhook
	build, objects, synced *prometheus.Desc
}

func (c stateCollector) Describe(to chan<- *prometheus.Desc) {
	to <- c.build
	to <- c.objects
	to <- c.synced
}

func (c stateCollector) Collect(to chan<- prometheus.Metric) {
	if current := c.webhook.current.Load(); current != nil {
		to <- prometheus.MustNewConstMetric(c.build, prometheus.GaugeValue, 1, c.webhook.options.Build, current.Rulebook.Version)
	}
	for kind, state := range c.webhook.source.States() {
		to <- prometheus.MustNewConstMetric(c.objects, prometheus.GaugeValue, float64(state.Objects), kind)
		to <- prometheus.MustNewConstMetric(c.synced, prometheus.GaugeValue, oneIf(state.Listed && state.Failure == nil), kind)
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
