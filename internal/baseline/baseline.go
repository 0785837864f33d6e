// Package baseline records the violations that a repository has today, so that only new ones fail.
package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/finding"
	"github.com/statute/statute/internal/output"
	"github.com/statute/statute/internal/ownfile"
	"github.com/statute/statute/internal/plainfile"
)

// Name is the file that is written if none is named.
const Name = "statute-baseline.yaml"

// version is the format that Write gives. Read takes it and every earlier one.
const version = 2

const unusedRule = "input/unused-suppression"

const header = "# Violations that `statute eval` accepts for now. Written by `statute baseline`.\n"

// content has an entry for each violation, so that a fix is the removal of some lines.
type content struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`
}

type entry struct {
	Rule     string          `json:"rule"`
	Severity engine.Severity `json:"severity"`
	Resource string          `json:"resource,omitempty"`
	// File counts from the baseline's folder.
	File         string   `json:"file,omitempty"`
	Field        string   `json:"field,omitempty"`
	Key          string   `json:"key,omitempty"`
	Environments []string `json:"environments,omitempty"`
	// Message is in version 1 only.
	Message string `json:"message,omitempty"`
}

// Baseline is a file that has been read.
type Baseline struct {
	path string
	content
}

// Write replaces the file.
func Write(path string, violations []engine.Violation) error {
	entries := make([]entry, len(violations))
	for i, v := range violations {
		id := finding.Identify(v).From(filepath.Dir(path))
		entries[i] = entry{
			Rule: id.Rule, Severity: v.Severity, Resource: id.Resource, File: id.File, Field: id.Field, Key: id.Key,
			Environments: v.Environments.Items(),
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(cmp.Compare(a.Resource, b.Resource), cmp.Compare(a.File, b.File), cmp.Compare(a.Rule, b.Rule),
			cmp.Compare(a.Field, b.Field), cmp.Compare(a.Key, b.Key), cmp.Compare(a.Severity, b.Severity),
			slices.Compare(a.Environments, b.Environments))
	})
	text := bytes.NewBufferString(header)
	if err := output.YAML(text, content{Version: version, Findings: entries}); err != nil {
		return err
	}
	return os.WriteFile(path, text.Bytes(), 0o644)
}

// Read reads a file that Write wrote, in this release or an earlier one.
func Read(path string) (*Baseline, error) {
	text, err := plainfile.Read(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("the baseline %s does not exist; `statute baseline` writes it", path)
	} else if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse is Read for a text that is, or was, in the file.
func Parse(path string, text []byte) (*Baseline, error) {
	b := &Baseline{path: path}
	_, err := ownfile.Parse(path, text, version, &b.content)
	return b, err
}

// Accepts says of each violation whether an entry stands for it. An entry stands for one at most.
func (b *Baseline) Accepts(violations []engine.Violation) []bool {
	if b.Version < 2 {
		return acceptedByVersion1(b.Findings, violations)
	}
	var known finding.Index
	for _, e := range b.Findings {
		known.Add(finding.Identity{Rule: e.Rule, Resource: e.Resource, File: e.File, Field: e.Field, Key: e.Key},
			finding.Extent{Severity: e.Severity, Environments: e.Environments})
	}
	accepted := make([]bool, len(violations))
	for i, v := range violations {
		_, accepted[i] = known.Take(finding.Identify(v).From(filepath.Dir(b.path)), finding.ExtentOf(v))
	}
	return accepted
}

// Apply takes the recorded violations out of a report and counts them. It adds
// one violation if some entries matched nothing.
func (b *Baseline) Apply(report *engine.Report, severities map[string]engine.Severity) {
	kept := []engine.Violation{}
	for i, accepted := range b.Accepts(report.Violations) {
		if !accepted {
			kept = append(kept, report.Violations[i])
		}
	}
	report.Violations, report.Summary.Baselined = kept, len(report.Violations)-len(kept)
	severity := cmp.Or(severities[unusedRule], engine.Info)
	if stale := len(b.Findings) - report.Summary.Baselined; stale > 0 && severity != engine.Ignore {
		report.Violations = append(report.Violations, engine.Violation{
			Rule:     unusedRule,
			Severity: severity,
			Source:   engine.Source{File: b.path},
			Message:  fmt.Sprintf("%d of the baseline's %d entries matched nothing in this run", stale, len(b.Findings)),
			Fix:      "run `statute baseline` on the whole repository, so that what was fixed cannot come back",
		})
	}
	report.Recount()
}
