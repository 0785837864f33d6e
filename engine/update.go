package engine

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
)

// update brings a world that nobody else sees yet in line with changed objects.
// A first evaluation is an update of an empty world.
type update struct {
	world *World
	// pending holds, for each stage, the subjects that may need evaluating again.
	pending [][]string
	// settled is the last round that has run.
	settled int
	// packsMaySwitch says that the settings or the kinds at hand are not those of the world before.
	packsMaySwitch bool
	// trial is nil unless the update is made only to see what it would do.
	trial *trial
	// given holds the changes to the caller's own facts.
	given factChanges
}

func newUpdate(w *World) *update {
	return &update{world: w, pending: make([][]string, len(w.engine.stages)), settled: -1, packsMaySwitch: w.active == nil, given: factChanges{}}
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
	u.given.publish(o.givenFacts())
	if earlier, replaced := u.world.objects.Set(o.id, o); replaced {
		u.given.withdraw(earlier.givenFacts())
	} else {
		u.world.kindCounts[o.kind]++
		u.packsMaySwitch = u.packsMaySwitch || u.world.kindCounts[o.kind] == 1
	}
	u.objectChanged(o)
}

func (u *update) remove(id string) {
	o, removed := u.world.objects.Delete(id)
	if !removed {
		return
	}
	u.given.withdraw(o.givenFacts())
	if u.world.kindCounts[o.kind]--; u.world.kindCounts[o.kind] == 0 {
		delete(u.world.kindCounts, o.kind)
		u.packsMaySwitch = true
	}
	u.objectChanged(o)
}

func (u *update) objectChanged(o *object) {
	for _, s := range u.world.engine.traitsOf(o.kind).stages {
		// A pack that is off schedules all its subjects if it comes on.
		if u.world.active[s.pack] {
			u.schedule(s, o.id)
		}
	}
	u.invalidate(inObjects, o.id, o.id[:len(o.id)-len(o.name)], o.id[:len(o.kind)+1], "")
}

func (u *update) schedule(s *stage, subject string) {
	if s.Round > u.settled {
		u.pending[s.position] = append(u.pending[s.position], subject)
	}
}

func (u *update) invalidate(in space, keys ...string) {
	for _, key := range keys {
		for r := range u.world.dependents(address{in, key}) {
			u.schedule(u.world.engine.stages[r.stage], r.subject)
		}
	}
}

// settle runs the rounds.
func (u *update) settle(ctx context.Context) error {
	if err := u.switchPacks(ctx); err != nil {
		return err
	}
	u.commitAll(u.given)
	for round := range rounds {
		tasks, err := u.tasks(round)
		if err != nil {
			return err
		}
		results := make([]*evaluation, len(tasks))
		err = inParallel(ctx, len(tasks), func(i int) (err error) {
			if t := tasks[i]; u.trial.leavesOut(tasks, i) {
				results[i], _ = u.world.evaluations[t.stage.position].Get(t.subject)
			} else {
				results[i], err = u.world.evaluate(ctx, t)
			}
			return err
		})
		if err != nil {
			return err
		}
		u.settled = round
		u.commit(tasks, results)
	}
	return nil
}

// switchPacks settles which packs are on, and schedules every subject of those that came on or went off.
func (u *update) switchPacks(ctx context.Context) error {
	if !u.packsMaySwitch {
		return nil
	}
	w := u.world
	active, err := w.activePacks(ctx)
	if err != nil {
		return err
	}
	for _, p := range w.engine.packs {
		if active[p] == w.active[p] {
			continue
		}
		for _, s := range p.Stages {
			u.scheduleAll(s)
			if s.NamedIn == "" && len(u.pending[s.position]) > 0 {
				p.compileInBackground()
			}
		}
	}
	w.active = active
	return nil
}

// activePacks returns those that are on for their own sake, and all that they need.
func (w *World) activePacks(ctx context.Context) (map[*pack]bool, error) {
	active := map[*pack]bool{}
	var switchOn func(*pack)
	switchOn = func(p *pack) {
		active[p] = true
		for _, name := range p.Needs {
			switchOn(w.engine.pack(name))
		}
	}
	for _, p := range w.engine.packs {
		if on, err := w.isOn(ctx, p); err != nil {
			return nil, err
		} else if on {
			switchOn(p)
		}
	}
	return active, nil
}

func (w *World) isOn(ctx context.Context, p *pack) (bool, error) {
	if len(w.settings.Packs) > 0 && !slices.Contains(w.settings.Packs, p.name) && !p.repairsObjects() && !p.isCustom() {
		return false, nil
	}
	enabled, err := p.enabled.run(ctx, &view{world: w}, nil)
	if err != nil {
		return false, err
	}
	if enabled[0] != nil {
		return enabled[0].Value == ast.Boolean(true), nil
	}
	for kind := range w.kindCounts {
		if p.Triggers.match(kind) {
			return true, nil
		}
	}
	return p.Triggers == nil, nil
}

func (u *update) scheduleAll(s *stage) {
	if s.KeysOf != "" {
		prefix := factAddress(s.KeysOf, "")
		withPrefix(u.world.facts, prefix, func(address string, _ *factList) { u.schedule(s, address[len(prefix):]) })
	}
	for kind := range u.world.kindCounts {
		if s.Kinds.match(kind) {
			withPrefix(u.world.objects, kind+"/", func(id string, _ *object) { u.schedule(s, id) })
		}
	}
}

// tasks turns what is pending in a round into evaluations to run, and to withdraw.
func (u *update) tasks(round int) ([]task, error) {
	var tasks []task
	for _, s := range u.world.engine.stages {
		if s.Round != round {
			continue
		}
		subjects := u.pending[s.position]
		u.pending[s.position] = nil
		slices.Sort(subjects)
		for _, subject := range slices.Compact(subjects) {
			t := u.world.taskFor(s, subject)
			if t.applies() {
				if _, err := s.pack.compile(); err != nil {
					return nil, err
				}
			} else if _, evaluated := u.world.evaluations[s.position].Get(subject); !evaluated {
				continue
			}
			tasks = append(tasks, t)
		}
	}
	return tasks, nil
}

// commit stores a round's results, and schedules whatever read the ones that changed.
func (u *update) commit(tasks []task, results []*evaluation) {
	w := u.world
	changes := factChanges{}
	for i, t := range tasks {
		var before *evaluation
		after := results[i]
		if tree := w.evaluations[t.stage.position]; after == nil {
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

		changes.withdraw(was.facts)
		changes.publish(is.facts)
		if !bytes.Equal(was.status, is.status) || was.readiness != is.readiness {
			u.invalidate(inComputed, t.subject, "")
		}
		if was.repaired != nil || is.repaired != nil {
			u.repair(t.subject)
		}
	}
	u.commitAll(changes)
}

func (u *update) commitAll(changes factChanges) {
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
	u.objectChanged(&repaired)
}

func (u *update) commitFacts(address string, change *factChange) {
	if !change.cancelOut() {
		return
	}
	w := u.world
	index, key := splitFactAddress(address)
	before, _ := w.facts.Get(address)
	if after := change.applyTo(before, u.settled); after == nil {
		w.facts.Delete(address)
	} else {
		w.facts.Set(address, after)
	}
	u.invalidate(inFacts, address, address[:len(index)+1], "")
	for _, s := range w.engine.stages {
		if s.KeysOf == index || s.NamedIn == index {
			u.schedule(s, key)
		}
	}
}
