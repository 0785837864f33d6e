package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/diff"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/safetext"
	"github.com/statute/statute/internal/series"
	"github.com/statute/statute/internal/watch"
)

// editsPerCache bounds the caches, which keep every version of what was rendered.
const editsPerCache = 200

// watcher is `statute eval --watch`.
type watcher struct {
	cmd    *cobra.Command
	input  *inputFlags
	paths  []string
	format output.Format
	style  output.Style

	files *watch.Files
	// follower and metrics are nil without --cluster and --metrics-addr.
	follower *cluster.Follower
	metrics  *series.Server
	// policies are those of the flags alone, and settings is the fingerprint that job was prepared at.
	policies []string
	settings string
	job      *job
	edits    int
	// shown is the last result, and complaint the last error since then.
	shown     *evaluate.Result
	complaint string
}

func (w *watcher) loop(metricsAddr string) (err error) {
	if !slices.Contains([]string{"text", "json"}, w.format.Name) {
		return errors.New("--watch prints only text or json; for metrics, pass --metrics-addr")
	}
	ctx, stop := untilSignalled(w.cmd.Context())
	defer stop()
	if w.files, err = watch.NewFiles(); err != nil {
		return err
	}
	defer w.files.Close()
	w.policies = slices.Clone(w.input.options.Sources)
	if err := w.prepare(ctx); err != nil {
		return err
	}
	if err := w.checkPaths(); err != nil {
		return err
	}
	var clusterChanged <-chan struct{}
	if w.follower != nil {
		clusterChanged = w.follower.Changed()
	}
	if metricsAddr != "" {
		if w.metrics, err = series.Serve(metricsAddr, func() bool { return w.follower != nil && w.follower.Behind() != nil }); err != nil {
			return fmt.Errorf("--metrics-addr: %w", err)
		}
		defer w.metrics.Close()
		fmt.Fprintf(w.cmd.ErrOrStderr(), "Serving metrics at http://%s/metrics\n", w.metrics.Addr)
	}
	return watch.Loop(ctx, w.files, clusterChanged, w.run)
}

// checkPaths refuses what can be read only once, and what was probably mistyped.
func (w *watcher) checkPaths() error {
	options := w.job.options
	if len(options.Paths)+len(options.Environments) == 0 && options.Cluster == nil {
		return errors.New("--watch needs files or folders (. for this one), or --cluster")
	}
	for _, path := range slices.Concat(options.Paths, options.Inventory) {
		if info, err := os.Stat(path); path == "-" || err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return fmt.Errorf("--watch cannot read %s again: save it in a file", path)
		} else if err != nil {
			return fmt.Errorf("%s: %w", path, errors.Unwrap(err))
		}
	}
	return nil
}

// prepare reads the settings and the policies.
func (w *watcher) prepare(ctx context.Context) error {
	w.input.options.Sources = slices.Clone(w.policies)
	j, err := w.input.prepare(w.cmd, w.paths)
	if err != nil {
		return err
	}
	if j.client != nil {
		if w.follower == nil {
			w.follower = j.client.Follower(ctx, slog.New(slog.NewTextHandler(w.cmd.ErrOrStderr(), nil)))
		}
		j.options.Cluster = w.follower
	} else if len(j.options.Paths)+len(j.options.Environments) == 0 && j.config.File != "" {
		j.options.Paths = []string{filepath.Dir(j.config.File)}
	}
	j.options.Settings.Glances, j.options.Caches, j.options.Touched = true, j.options.NewCaches(), w.files.Touch
	w.job, w.settings, w.edits = j, w.fingerprint(), 0
	return nil
}

// fingerprint changes with the settings and with the policies on disk, and has them watched.
func (w *watcher) fingerprint() string {
	var all strings.Builder
	for _, top := range append([]string{w.input.configFile(w.cmd, w.paths)}, w.input.options.Sources...) {
		// What cannot be read is left out, and prepare says why.
		_ = filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() && entry.Name() == ".git" {
				return fs.SkipDir
			}
			w.files.Touch(path, entry.IsDir())
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				fmt.Fprintln(&all, path, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return all.String()
}

// run fails only if it cannot print. An input that is half saved is worth a complaint, and no more.
func (w *watcher) run(ctx context.Context, cause watch.Cause) error {
	result, err := w.evaluate(ctx, cause)
	if err != nil && w.metrics != nil {
		w.metrics.Fail()
	} else if err == nil && w.format.Name == "text" {
		// What a broken build hides is not fixed, so the next result is compared with the last that was whole.
		err = result.NewFailure(w.shown)
	}
	if err == nil {
		return w.show(result, cause)
	}
	if ctx.Err() == nil && (err.Error() != w.complaint || cause == watch.FileChanged) {
		fmt.Fprintln(w.cmd.ErrOrStderr(), safetext.Lines("statute: "+err.Error()))
	}
	w.complaint = err.Error()
	return nil
}

func (w *watcher) evaluate(ctx context.Context, cause watch.Cause) (*evaluate.Result, error) {
	if cause == watch.FileChanged {
		w.edits++
	}
	if w.fingerprint() != w.settings || w.edits > editsPerCache {
		if err := w.prepare(ctx); err != nil {
			return nil, err
		}
	}
	j := w.job
	if w.input.now == "" && j.config.Settings.Now.IsZero() {
		j.options.Settings.Now = time.Now()
	}
	for _, path := range slices.Concat(j.options.Paths, j.options.Inventory, []string{baselineFile(w.cmd, j)}) {
		w.files.Touch(path, false)
	}
	result, err := j.runAgainstBaseline(w.cmd)
	if err != nil {
		return nil, err
	}
	if j.options.Similar = result; w.metrics != nil {
		registry, err := series.Registry(ctx, result.Report, result.Worlds, j.engine.Packs())
		if err != nil {
			return nil, err
		}
		w.metrics.Publish(registry)
	}
	return result, nil
}

// show answers every edit, but speaks of the cluster and the clock only when something has changed.
func (w *watcher) show(result *evaluate.Result, cause watch.Cause) error {
	out, evaluation, before, hadComplained := w.cmd.OutOrStdout(), w.job.evaluation(result, w.style), w.shown, w.complaint != ""
	if w.shown, w.complaint = result, ""; before == nil {
		return w.format.Write(out, evaluation)
	}
	switch d := diff.Compare(before.Report, result.Report, func(file string) string { return file }); {
	case d.IsEmpty() && cause != watch.FileChanged && !hadComplained:
		return nil
	case w.format.Name == "text":
		return output.WatchText(out, time.Now(), d, evaluation)
	}
	return w.format.Write(out, evaluation)
}
