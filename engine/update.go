package engine

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/statute/statute/engine/internal/facts"
	"github.com/statute/statute/engine/internal/parallel"
	"github.com/statute/statute/engine/internal/reads"
	"github.com/statute/statute/engine/internal/rulebook"
)

// update brings a world that nobody else sees yet in line with changed objects.
// A first evaluation is an update of an empty world.
type update struct {
	world *World
	// pending holds, for each stage, the subjects that may need evaluating again.
	pending [][]string
	// lastRound is the last round that has run.
	lastRound int
	// packsMaySwitch says that the settings or the kinds at hand are not those of the world before.
	packsMaySwitch bool
	// trial is nil unless the update is made only to see what it would do.
	trial *trial
	// given holds the changes to the caller's own facts.
	given facts.Changes
}

func newUpdate(w *World) *update {
	return &update{world: w, pending: make([][]string, len(w.engine.book.Stages)), lastRound: -1, packsMaySwitch: w.active == nil, given: facts.Changes{}}
}

func (u *update) read(ctx context.Context, document Document) ([]*object, error) {
	w := u.world
	var err error
	if document.Notices, err = w.engine.withSeverities(document.Notices); err != nil {
		return nil, err
	}
	objects, err := w.objectsIn(ctx, document, w.read)
	w.read++
	if len(objects) == 0 {
		w.skipped++
	}
	return objects, err
}

func (u *update) put(o *object) {
	u.given.Publish(o.givenFacts())
	earlier, replaced := u.world.objects.Set(o.id, o)
	if replaced {
		u.given.Withdraw(earlier.givenFacts())
	} else {
		u.world.kindCounts[o.kind]++
		u.packsMaySwitch = u.packsMaySwitch || u.world.kindCounts[o.kind] == 1
	}
	u.objectChanged(o, earlier)
}

func (u *update) remove(id string) {
	o, removed := u.world.objects.Delete(id)
	if !removed {
		return
	}
	u.given.Withdraw(o.givenFacts())
	if u.world.kindCounts[o.kind]--; u.world.kindCounts[o.kind] == 0 {
		delete(u.world.kindCounts, o.kind)
		u.packsMaySwitch = true
	}
	u.objectChanged(o, nil)
}

// objectChanged takes the copy that the object replaced, or nil.
func (u *update) objectChanged(o, earlier *object) {
	for _, s := range u.world.engine.traitsOf(o.kind).stages {
		// A pack that is off schedules all its subjects if it comes on.
		if u.world.active[s.Pack] && !o.differsOnlyIn(s.Ignores, earlier) {
			u.schedule(s, o.id)
		}
	}
	u.invalidate(reads.Objects, o.id, o.id[:len(o.id)-len(o.name)], o.id[:len(o.kind)+1], "")
}

func (u *update) schedule(s *rulebook.Stage, subject string) {
	if s.Round > u.lastRound {
		u.pending[s.Position] = append(u.pending[s.Position], subject)
	}
}

func (u *update) invalidate(in reads.Space, keys ...string) {
	for _, key := range keys {
		for r := range u.world.dependents(in.At(key)) {
			u.schedule(u.world.engine.book.Stages[r.stage], r.subject)
		}
	}
}

// runRounds evaluates what is pending, round by round.
func (u *update) runRounds(ctx context.Context) error {
	if err := u.switchPacks(ctx); err != nil {
		return err
	}
	u.commitAll(u.given)
	for round := range rulebook.Rounds {
		tasks, err := u.tasks(ctx, round)
		if err != nil {
			return err
		}
		results := make([]*evaluation, len(tasks))
		err = parallel.Do(ctx, len(tasks), func(i int) (err error) {
			if t := tasks[i]; u.trial.leavesOut(tasks, i) {
				results[i], _ = u.world.evaluations[t.stage.Position].Get(t.subject)
			} else {
				results[i], err = u.world.evaluate(ctx, t)
			}
			return err
		})
		if err != nil {
			return err
		}
		u.lastRound = round
		u.commit(tasks, results)
	}
	return nil
}

// switchPacks decides which packs are on, and schedules every subject of those that came on or went off.
func (u *update) switchPacks(ctx context.Context) error {
	if !u.packsMaySwitch {
		return nil
	}
	w := u.world
	active, err := w.activePacks(ctx)
	if err != nil {
		return err
	}
	// Compiling these now, and not round by round, lets packs compile side by side.
	var certain []*rulebook.Stage
	for _, p := range w.engine.book.Packs {
		if active[p] == w.active[p] {
			continue
		}
		for _, s := range p.Stages {
			u.scheduleAll(s)
			if active[p] && s.NamedIn == "" && len(u.pending[s.Position]) > 0 {
				certain = append(certain, s)
			}
		}
	}
	w.active = active
	return w.engine.compile(ctx, certain)
}

func (u *update) scheduleAll(s *rulebook.Stage) {
	if s.KeysOf != "" {
		prefix := facts.Address(s.KeysOf, "")
		withPrefix(u.world.facts, prefix, func(address string, _ *facts.List) { u.schedule(s, address[len(prefix):]) })
	}
	for kind := range u.world.kindCounts {
		if s.Kinds.Match(kind) {
			withPrefix(u.world.objects, kind+"/", func(id string, _ *object) { u.schedule(s, id) })
		}
	}
}

// tasks turns what is pending in a round into evaluations to run, and to withdraw. It compiles what they need.
func (u *update) tasks(ctx context.Context, round int) ([]task, error) {
	var tasks []task
	var uncompiled []*rulebook.Stage
	for _, s := range u.world.engine.book.Stages {
		if s.Round != round {
			continue
		}
		subjects := u.pending[s.Position]
		u.pending[s.Position] = nil
		slices.Sort(subjects)
		hasWork := false
		for _, subject := range slices.Compact(subjects) {
			t := u.world.taskFor(s, subject)
			if _, evaluated := u.world.evaluations[s.Position].Get(subject); evaluated || t.applies() {
				tasks, hasWork = append(tasks, t), true
			}
		}
		if hasWork && !s.IsCompiled() {
			uncompiled = append(uncompiled, s)
		}
	}
	return tasks, u.world.engine.compile(ctx, uncompiled)
}

// commit stores a round's results, and schedules whatever read the ones that changed.
func (u *update) commit(tasks []task, results []*evaluation) {
	w := u.world
	changes := facts.Changes{}
	for i, t := range tasks {
		var before *evaluation
		after := results[i]
		if tree := w.evaluations[t.stage.Position]; after == nil {
			before, _ = tree.Delete(t.subject)
		} else {
			before, _ = tree.Set(t.subject, after)
		}
		if before == after {
			continue
		}
		was, is := before.orEmpty(), after.orEmpty()
		if u.trial == nil || u.trial.touched == nil {
			w.replaceReadings(before, after)
		} else {
			u.trial.note(t, was, is)
		}

		changes.Withdraw(was.facts)
		changes.Publish(is.facts)
		if !bytes.Equal(was.status, is.status) || was.readiness != is.readiness {
			u.invalidate(reads.Computed, t.subject, "")
		}
		if was.repaired != nil || is.repaired != nil {
			u.repair(t.subject)
		}
	}
	u.commitAll(changes)
}

func (u *update) commitAll(changes facts.Changes) {
	for address, change := range changes {
		u.commitFacts(address, change)
	}
}

// repair gives an object the value that round 0 now has for it.
func (u *update) repair(id string) {
	o, ok := u.world.objects.Get(id)
	if !ok {
		return
	}
	repaired := *o
	repaired.value = o.written
	for _, e := range u.world.evaluationsOf(o) {
		repaired.value = cmp.Or(e.repaired, repaired.value)
	}
	u.world.objects.Set(id, &repaired)
	u.objectChanged(&repaired, nil)
}

func (u *update) commitFacts(address string, change *facts.Change) {
	if !change.CancelOut() {
		return
	}
	w := u.world
	index, key := facts.Split(address)
	before, _ := w.facts.Get(address)
	if after := change.ApplyTo(before, u.lastRound); after == nil {
		w.facts.Delete(address)
	} else {
		w.facts.Set(address, after)
	}
	u.invalidate(reads.Facts, address, address[:len(index)+1], "")
	for _, s := range w.engine.book.Stages {
		if s.KeysOf == index || s.NamedIn == index {
			u.schedule(s, key)
		}
	}
}
