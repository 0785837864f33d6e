package series

import (
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Server serves the metrics of the latest report, and says how fresh they are.
type Server struct {
	Addr string

	server           *http.Server
	own              *prometheus.Registry
	latest           atomic.Pointer[prometheus.Registry]
	success, failing prometheus.Gauge
}

// Serve listens at once. behind says whether the cluster is out of reach. Close the server.
func Serve(addr string, behind func() bool) (*Server, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return nil, err
	}
	s := &Server{Addr: listener.Addr().String(), own: prometheus.NewRegistry()}
	s.latest.Store(prometheus.NewRegistry())
	factory := promauto.With(prometheus.WrapRegistererWithPrefix(Prefix, s.own))
	s.success = factory.NewGauge(prometheus.GaugeOpts{Name: "last_success_timestamp_seconds", Help: "When the input was last evaluated."})
	s.failing = factory.NewGauge(prometheus.GaugeOpts{Name: "evaluation_failing", Help: "Whether the newest input could not be evaluated."})
	factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "world_behind", Help: "Whether a watch of the cluster has broken."},
		func() float64 { return map[bool]float64{true: 1}[behind()] })

	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) {
		promhttp.HandlerFor(prometheus.Gatherers{s.own, s.latest.Load()}, promhttp.HandlerOpts{}).ServeHTTP(w, r)
	})
	s.server = &http.Server{Handler: routes, ReadTimeout: 10 * time.Second}
	// It ends only when it is closed.
	go func() { _ = s.server.Serve(listener) }()
	return s, nil
}

// Publish puts the metrics of a new report in service.
func (s *Server) Publish(registry *prometheus.Registry) {
	s.latest.Store(registry)
	s.success.SetToCurrentTime()
	s.failing.Set(0)
}

// Fail notes that an evaluation failed. The last report's metrics stay.
func (s *Server) Fail() { s.failing.Set(1) }

// Close stops serving.
func (s *Server) Close() error { return s.server.Close() }
