// Package output prints results. A format is one file and one entry in Formats.
package output

import (
	"io"
	"time"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/plan"
)

// Evaluation is everything that a format may show of one run.
type Evaluation struct {
	Report *engine.Report
	// Worlds are what the report was made from, and Environments has the name of each.
	Worlds       []*engine.World
	Environments []string
	// Subject says what was evaluated, and Time is the clock that policies saw.
	Subject string
	Time    time.Time
	// FileNames are those of the files that were read. It may be nil.
	FileNames func() []string
	// Packs name those that questions may be put to.
	Packs []string
	// Files were read, and SkippedFiles held nothing meant for Statute.
	Files, SkippedFiles int
	// Coverage says how much was rendered.
	Coverage []plan.Coverage
	// Config is the statute.yaml that was in force, if any.
	Config string
	// Excerpt is nil if no source is at hand.
	Excerpt Excerpter
	// Rules parses every rule's METADATA, so only formats that show it pay for it.
	Rules func() ([]engine.Rule, error)
	// Version is Statute's own.
	Version string
	Style   Style
}

// Excerpter returns the source line at a place, and the range of bytes to mark in it.
type Excerpter func(at engine.Source) (line string, start, end int, ok bool)

// Format is one value of `statute eval -o`.
type Format struct {
	Name string
	// Glances says that the format shows each resource's Glance.
	Glances bool
	Write   func(io.Writer, *Evaluation) error
}

// Formats lists the formats of a report, the default first.
var Formats = []Format{
	{Name: "text", Glances: true, Write: writeText},
	{Name: "json", Write: writeJSON},
	{Name: "yaml", Write: writeYAML},
	{Name: "markdown", Write: writeMarkdown},
	{Name: "sarif", Write: writeSARIF},
	{Name: "junit", Write: writeJUnit},
	{Name: "github", Write: writeGitHub},
	{Name: "html", Glances: true, Write: writeHTML},
	{Name: "prometheus", Glances: true, Write: writePrometheus},
}
