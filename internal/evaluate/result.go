package evaluate

import (
	"slices"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
)

// Result is the verdict, and what it was drawn from.
type Result struct {
	*plan.Plan
	Report *engine.Report
	// Worlds and Reports have a member for each of the plan's environments.
	Worlds  []*engine.World
	Reports []*engine.Report
	// Reading and Evaluating are how long each took.
	Reading, Evaluating time.Duration
}

// worldOf returns that of an environment, or else the first. It is nil for a nil result.
func (r *Result) worldOf(name string) *engine.World {
	if r == nil || len(r.Worlds) == 0 {
		return nil
	}
	return r.Worlds[max(0, slices.IndexFunc(r.Environments, func(e *plan.Environment) bool { return e.Name == name }))]
}

// NewFailure describes a build that fails, and that did not in an earlier result. It is nil if there is none, or no earlier result.
func (r *Result) NewFailure(earlier *Result) error {
	if earlier == nil {
		return nil
	}
	known := earlier.failures()
	for _, failure := range r.failures() {
		if !slices.ContainsFunc(known, func(old source.Failure) bool { return old.Name == failure.Name }) {
			return &parse.Error{File: failure.At.File, Line: failure.At.Line, Cause: failure.Message}
		}
	}
	return nil
}

func (r *Result) failures() (all []source.Failure) {
	for _, environment := range r.Environments {
		all = append(all, environment.Failures...)
	}
	return all
}

// Excerpt returns a source line without its line end, and the byte range of the
// field to underline. ok is false if there is no such line, or it must not be shown.
func (r *Result) Excerpt(at engine.Source) (line string, start, end int, ok bool) {
	file := r.File(at.File)
	if file == nil {
		return "", 0, 0, false
	}
	return file.Excerpt(at.Line, at.Column)
}
