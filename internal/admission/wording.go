package admission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/safetext"
)

const (
	// Past these the API server cuts warnings, or drops them.
	maxWarningLength = 256
	maxWarnings      = 10

	maxDenials      = 20
	maxDenialLength = 1024
	namedVictims    = 3
)

// denial is the message of a refused request.
func (v verdict) denial() string {
	lines := make([]string, len(v.denials))
	for i, violation := range v.denials {
		lines[i] = cut(safetext.Line(describe(violation, true)), maxDenialLength)
	}
	if len(lines) == 1 {
		return lines[0]
	}
	return "\n" + strings.Join(atMost(lines, maxDenials), "\n")
}

func (v verdict) warnings() []string {
	var lines []string
	for _, violation := range v.cautions {
		line := describe(violation, true)
		if utf8.RuneCountInString(line) > maxWarningLength {
			line = describe(violation, false)
		}
		lines = append(lines, line)
	}
	// Harm must not be lost behind a long list of the object's own faults.
	harm := atMost(describeHarm(v.harm), max(maxWarnings/2, maxWarnings-len(lines)))
	lines = append(atMost(lines, max(maxWarnings/2, maxWarnings-len(harm))), harm...)
	if v.partial {
		lines = append(lines, "this change touches more objects than there was time to check, so what is said of others is partial")
	}
	if v.unconfirmed != nil {
		lines = append(lines, "Statute would deny this change, but "+v.unconfirmed.Error())
	}
	if v.failure != nil {
		lines = append(lines, v.failureLine())
	}
	for i, line := range lines {
		lines[i] = cut(safetext.Line(line), maxWarningLength)
	}
	return lines
}

func (v verdict) failureLine() string {
	cause, _, _ := strings.Cut(v.failure.Error(), "\n")
	return "Statute could not check this change: " + cause
}

func describe(v engine.Violation, withFix bool) string {
	line := v.Rule + ": "
	if v.Path != "" {
		line += v.Path + ": "
	}
	if line += v.Message; withFix && v.Fix != "" {
		line += " (fix: " + v.Fix + ")"
	}
	return line
}

// describeHarm gives each rule a line, with the objects that now break it and what the first is told.
func describeHarm(harm []engine.Violation) []string {
	var firsts []engine.Violation
	victims := map[string][]engine.Ref{}
	for _, violation := range harm {
		if victims[violation.Rule] == nil {
			firsts = append(firsts, violation)
		}
		victims[violation.Rule] = append(victims[violation.Rule], *cmp.Or(violation.Resource, &engine.Ref{Kind: "document"}))
	}
	lines := make([]string, len(firsts))
	for i, first := range firsts {
		verb := "affects"
		if first.Severity == engine.Error {
			verb = "breaks"
		}
		lines[i] = fmt.Sprintf("%s: this %s %s: %s", first.Rule, verb, name(slices.Compact(victims[first.Rule])), first.Message)
	}
	return lines
}

// name writes "HTTPRoute shop/web", or "5 HTTPRoutes (shop/a, shop/b, shop/c, and 2 more)".
func name(refs []engine.Ref) string {
	if len(refs) == 1 {
		return refs[0].String()
	}
	noun, prefix := "objects", ""
	if kind := refs[0].Kind; !slices.ContainsFunc(refs, func(r engine.Ref) bool { return r.Kind != kind }) {
		noun, prefix = plural(kind), kind+" "
	}
	names := make([]string, len(refs))
	for i, ref := range refs {
		names[i] = strings.TrimPrefix(ref.String(), prefix)
	}
	return fmt.Sprintf("%d %s (%s)", len(refs), noun, strings.Join(atMost(names, namedVictims), ", "))
}

func plural(kind string) string {
	switch {
	case strings.HasSuffix(kind, "s"):
		return kind + "es"
	case strings.HasSuffix(kind, "y") && !strings.HasSuffix(kind, "ay"):
		return strings.TrimSuffix(kind, "y") + "ies"
	}
	return kind + "s"
}

func atMost(lines []string, limit int) []string {
	if len(lines) <= limit {
		return lines
	}
	return append(lines[:limit], fmt.Sprintf("and %d more", len(lines)-limit))
}

func cut(line string, limit int) string {
	if utf8.RuneCountInString(line) <= limit {
		return line
	}
	return string([]rune(line)[:limit-1]) + "…"
}
