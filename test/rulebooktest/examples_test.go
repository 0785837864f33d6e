package rulebooktest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/config"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/policies"
	"github.com/statute/statute/test/synth"
)

const (
	examplesFolder = "../../testdata"
	policiesFolder = "../../policies"
)

// onlyTheLoaderSees are the rules about bytes and files, which neither conftest nor a rewritten example has.
var onlyTheLoaderSees = []string{"input/duplicate-key", "input/unrendered", "input/no-objects", "input/kind-not-read"}

var sharedEngine = sync.OnceValues(func() (*engine.Engine, error) { return engine.New(policies.FS) })

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// forEachExample runs a parallel subtest on each folder in testdata that is not left out.
func forEachExample(t *testing.T, leaveOut func(folder string) bool, test func(t *testing.T, folder string)) {
	tested := 0
	for _, entry := range must(os.ReadDir(examplesFolder))(t) {
		folder := filepath.Join(examplesFolder, entry.Name())
		if !entry.IsDir() || leaveOut != nil && leaveOut(folder) {
			continue
		}
		tested++
		t.Run(entry.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, folder)
		})
	}
	if tested == 0 {
		t.Fatal("found no example")
	}
}

func read(t *testing.T, path string) []engine.Document {
	t.Helper()
	var documents []engine.Document
	for _, file := range must(source.Read(t.Context(), []string{path}, source.Options{}))(t).Files {
		documents = append(documents, file.Documents...)
	}
	if len(documents) == 0 {
		t.Fatalf("%s holds no document", path)
	}
	return documents
}

// settingsFor takes a folder as the whole cluster, with the settings of its statute.yaml if it has one.
func settingsFor(t *testing.T, folder string) engine.Settings {
	t.Helper()
	var settings engine.Settings
	if file := configIn(folder); file != "" {
		settings = must(config.Load(file, must(sharedEngine())(t)))(t).Settings
	}
	settings.Now = must(time.Parse(time.RFC3339, synth.Now))(t)
	settings.Complete, settings.Glances = true, true
	return settings
}

func configIn(folder string) string {
	file := filepath.Join(folder, config.Name)
	if _, err := os.Stat(file); err != nil {
		return ""
	}
	return file
}

func evaluated(t *testing.T, documents []engine.Document, settings engine.Settings) *engine.Report {
	t.Helper()
	input := engine.Input{Documents: documents, Settings: settings}
	return must(must(sharedEngine())(t).Evaluate(t.Context(), input))(t).Report()
}

// findings writes each violation as a line, without its place in a file.
func findings(violations []engine.Violation) []string {
	var lines []string
	for _, v := range violations {
		if slices.Contains(onlyTheLoaderSees, v.Rule) {
			continue
		}
		var resource engine.Ref
		if v.Resource != nil {
			resource = *v.Resource
		}
		if v.Rule == "input/duplicate-object" {
			// Its words give the place of the earlier copy.
			v.Message, v.Fix = "", ""
		}
		lines = append(lines, fmt.Sprintf("%s[%s] %s %s at %s: %s; fix: %s",
			v.Severity, v.Rule, resource.APIVersion, resource, v.Path, v.Message, v.Fix))
	}
	return lines
}

// verdicts adds what was computed for each resource to the findings.
func verdicts(report *engine.Report) []string {
	lines := findings(report.Violations)
	for _, r := range report.Resources {
		lines = append(lines, fmt.Sprintf("%s: readiness %v, status %s", r.Ref, r.Readiness, r.Status))
	}
	return lines
}

// difference lists the lines that only one side has, or has more often, in any order.
func difference(want, got []string) string {
	var lines []string
	unmatched := slices.Clone(want)
	for _, line := range got {
		if i := slices.Index(unmatched, line); i >= 0 {
			unmatched = slices.Delete(unmatched, i, i+1)
		} else {
			lines = append(lines, "+ "+line)
		}
	}
	for _, line := range unmatched {
		lines = append(lines, "- "+line)
	}
	return strings.Join(lines, "\n")
}
