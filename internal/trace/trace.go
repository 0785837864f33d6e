// Package trace asks the gateway pack where a request goes, and gives its answer files and lines.
package trace

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/suggest"
)

// nearestKept bounds the near misses of a failure, since a listener may have thousands of routes.
const nearestKept = 10

// Trace is the way of one request. Its JSON is the output of `statute trace -o json`.
type Trace struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Gateway and Route are NAMESPACE/NAME.
	Gateway string `json:"gateway"`
	// GatewayKind is IngressClass if the request goes through an Ingress. Gateway is then the class's name.
	GatewayKind string `json:"gatewayKind,omitempty"`
	Listener    string `json:"listener,omitempty"`
	Route       string `json:"route,omitempty"`
	RouteKind   string `json:"routeKind,omitempty"`
	// Rule is an index into the route's rules, and Match the one of its matches that won.
	Rule  *int   `json:"rule,omitempty"`
	Match string `json:"match,omitempty"`
	// A trace has Backends or a Status, or neither if the connection is refused.
	Backends []Backend `json:"backends,omitempty"`
	Status   int       `json:"status,omitempty"`
	Location string    `json:"location,omitempty"`
	Failure  *Failure  `json:"failure,omitempty"`
	// Losers are the other rules that match.
	Losers   []Note `json:"losers,omitempty"`
	Policies []Note `json:"policies,omitempty"`
	Notes    []Note `json:"notes,omitempty"`
	// Errors are those that eval reports on what the request passes.
	Errors []engine.Violation `json:"errors,omitempty"`
	// Next is the way of the request that follows a redirect, if the input serves it.
	Next    *Trace  `json:"next,omitempty"`
	Sources Sources `json:"sources"`
	// OtherGateways would take the request just as far.
	OtherGateways []string `json:"otherGateways,omitempty"`
}

// Sources are where the steps of a trace are written.
type Sources struct {
	Gateway  engine.Source `json:"gateway,omitzero"`
	Listener engine.Source `json:"listener,omitzero"`
	Route    engine.Source `json:"route,omitzero"`
	Rule     engine.Source `json:"rule,omitzero"`
}

// Backend gets a share of the requests.
type Backend struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
	// Port and Weight are as written: numbers, or variables that Flux fills in later.
	Port   json.RawMessage `json:"port,omitempty"`
	Weight json.RawMessage `json:"weight"`
	// Status and Message say what its share gets instead, if it is faulty.
	Status  int           `json:"status,omitempty"`
	Message string        `json:"message,omitempty"`
	Source  engine.Source `json:"source,omitzero"`
}

// Failure is the step at which no backend or redirect was left.
type Failure struct {
	Step    string `json:"step"`
	Message string `json:"message"`
	Nearest []Note `json:"nearest,omitempty"`
}

// Note is a remark on a place.
type Note struct {
	Text   string        `json:"text"`
	Source engine.Source `json:"source,omitzero"`
}

// Failed reports whether no backend or redirect answers, redirects go round in a circle, or an error lies on the way.
func (t *Trace) Failed() bool {
	for hop := t; hop != nil; hop = hop.Next {
		if len(hop.Errors) > 0 || hop.Failure != nil && (hop == t || hop.Failure.Step == redirectStep) {
			return true
		}
	}
	return false
}

// Follow traces a request through the Gateway NAMESPACE/NAME or, if that is empty, through the one that takes it furthest.
func Follow(ctx context.Context, worlds []*engine.World, request *Request, gateway string) (*Trace, error) {
	walks, err := walksOf(ctx, worlds, request, gateway)
	if err != nil {
		return nil, err
	}
	first := bestOf(walks)
	return first, followRedirects(ctx, walks[0].world, request, first)
}

// walksOf returns the request's way through each Gateway, the one that goes furthest first.
func walksOf(ctx context.Context, worlds []*engine.World, request *Request, gateway string) ([]walk, error) {
	question := struct {
		Gateway string   `json:"gateway"`
		Request *Request `json:"request"`
	}{gateway, request}

	var walks []walk
	var gateways []string
	for _, world := range worlds {
		said, err := ask(ctx, world, question)
		if err != nil {
			return nil, err
		}
		gateways = append(gateways, said.Gateways...)
		for _, w := range said.Traces {
			w.world = world
			walks = append(walks, w)
		}
	}
	switch {
	case len(gateways) == 0:
		return nil, errors.New("the input holds no Gateway to trace through, nor an Ingress, or their pack is off")
	case len(walks) == 0:
		return nil, cmp.Or(suggest.Check("Gateway", gateway, gateways), errors.New("the gateway pack could not follow the request"))
	}

	slices.SortStableFunc(walks, func(a, b walk) int { return cmp.Compare(b.progress(), a.progress()) })
	return walks, nil
}

func bestOf(walks []walk) *Trace {
	best := walks[0].trace()
	for _, other := range walks[1:] {
		name := other.Gateway.Name
		if other.progress() == walks[0].progress() && name != best.Gateway && !slices.Contains(best.OtherGateways, name) {
			best.OtherGateways = append(best.OtherGateways, name)
		}
	}
	return best
}

func (w walk) progress() int {
	if w.Failure == nil {
		return math.MaxInt
	}
	return w.Failure.Progress
}
