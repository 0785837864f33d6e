package live

import (
	"context"
	"log/slog"
	"testing"
	"testing/fstest"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testtool"
)

// growing is a source to which a test adds Services.
type growing struct {
	fixed
	added   chan engine.Document
	signals chan struct{}
}

func (g *growing) changed() <-chan struct{} { return g.signals }

func (g *growing) take(*Rulebook) engine.Change {
	select {
	case document := <-g.added:
		g.fixed = append(g.fixed, document)
		return engine.Change{Put: []engine.Document{document}}
	default:
		return engine.Change{}
	}
}

func rulebookOf(version, status string) *Rulebook {
	return &Rulebook{Version: version, Engine: testtool.Must(engine.New(fstest.MapFS{
		"pack.rego":  {Data: []byte("package statute.p\n" + `stages := [{"name": "a", "kinds": ["/Service"]}]`)},
		"stage.rego": {Data: []byte("package statute.p.stage.a\nstatus := " + status)},
	}))}
}

func TestTheWorldFollowsChangesAndRulebooks(t *testing.T) {
	source := &growing{added: make(chan engine.Document, 1), signals: make(chan struct{})}
	states, rulebooks, rejected, ended := make(chan *State), make(chan *Rulebook), make(chan error), make(chan error)
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		ended <- NewReconciler(source, rulebookOf("first", "1"), Options{
			Log: slog.New(slog.DiscardHandler), Rulebooks: rulebooks,
			Updated: func(s *State) { states <- s }, Rejected: func(err error) { rejected <- err },
		}).Run(ctx)
	}()
	expect := func(version, statuses string) {
		t.Helper()
		state, got := <-states, ""
		for _, resource := range state.World.Report().Resources {
			got += string(resource.Status)
		}
		if state.Rulebook.Version != version || got != statuses {
			t.Errorf("got %q under %s, want %q under %s", got, state.Rulebook.Version, statuses, version)
		}
	}
	add := func(name string) {
		source.added <- engine.Document{Value: ast.MustParseTerm(`{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "` + name + `"}}`).Value}
	}

	expect("first", "")
	add("web")
	source.signals <- struct{}{}
	expect("first", "1")
	rulebooks <- rulebookOf("second", "2")
	expect("second", "2")
	rulebooks <- rulebookOf("broken", "undefined_function(1)")
	if <-rejected == nil {
		t.Error("the broken rulebook was rejected for no reason")
	}
	add("cart")
	source.signals <- struct{}{}
	expect("second", "22")
	stop()
	testtool.Check(t, <-ended)
}

// spoiling gives each change in a form that cannot be applied.
type spoiling struct{ growing }

func (s *spoiling) take(book *Rulebook) engine.Change {
	change := s.growing.take(book)
	for i := range change.Put {
		change.Put[i].Notices = []engine.Notice{{Rule: "no/such-rule"}}
	}
	return change
}

func TestAChangeThatCannotBeAppliedIsNotLost(t *testing.T) {
	source := &spoiling{growing{added: make(chan engine.Document, 1), signals: make(chan struct{})}}
	states, behind := make(chan *State), make(chan error)
	var r *Reconciler
	r = NewReconciler(source, rulebookOf("first", "1"), Options{
		Log: slog.New(slog.DiscardHandler), Updated: func(s *State) { states <- s }, Failed: func(error) { behind <- r.Behind() },
	})
	go func() { _ = r.Run(t.Context()) }()
	<-states
	source.added <- engine.Document{Value: ast.MustParseTerm(`{"apiVersion": "v1", "kind": "Service", "metadata": {"name": "web"}}`).Value}
	source.signals <- struct{}{}
	if <-behind == nil {
		t.Error("it does not know that it is behind")
	}
	if (<-states).World.Object("/Service", "default", "web") == nil {
		t.Error("the change is lost")
	}
}
