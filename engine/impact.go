package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
)

// Proposal is a change to one Kubernetes object that has not been made.
type Proposal struct {
	// Old is the object before the change, whatever the world holds; nil if it is being created.
	Old *Document
	// New is nil if the object is being deleted.
	New *Document
	// Hurry may be nil. Once it is closed, each stage evaluates the object itself and only a few other subjects.
	Hurry <-chan struct{}
}

// Impact holds the violations that a proposal introduces, worst first. One is
// new if its resource had none of that rule, whatever the message or the path.
type Impact struct {
	// Own are on the proposed object, and Others on any other resource.
	Own, Others []Violation
	// Partial says that hurry left something out, so Others may lack some.
	Partial bool
}

// Try works out the impact of a proposal, at a cost that follows what it touches.
func (w *World) Try(ctx context.Context, proposal Proposal) (*Impact, error) {
	named := cmp.Or(proposal.New, proposal.Old)
	if named == nil || w.namedBy(*named) == nil {
		return nil, errors.New("a proposal needs an object with an apiVersion, a kind and metadata")
	}
	t := &trial{subject: w.namedBy(*named).id, hurry: proposal.Hurry}
	old, err := w.proposed(proposal.Old, t.subject)
	if err != nil {
		return nil, err
	}
	proposed, err := w.proposed(proposal.New, t.subject)
	if err != nil {
		return nil, err
	}

	before, err := t.replace(ctx, w, old)
	if err != nil {
		return nil, err
	}
	t.touched = map[string]bool{}
	after, err := t.replace(ctx, before, proposed)
	if err != nil {
		return nil, err
	}

	impact := &Impact{Own: introduced(before.violationsOn(t.subject), after.violationsOn(t.subject)), Partial: t.partial.Load()}
	var had, has []Violation
	for id := range t.touched {
		had, has = append(had, before.violationsOn(id)...), append(has, after.violationsOn(id)...)
	}
	if t.touchedDerived {
		had, has = append(had, before.derivedViolations()...), append(has, after.derivedViolations()...)
	}
	impact.Others = introduced(had, has)
	return impact, nil
}

// proposed returns one side of a proposal as an object, or nil.
func (w *World) proposed(document *Document, id string) (*object, error) {
	if document == nil {
		return nil, nil
	}
	o := w.namedBy(Document{Value: document.Value, Locator: document.Locator, Facts: document.Facts})
	if o == nil || o.id != id {
		return nil, errors.New("the old and the new object of a proposal must have the same kind, namespace and name")
	}
	return o, nil
}

// trial follows updates whose worlds are thrown away.
type trial struct {
	subject string
	hurry   <-chan struct{}
	partial atomic.Bool
	// touched holds the other objects whose violations may have changed. It is
	// set for the last update, which no other follows, so its reads are not indexed.
	touched        map[string]bool
	touchedDerived bool
}

// replace returns the world in which the subject is o, or is absent if o is nil.
func (t *trial) replace(ctx context.Context, w *World, o *object) (*World, error) {
	held, present := w.objects.Get(t.subject)
	if o == nil && !present || o != nil && present && o.sameAs(held) {
		return w, nil
	}
	u := newUpdate(w.fork())
	u.trial = t
	if o == nil {
		u.remove(t.subject)
	} else {
		u.put(o)
	}
	return u.world, u.runRounds(ctx)
}

func (o *object) sameAs(held *object) bool {
	return !held.document.Inventory && held.replaces == nil && o.written.Equal(held.written)
}

// alwaysTried is how many subjects of a stage are evaluated even in a hurry,
// since the verdict on an object may depend on those of its neighbours.
const alwaysTried = 32

// leavesOut reports whether there is no time left for the task at a position in its round.
func (t *trial) leavesOut(tasks []task, i int) bool {
	if t == nil || i < alwaysTried || tasks[i-alwaysTried].stage != tasks[i].stage || tasks[i].subject == t.subject {
		return false
	}
	select {
	case <-t.hurry:
		t.partial.Store(true)
		return true
	default:
		return false
	}
}

func (t *trial) note(done task, was, is *evaluation) {
	if len(was.findings)+len(is.findings) == 0 && slices.Equal(was.supersedes, is.supersedes) {
		return
	}
	if done.stage.KeysOf != "" || done.object != nil && done.object.part != nil {
		t.touchedDerived = true
	} else if done.subject != t.subject {
		t.touched[done.subject] = true
	}
}

func (w *World) violationsOn(id string) []Violation {
	o, ok := w.objects.Get(id)
	if !ok || o.part != nil || o.document.Inventory {
		return nil
	}
	_, violations := w.verdictOnObject(o)
	return violations
}

func (w *World) derivedViolations() []Violation {
	var all []Violation
	for _, evaluations := range w.derivedEvaluations() {
		_, violations := w.verdictOnDerived(evaluations)
		all = append(all, violations...)
	}
	all, _ = w.regrade(all)
	return all
}

// introduced returns those of has whose rule and resource are not in had.
func introduced(had, has []Violation) []Violation {
	type identity struct{ rule, group, kind, namespace, name string }
	identify := func(v Violation) identity {
		r := cmp.Or(v.Resource, &Ref{})
		return identity{v.Rule, groupOf(r.APIVersion), r.Kind, r.Namespace, r.Name}
	}
	known := map[identity]bool{}
	for _, v := range had {
		known[identify(v)] = true
	}
	has = slices.DeleteFunc(has, func(v Violation) bool { return known[identify(v)] })
	slices.SortFunc(has, Violation.compare)
	return slices.CompactFunc(has, func(a, b Violation) bool { return a.compare(b) == 0 })
}
