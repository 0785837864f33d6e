package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/kustomize"
)

// environment is a set of units that could be applied to one cluster together.
type environment struct {
	// label is what its overlays' paths have in common, such as "staging".
	label   string
	members []*kustomize.Unit
	// unplaced are the units that are in every environment, for want of a sign.
	unplaced  []*kustomize.Unit
	documents []engine.Document

	world  *engine.World
	report *engine.Report
}

func (e *environment) judge(ctx context.Context, eng *engine.Engine, input engine.Input) (err error) {
	if e.world, err = eng.Evaluate(ctx, input); err == nil {
		e.report = e.world.Report()
		lowerDoubtful(e.report, input)
	}
	return err
}

// holdsNoObject says whether the files' every document was skipped.
func (e *environment) holdsNoObject(input engine.Input) bool {
	if len(e.documents) == 0 {
		return true
	}
	// What inventory holds is skipped too, so only without it do the counts compare.
	if len(input.Documents) > len(e.documents) {
		return e.report.Summary.Skipped >= len(e.documents) && len(e.report.Resources) == 0
	}
	return e.report.Summary.Skipped == len(e.documents)
}

// separate puts overlays that would collide, such as staging and production, into environments of their own.
func separate(ctx context.Context, eng *engine.Engine, units []*kustomize.Unit, settings engine.Settings) ([]*environment, error) {
	rivals, err := findRivals(ctx, eng, units, settings)
	if err != nil {
		return nil, err
	}
	var environments []*environment
	for _, unit := range units {
		if len(rivals[unit]) == 0 {
			continue
		}
		label := labelOf(unit, rivals[unit])
		i := slices.IndexFunc(environments, func(e *environment) bool { return e.label == label && !rivals.clash(unit, e.members) })
		if i < 0 {
			i, environments = len(environments), append(environments, &environment{label: label})
		}
		environments[i].members = append(environments[i].members, unit)
	}
	if len(environments) == 0 {
		environments = []*environment{{}}
	}
	for _, e := range environments {
		e.gather(units, rivals, environments)
	}
	return environments, nil
}

// gather takes the environment's own units and those that belong to none. Where it has
// no overlay of something that others have, it borrows one as inventory, for references' sake.
func (e *environment) gather(units []*kustomize.Unit, rivals rivalry, all []*environment) {
	var strangers []*kustomize.Unit
	for _, unit := range units {
		switch {
		case slices.Contains(e.members, unit):
		case len(rivals[unit]) > 0:
			strangers = append(strangers, unit)
			continue
		case e.isNamedBy(unit):
		case slices.ContainsFunc(all, func(other *environment) bool { return other.isNamedBy(unit) }):
			continue
		default:
			e.unplaced = append(e.unplaced, unit)
		}
		e.documents = append(e.documents, unit.Documents...)
	}
	// So "prod" borrows "production" before "dev".
	likeness := func(unit *kustomize.Unit) int {
		return sharedHead([]byte(labelOf(unit, rivals[unit])), []byte(e.label))
	}
	slices.SortStableFunc(strangers, func(a, b *kustomize.Unit) int { return cmp.Compare(likeness(b), likeness(a)) })
	present := slices.Clone(e.members)
	for _, unit := range strangers {
		if !rivals.clash(unit, present) {
			present = append(present, unit)
			borrowed := asInventory(unit.Documents)
			if likeness(unit) < min(len(e.label), len(labelOf(unit, rivals[unit]))) {
				borrowed = kustomize.InDoubt(borrowed, fmt.Sprintf(guessedUnit, unit.Name, e.label))
			}
			e.documents = append(e.documents, borrowed...)
		}
	}
}

func (e *environment) isNamedBy(unit *kustomize.Unit) bool {
	return e.label != "" && strings.Contains("/"+strings.Join(segments(unit), "/")+"/", "/"+e.label+"/")
}

// labelOf returns the part of a unit's path in which it differs from its closest rival.
func labelOf(unit *kustomize.Unit, rivals []*kustomize.Unit) string {
	own := segments(unit)
	label := own
	for _, rival := range rivals {
		other := segments(rival)
		head := min(sharedHead(own, other), len(own)-1)
		mine, theirs := own[head:], other[head:]
		for len(mine) > 1 && len(theirs) > 1 && mine[len(mine)-1] == theirs[len(theirs)-1] {
			mine, theirs = mine[:len(mine)-1], theirs[:len(theirs)-1]
		}
		if len(mine) < len(label) {
			label = mine
		}
	}
	return strings.Join(label, "/")
}

func segments(unit *kustomize.Unit) []string {
	name := path.Clean(unit.Name)
	return strings.Split(strings.TrimSuffix(strings.TrimSuffix(name, ".yaml"), ".yml"), "/")
}

func sharedHead[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
