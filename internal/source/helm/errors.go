package helm

import (
	"errors"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/statute/statute/engine"
)

// Error says why a chart gave no objects.
type Error struct {
	Reason string
	// At is the line that causes it. It is empty where the caller knows a better one.
	At engine.Source
	// Unrendered says that Helm may well succeed, with what it has and Statute lacks.
	Unrendered bool
	fix        string
	cause      error
}

func (e *Error) Error() string { return e.Reason }

func (e *Error) Unwrap() error { return e.cause }

func unavailable(err error) *Error { return &Error{Reason: err.Error(), Unrendered: true, cause: err} }

func loadError(err error, at engine.Source) *Error {
	return &Error{Reason: "the chart does not load: " + oneLine(err.Error()), At: at, Unrendered: errors.Is(err, errChartTooLarge)}
}

var (
	unloadedFile = regexp.MustCompile(`^cannot load (\S+): (?:.*\bline (\d+):)?`)
	// templatePlace matches as in shop/templates/route.yaml:12:20.
	templatePlace = regexp.MustCompile(`([^\s():"]+/templates/[^\s():"]+):(\d+)(?::\d+)?`)
	// templateChain matches the calls that led to a fault, which Helm lists before its cause.
	templateChain = regexp.MustCompile(`(?s)^.*executing "[^"]*" at <(.*?)>:\s+`)
	templateFrame = regexp.MustCompile(`^(?:execution|parse) error at \([^)]*\): `)
)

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

// templateFault is Helm's error about a template, taken apart.
type templateFault struct {
	// template and line are the innermost place that Helm names.
	template string
	line     int
	cause    string
	// deliberate says that the chart called fail or required, so the values are at fault.
	deliberate bool
}

func readFault(err error) templateFault {
	text := withoutMeters(err.Error())
	fault := templateFault{cause: text, deliberate: strings.HasPrefix(text, "execution error at (")}
	if places := templatePlace.FindAllStringSubmatch(text, -1); places != nil {
		place := places[len(places)-1]
		if templateFrame.MatchString(text) {
			place = places[0]
		}
		fault.template = place[1]
		fault.line, _ = strconv.Atoi(place[2])
	}
	if frame := templateFrame.FindString(text); frame != "" {
		fault.cause = text[len(frame):]
	} else if chain := templateChain.FindStringSubmatch(text); chain != nil {
		fault.cause = "at <" + chain[1] + ">: " + text[len(chain[0]):]
	}
	fault.cause = oneLine(fault.cause)
	return fault
}

const maxReason = 400

func oneLine(text string) string {
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > maxReason {
		return string(line[:maxReason]) + "…"
	}
	return string(line)
}
