package output

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/trace"
)

const (
	notesShown = 5
	labelWidth = 10
)

// TraceText prints the way of a request, a step a line.
func TraceText(w io.Writer, t *trace.Trace, style Style) error {
	p := newPage(w, style)
	for hop := t; hop != nil; hop = hop.Next {
		p.traceHop(hop)
		if hop.Next != nil {
			p.line()
			p.line(span{bold, "Then " + hop.Location})
		}
	}
	p.foldNote()
	return p.out.Flush()
}

func (p *page) traceHop(t *trace.Trace) {
	var steps []traceStep
	step := func(label string, what span, at engine.Source) { steps = append(steps, traceStep{label, what, at, ""}) }
	entry := "gateway"
	if t.GatewayKind == trace.IngressClass {
		entry = "class"
	}
	step(entry, span{bold, t.Gateway}, t.Sources.Gateway)
	if t.Listener != "" {
		step("listener", span{bold, t.Listener}, t.Sources.Listener)
	}
	if t.Rule != nil {
		step("route", span{bold, t.RouteKind + " " + t.Route}, t.Sources.Route)
		step("rule", span{bold, fmt.Sprintf("%d: %s", *t.Rule, t.Match)}, t.Sources.Rule)
	}
	for _, backend := range t.Backends {
		steps = append(steps, backendStep(backend))
	}
	if t.Location != "" && t.Status == 0 {
		step("redirect", span{green, "to " + t.Location}, engine.Source{})
	} else if t.Location != "" {
		step("redirect", span{green, statusLine(t.Status) + " to " + t.Location}, engine.Source{})
	}
	if t.Failure != nil {
		step(t.Failure.Step, span{red, "✗ " + failureLine(t) + ": " + t.Failure.Message}, engine.Source{})
	}
	p.traceSteps(steps)
	if t.Failure != nil && t.Rule != nil {
		p.headedNotes("Why", t.Failure.Nearest)
	} else if t.Failure != nil {
		p.headedNotes("Nearest", t.Failure.Nearest)
	}
	p.headedNotes("Errors on the way", errorNotes(t))
	p.headedNotes("Notes", t.Notes)
	p.headedNotes("Other rules that match", t.Losers)
	p.headedNotes("Policies in effect", t.Policies)
	if others := t.OtherGateways; len(others) > 0 {
		p.line()
		names := strings.Join(others[:p.room(len(others), notesShown)], ", ")
		p.line(span{dim, count(len(others), "other Gateway") + " would take it as far (" + names + "); choose with --gateway"})
	}
}

// errorNotes leaves out the errors that the failure has shown as its cause.
func errorNotes(t *trace.Trace) []trace.Note {
	var notes []trace.Note
	for _, v := range t.Errors {
		isCause := func(cause trace.Note) bool { return v.Source.Line != 0 && place(cause.Source) == place(v.Source) }
		if t.Failure != nil && t.Rule != nil && slices.ContainsFunc(t.Failure.Nearest, isCause) {
			continue
		}
		notes = append(notes, trace.Note{Text: fmt.Sprintf("✗ %s: %s [%s]", v.Resource, v.Message, v.Rule), Source: v.Source})
	}
	return notes
}

type traceStep struct {
	label   string
	what    span
	at      engine.Source
	trouble string
}

// traceSteps lines the places up in a column.
func (p *page) traceSteps(steps []traceStep) {
	width := 0
	for _, step := range steps {
		if step.at.File != "" {
			width = max(width, utf8.RuneCountInString(step.what.text))
		}
	}
	for _, step := range steps {
		what := span{step.what.ink, fmt.Sprintf("%-*s", width, step.what.text)}
		p.line(span{dim, fmt.Sprintf("%-*s", labelWidth, step.label)}, what, span{dim, "  " + place(step.at)})
		if step.trouble != "" {
			p.line(span{normal, strings.Repeat(" ", labelWidth)}, span{red, step.trouble})
		}
	}
}

func backendStep(backend trace.Backend) traceStep {
	text := backend.Kind + " " + backend.Name
	if backend.Port != nil {
		text += ":" + string(backend.Port)
	}
	step := traceStep{label: "backend", what: span{green, text + ", weight " + string(backend.Weight)}, at: backend.Source}
	if backend.Status != 0 {
		step.what.ink = red
		step.trouble = "its share gets " + statusLine(backend.Status) + ": " + backend.Message
	}
	return step
}

func failureLine(t *trace.Trace) string {
	switch {
	case t.Failure.Step == "redirect":
		return "Too many redirects"
	case t.Status != 0:
		return statusLine(t.Status)
	case t.Failure.Step == "listener":
		return "Connection refused"
	}
	return "Not traced"
}

func statusLine(status int) string {
	return fmt.Sprintf("%d %s", status, http.StatusText(status))
}

func (p *page) headedNotes(title string, notes []trace.Note) {
	if len(notes) > 0 {
		p.line()
		p.line(span{bold, title})
		p.notes(notes)
	}
}

func (p *page) notes(notes []trace.Note) {
	shown := p.room(len(notes), notesShown)
	for _, note := range notes[:shown] {
		p.line(span{normal, "  " + note.Text}, span{dim, "  " + place(note.Source)})
	}
	if rest := len(notes) - shown; rest > 0 {
		p.line(andMore("  ", rest))
	}
}
