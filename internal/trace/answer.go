package trace

import "github.com/statute/statute/engine"

// answer is what policies/gateway/question/trace.rego says.
type answer struct {
	Gateways []string `json:"gateways"`
	Traces   []walk   `json:"traces"`
}

// walk is the way of a request through one Gateway.
type walk struct {
	Gateway  spot     `json:"gateway"`
	Listener *spot    `json:"listener"`
	Route    *spot    `json:"route"`
	Rule     *spot    `json:"rule"`
	Losers   []spot   `json:"losers"`
	Policies []spot   `json:"policies"`
	Backends []spot   `json:"backends"`
	Notes    []spot   `json:"notes"`
	Passes   []passed `json:"passes"`
	// NamesHost says that the route or its listener is for this host, and not for any.
	NamesHost bool   `json:"namesHost"`
	Status    int    `json:"status"`
	Location  string `json:"location"`
	Failure   *struct {
		Progress int    `json:"progress"`
		Step     string `json:"step"`
		Status   int    `json:"status"`
		Message  string `json:"message"`
		Nearest  []spot `json:"nearest"`
	} `json:"failure"`

	world *engine.World
}

// spot is something at a path of an object.
type spot struct {
	Backend
	ID    string      `json:"id"`
	Path  engine.Path `json:"path"`
	Text  string      `json:"text"`
	Index int         `json:"index"`
}

func (w walk) note(s spot) Note {
	return Note{Text: s.Text, Source: w.world.Locate(s.ID, s.Path)}
}

func (w walk) notes(spots []spot) []Note {
	var notes []Note
	for _, s := range spots {
		notes = append(notes, w.note(s))
	}
	return notes
}

func (w walk) trace() *Trace {
	t := &Trace{
		APIVersion: "statute/v1",
		Kind:       "Trace",
		Gateway:    w.Gateway.Name,
		Status:     w.Status,
		Location:   w.Location,
		Losers:     w.notes(w.Losers),
		Policies:   w.notes(w.Policies),
		Notes:      w.notes(w.Notes),
		Errors:     w.errors(),
		Sources:    Sources{Gateway: w.note(w.Gateway).Source},
	}
	if w.Gateway.Kind == IngressClass {
		t.GatewayKind = IngressClass
	}
	if w.Listener != nil {
		t.Listener, t.Sources.Listener = w.Listener.Name, w.note(*w.Listener).Source
	}
	if w.Route != nil && w.Rule != nil {
		t.Route, t.RouteKind, t.Sources.Route = w.Route.Name, w.Route.Kind, w.note(*w.Route).Source
		t.Rule, t.Match, t.Sources.Rule = &w.Rule.Index, w.Rule.Text, w.note(*w.Rule).Source
	}
	for _, s := range w.Backends {
		s.Source = w.note(s).Source
		t.Backends = append(t.Backends, s.Backend)
	}
	if f := w.Failure; f != nil {
		t.Status = f.Status
		t.Failure = &Failure{Step: f.Step, Message: f.Message, Nearest: w.notes(f.Nearest[:min(len(f.Nearest), nearestKept)])}
	}
	return t
}
