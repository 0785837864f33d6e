package helm

import (
	"errors"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
)

// Error says why a chart gave no objects.
type Error struct {
	Reason string
	// At is the line that causes it. It is empty where the caller knows a better one.
	At engine.Source
	// Unrendered says that Helm may well succeed, with what it has and Statute lacks.
	Unrendered bool
	// Remote is as in source.Unrendered.
	Remote bool
	// Fix is empty where the usual advice will do.
	Fix string
	// used holds the files of a chart that did not load.
	used  []source.Location
	cause error
}

func (e *Error) Error() string { return e.Reason }

func (e *Error) Unwrap() error { return e.cause }

func unavailable(err error) *Error { return &Error{Reason: err.Error(), Unrendered: true, cause: err} }

func loadError(err error, at engine.Source) *Error {
	return &Error{Reason: "the chart does not load: " + oneLine(err.Error()), At: at, Unrendered: errors.Is(err, errChartTooLarge)}
}

var unloadedFile = regexp.MustCompile(`^cannot load (\S+): (?:.*\bline (\d+):)?`)

// brokenFile finds the file and line that the loader's error names.
func brokenFile(dir string, err error) engine.Source {
	if dir == "" {
		return engine.Source{}
	}
	found := unloadedFile.FindStringSubmatch(err.Error())
	if found == nil {
		return engine.Source{File: path.Join(dir, "Chart.yaml"), Line: 1}
	}
	line, _ := strconv.Atoi(found[2])
	return engine.Source{File: path.Join(dir, found[1]), Line: max(line, 1)}
}

const maxReason = 400

func oneLine(text string) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > maxReason {
		return string(line[:maxReason]) + "…"
	}
	return string(line)
}
