package helm

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/internal/source/parse"
)

var (
	// templatePlace matches as in shop/templates/route.yaml:12:20.
	templatePlace = regexp.MustCompile(`([^\s():"]+/templates/[^\s():"]+):(\d+)(?::\d+)?`)
	// templateChain matches the calls that led to a fault, which Helm lists before its cause.
	templateChain = regexp.MustCompile(`(?s)^.*executing "[^"]*" at <(.*?)>:\s+`)
	templateFrame = regexp.MustCompile(`^(?:execution|parse) error at \([^)]*\): `)
)

// templateFault is Helm's error about a template, taken apart.
type templateFault struct {
	// template and line are the innermost place that Helm names.
	template string
	line     int
	cause    string
	// deliberate says that the chart called fail or required, so the values are at fault.
	deliberate bool
	// inSyntax says that no values would help.
	inSyntax bool
}

func readFault(err error) templateFault {
	text := withoutMeters(err.Error())
	fault := templateFault{cause: text, deliberate: strings.HasPrefix(text, "execution error at ("), inSyntax: strings.HasPrefix(text, "parse error at (")}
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

// assumeAPIs is for a chart that refuses a cluster without some CRD. The
// input seldom has every CRD, so the cluster is taken to have those asked for.
func (r *rendering) assumeAPIs(failed *attempt, err error) bool {
	if failed == nil {
		return false
	}
	fault, known := readFault(err), &r.release.Capabilities
	owner, name := failed.find(fault.template)
	text, _ := owner.file(name)
	lacked := lackedAPIs(text, known.APIVersions)
	if !fault.deliberate || known.Offline || len(lacked) == 0 {
		return false
	}
	known.APIVersions = slices.Concat(known.APIVersions, lacked)
	return true
}

func (r *rendering) explain(failed *attempt, err error) error {
	if failed == nil {
		return err
	}
	fault := readFault(err)
	if failed.exceeded == nil {
		return r.templateError(failed, fault)
	}
	fault.cause = "it was stopped, since " + failed.exceeded.Error()
	failure := r.templateError(failed, fault)
	failure.Fix = "look for a loop or a call that does not end"
	failure.Unrendered = errors.Is(failed.exceeded, errTooSlow) // Time depends on the machine.
	return failure
}

// templateError points at the template if the user can edit it and it is not the values that it objects to.
func (r *rendering) templateError(failed *attempt, fault templateFault) *Error {
	failure := &Error{Reason: r.safe(fault.cause), At: r.release.At}
	if !fault.inSyntax {
		failure.Unrendered = r.release.Incomplete != "" || r.release.MayHaveMore || r.hasUnknown || fault.deliberate && failed.lookedUp
	}
	if fault.template == "" {
		return failure
	}
	owner, name := failed.find(fault.template)
	place := owner.place(name, max(fault.line, 1))
	shown := cmp.Or(place.File, fault.template)
	if place.File != "" && (!fault.deliberate || r.release.At.File == "") {
		failure.At = place
	} else {
		failure.At.Template = shown
	}
	if fault.line > 0 {
		shown += fmt.Sprintf(":%d", fault.line)
	}
	switch {
	case failure.Unrendered:
	case fault.deliberate:
		failure.Fix = "give the values that the template asks for"
	case place.File != "":
		failure.Fix = "correct the template, or the values that it reads"
	}
	failure.Reason = fmt.Sprintf("template %s fails: %s", shown, r.safe(fault.cause))
	return failure
}

// safe takes out of Helm's words the passwords that are in the values.
func (r *rendering) safe(text string) string {
	values, err := ast.InterfaceToValue(r.values)
	if err != nil {
		return parse.SafeMessage(text)
	}
	return parse.SafeMessage(text, values)
}
