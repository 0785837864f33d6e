package output

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/safetext"
	"github.com/statute/statute/internal/source/parse"
)

var (
	githubLevels = map[engine.Severity]string{engine.Error: "error", engine.Warning: "warning", engine.Info: "notice"}
	// The runner decodes these in a command's message, and two more in its properties.
	githubMessage  = strings.NewReplacer("%", "%25", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// writeGitHub prints a workflow command for each violation, which GitHub Actions turns into an annotation.
func writeGitHub(w io.Writer, e *Evaluation) error {
	p := newPage(w, Style{})
	for _, v := range e.Report.Violations {
		// The job's log shows only the message, so that names the place too.
		fmt.Fprintf(p.out, "::%s %s::%s\n", githubLevels[v.Severity], githubProperties(v), githubMessage.Replace(inFull(v)))
	}
	p.line(append(tally(e.Report.Violations), span{normal, " in " + count(e.Report.Summary.Resources, "resource") + accounts(e)})...)
	return p.out.Flush()
}

func githubProperties(v engine.Violation) string {
	properties := "title=" + githubProperty.Replace(safetext.Line(v.Rule))
	at := inRepository(v.Source)
	if at.File != "" {
		properties += ",file=" + githubProperty.Replace(safetext.Line(at.File))
	}
	if at.Line > 0 {
		properties += fmt.Sprint(",line=", at.Line)
	}
	if at.Column > 0 {
		properties += fmt.Sprint(",col=", at.Column)
	}
	return properties
}

// inRepository returns the place that a forge can show. For standard input that is at most a chart's template.
func inRepository(at engine.Source) engine.Source {
	if at.File == parse.Stdin || at.File == "" {
		return engine.Source{File: at.Template}
	}
	at.File = filepath.ToSlash(filepath.Clean(at.File))
	return at
}

// inFull is a violation as safe lines of text.
func inFull(v engine.Violation) string {
	lines := []string{safetext.Line(statement(v))}
	if where := whereabouts(v); where != "" {
		lines = append(lines, safetext.Line("at "+where+prefixed(", ", v.Path)))
	}
	if v.Fix != "" {
		lines = append(lines, safetext.Line("fix: "+v.Fix))
	}
	return strings.Join(lines, "\n")
}
