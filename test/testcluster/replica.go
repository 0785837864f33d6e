package testcluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
)

// Command is a way to run `statute webhook`.
type Command struct {
	Binary    string
	Args, Env []string
}

// Replica is a running webhook.
type Replica struct {
	Addr      string `json:"addr"`
	ProbeAddr string `json:"probeAddr"`

	process *exec.Cmd
	logFile string
	// ended is closed once result is set.
	ended  chan struct{}
	result error
}

// Start runs the command on free ports, and returns once it listens. Later flags overrule earlier ones.
func (c Command) Start(ctx context.Context, authority *Authority, flags ...string) (*Replica, error) {
	log, err := os.CreateTemp(filepath.Dir(authority.CertFile), "log")
	if err != nil {
		return nil, err
	}
	defer log.Close()
	local := []string{
		"--addr=127.0.0.1:0", "--probe-addr=127.0.0.1:0", "--shutdown-delay=0", "--config=",
		"--tls-cert", authority.CertFile, "--tls-key", authority.KeyFile,
	}
	r := &Replica{logFile: log.Name(), ended: make(chan struct{})}
	r.process = exec.CommandContext(ctx, c.Binary, slices.Concat(c.Args, local, flags)...)
	r.process.Env, r.process.Stderr = append(os.Environ(), c.Env...), log
	if err := r.process.Start(); err != nil {
		return nil, err
	}
	go func() {
		r.result = r.process.Wait()
		close(r.ended)
	}()
	return r, r.await(ctx, func() error {
		for line := range strings.Lines(r.Log()) {
			if json.Unmarshal([]byte(line), r) == nil && r.Addr != "" {
				return nil
			}
		}
		return errors.New("the webhook does not listen")
	})
}

// AwaitReady returns once /readyz passes.
func (r *Replica) AwaitReady(ctx context.Context) error {
	return r.await(ctx, func() error {
		_, err := r.Probe(ctx, "/readyz")
		return err
	})
}

// await is Eventually, but gives up when the process ends.
func (r *Replica) await(ctx context.Context, check func() error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	err := Eventually(ctx, func() error {
		select {
		case <-r.ended:
			cancel()
		default:
		}
		return check()
	})
	if err != nil {
		return fmt.Errorf("%w\n%s", err, r.Log())
	}
	return nil
}

// Probe returns the body at a path of the plain port, and an error unless the status is 200.
func (r *Replica) Probe(ctx context.Context, path string) (string, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+r.ProbeAddr+path, nil)
	if err != nil {
		return "", err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", path, response.Status, body)
	}
	return string(body), err
}

// Metric returns the value of a series, which is written as /metrics has it.
func (r *Replica) Metric(ctx context.Context, series string) (float64, error) {
	metrics, err := r.Probe(ctx, "/metrics")
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(metrics) {
		if value, found := strings.CutPrefix(line, series+" "); found {
			return strconv.ParseFloat(strings.TrimSpace(value), 64)
		}
	}
	return 0, fmt.Errorf("there is no metric %s", series)
}

// Log returns what has been logged so far.
func (r *Replica) Log() string {
	logged, _ := os.ReadFile(r.logFile)
	return string(logged)
}

// Stop sends SIGTERM, and fails unless the process then ends well.
func (r *Replica) Stop() error {
	// If it has ended already, result says how.
	_ = r.process.Process.Signal(syscall.SIGTERM)
	<-r.ended
	return r.result
}

// Usage is valid after Stop.
func (r *Replica) Usage() *os.ProcessState { return r.process.ProcessState }
