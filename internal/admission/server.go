package admission

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// Serving says where and how to listen.
type Serving struct {
	Addr, ProbeAddr   string
	CertFile, KeyFile string
	// ShutdownDelay is how long to go on serving once unready, while endpoints catch up.
	ShutdownDelay time.Duration
}

const (
	readTimeout = 10 * time.Second
	// idleTimeout is longer than the API server's, so that it is the one to hang up.
	idleTimeout  = 2 * time.Minute
	drainTimeout = 15 * time.Second
)

// Serve keeps the world and answers requests until the context ends, and then shuts down gracefully.
func (h *Webhook) Serve(ctx context.Context, serving Serving) error {
	cert := &certificate{certFile: serving.CertFile, keyFile: serving.KeyFile, webhook: h}
	if err := cert.load(); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", serving.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	probeListener, err := net.Listen("tcp", serving.ProbeAddr)
	if err != nil {
		return err
	}
	h.options.Log.Info("listening", "addr", listener.Addr().String(), "probeAddr", probeListener.Addr().String())

	routes := http.NewServeMux()
	routes.Handle("/validate", h)
	server, probeServer := h.newServer(routes), h.newServer(h.probes())
	server.TLSConfig = &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: cert.get}
	defer server.Close()
	defer probeServer.Close()

	// The world and the certificate stay fresh for as long as requests are answered.
	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	ended := make(chan error, 3)
	go cert.follow(running)
	go func() { ended <- h.Run(running) }()
	go func() { ended <- server.ServeTLS(listener, "", "") }()
	go func() { ended <- probeServer.Serve(probeListener) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}

	h.draining.Store(true)
	h.options.Log.Info("shutting down", "after", serving.ShutdownDelay.String())
	time.Sleep(serving.ShutdownDelay)
	draining, cancel := context.WithTimeout(running, drainTimeout)
	defer cancel()
	if err := server.Shutdown(draining); errors.Is(err, context.DeadlineExceeded) {
		h.options.Log.Warn("some requests were cut off")
	}
	return nil
}

func (h *Webhook) newServer(handler http.Handler) *http.Server {
	// With HTTP/2 an API server would send every call down one connection, to one replica.
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	return &http.Server{
		Handler:      handler,
		Protocols:    &protocols,
		ReadTimeout:  readTimeout,
		WriteTimeout: longestTimeout,
		IdleTimeout:  idleTimeout,
		ErrorLog:     slog.NewLogLogger(h.options.Log.Handler(), slog.LevelWarn),
	}
}

func (h *Webhook) probes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		if awaited := h.Awaited(); len(awaited) > 0 {
			http.Error(w, strings.Join(awaited, "\n"), http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	routes.Handle("GET /metrics", promhttp.HandlerFor(h.metrics.registry, promhttp.HandlerOpts{}))
	return routes
}
