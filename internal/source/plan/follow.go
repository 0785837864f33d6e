package plan

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/open-policy-agent/opa/v1/ast"
	"golang.org/x/sync/errgroup"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// Delivery objects can make new ones without end, or change themselves each time round.
const (
	maxDepth     = 64
	maxFollowed  = 20_000
	maxRevisions = 12
)

// subject names a delivery object, or a folder that a file marks.
type subject struct {
	cluster string
	id      source.ID
}

// followed is what came of following a subject, and what that depended on.
type followed struct {
	source.Delivery
	subject
	object     source.Document
	standalone source.Standalone
	// ids are those of each target's documents.
	ids   [][]source.ID
	reads []read
}

func (f *followed) clusterOf(target int) string { return cmp.Or(f.Targets[target].Cluster, f.cluster) }

// follow follows the units' delivery objects of the phases up to last, until nothing changes.
func (p *planner) follow(units []*unit, background *background, last phase) *world {
	results, revisions := map[subject]*followed{}, map[subject]int{}
	w := assemble(units, results)
	for current, depth := fluxPhase, 0; current <= last && p.ctx.Err() == nil; {
		var workers errgroup.Group
		workers.SetLimit(runtime.GOMAXPROCS(0))
		view, changed := view{p, w, background, units}, false
		for _, wanted := range p.subjects(w, units, current) {
			known := results[wanted.subject]
			if known != nil && view.holds(known, wanted.object) || revisions[wanted.subject] >= maxRevisions {
				continue
			}
			changed = true
			revisions[wanted.subject]++
			if i := slices.IndexFunc(p.memo[wanted.subject], func(f *followed) bool { return view.holds(f, wanted.object) }); i >= 0 {
				results[wanted.subject] = p.memo[wanted.subject][i]
				continue
			}
			results[wanted.subject] = wanted
			if depth >= maxDepth || len(results) > maxFollowed {
				wanted.giveUp()
				continue
			}
			p.memo[wanted.subject] = append(p.memo[wanted.subject], wanted)
			workers.Go(func() error { view.run(wanted); return nil })
		}
		_ = workers.Wait() // None of them fails.
		if changed {
			w, depth = assemble(units, results), depth+1
		} else {
			current++
		}
	}
	return w
}

// subjects lists what there is to follow in a world, with nothing come of it yet.
func (p *planner) subjects(w *world, units []*unit, last phase) (all []*followed) {
	for _, c := range w.clusters {
		for _, o := range c.objects {
			if f, ok := p.tools.followers[o.id.Kind]; ok && f.phase <= last && c.byID[o.id] == o && isFollowable(*o.Document) {
				all = append(all, &followed{subject: subject{c.name, o.id}, object: *o.Document})
			}
		}
	}
	for _, u := range units {
		if u.standalone != nil && last >= deliveryPhase {
			all = append(all, &followed{subject: subject{home, u.markerID()}, object: source.Document{File: u.file.Location}, standalone: u.standalone})
		}
	}
	return all
}

// isFollowable is false for an object that was piped in or read back from a cluster, whose paths are in no folder here.
func isFollowable(object source.Document) bool {
	return object.File.Repository != nil && parse.Field(object.Value, "spec") != nil && parse.Field(object.Value, "metadata", "uid") == nil
}

func (v view) run(f *followed) {
	s := &scope{view: v, cluster: f.cluster, log: &log{}}
	if f.standalone != nil {
		f.Delivery = f.standalone.Deploy(v.ctx, s, f.object.File)
	} else {
		f.Delivery = v.tools.followers[f.id.Kind].Follow(v.ctx, s, f.object)
	}
	f.reads = s.log.reads
	for i, target := range f.Targets {
		f.Targets[i].Documents = inNamespace(target.Documents, target.Namespace)
		f.ids = append(f.ids, idsOf(f.Targets[i].Documents))
	}
}

func (f *followed) giveUp() {
	f.Outcome.State, f.ids = source.StateUnrendered, make([][]source.ID, 1)
	f.Targets = []source.Target{{Output: source.Output{Unrendered: []source.Unrendered{{
		At: f.object.At(), Name: f.object.Text("kind") + " " + f.id.Name,
		Cause: "delivery objects lead to new ones without end", Fix: "check that none deploys a changed copy of itself",
	}}}}}
}

// holds says whether following an object now would give what it gave.
func (v view) holds(f *followed, object source.Document) bool {
	return f.object.File == object.File && same(f.object.Value, object.Value) && !slices.ContainsFunc(f.reads, v.hasChanged)
}

func same(a, b ast.Value) bool { return a == b || a != nil && b != nil && a.Compare(b) == 0 }
