package plan

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/statute/statute/internal/source"
)

const defaultName = "default"

// group is a set of units that could be applied to one cluster together.
type group struct {
	// label is what its units' paths have in common, such as "staging". name is the label, made unique.
	name, label string
	members     []*unit
	has         map[*unit]bool
	// isDelivered says that it has an entry point. starts are the folders of those at which a cluster starts.
	isDelivered bool
	starts      []source.Location
	// isBesideClusters says that it is no cluster although others are, as with an overlay that none of them uses.
	isBesideClusters bool
	// unplaced are the members that are in several groups, for want of a sign.
	unplaced map[*unit]bool
	// borrowed is inventory from the units of other groups.
	borrowed []source.Document
}

// separation is the state of one call of separate.
type separation struct {
	*planner
	conflicts conflicts
	labels    map[*unit]string
	groups    []*group
	byLabel   map[string][]*group
}

// separate puts units that would collide, such as staging and production, into groups of their own.
func (p *planner) separate(units []*unit) []*group {
	s := &separation{planner: p, conflicts: p.findConflicts(units), labels: map[*unit]string{}, byLabel: map[string][]*group{}}
	entryPoints := slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return !u.isEntryPoint })
	others := slices.DeleteFunc(slices.Clone(units), func(u *unit) bool { return u.isEntryPoint })
	// Entry points come first, so that what is applied by hand does not split them.
	for _, tier := range [][]*unit{entryPoints, others} {
		var free []*unit
		for _, u := range tier {
			alternatives := slices.DeleteFunc(slices.Clone(s.conflicts[u]), func(other *unit) bool { return u.isEntryPoint && !other.isEntryPoint })
			if len(alternatives) == 0 {
				free = append(free, u)
			} else {
				s.place(u, labelOf(u, alternatives))
			}
		}
		s.spread(free)
	}
	if len(s.groups) == 0 {
		s.newGroup(defaultName)
	}
	order := map[*unit]int{}
	for i, u := range units {
		order[u] = i
	}
	hasClusters := slices.ContainsFunc(s.groups, (*group).isCluster)
	for _, g := range s.groups {
		g.isBesideClusters = hasClusters && !g.isCluster()
		slices.SortFunc(g.members, func(a, b *unit) int { return cmp.Compare(order[a], order[b]) })
	}
	if len(s.groups) > 1 {
		s.borrow(units)
	}
	return s.groups
}

func (s *separation) newGroup(label string) *group {
	g := &group{name: label, label: label, has: map[*unit]bool{}, unplaced: map[*unit]bool{}}
	if n := len(s.byLabel[label]); n > 0 {
		g.name += "-" + strconv.Itoa(n+1)
	}
	s.groups, s.byLabel[label] = append(s.groups, g), append(s.byLabel[label], g)
	return g
}

func (g *group) add(u *unit) {
	g.members, g.has[u], g.isDelivered = append(g.members, u), true, g.isDelivered || u.isEntryPoint
	if start, ok := u.start(); ok {
		g.starts = append(g.starts, start)
	}
}

func (g *group) isCluster() bool { return len(g.starts) > 0 }

// isAside says that a unit, which may be nil, lies apart from where the group's cluster starts, as a leftover does.
func (g *group) isAside(u *unit) bool {
	return g.isCluster() && u != nil && !u.file.Named &&
		!slices.ContainsFunc(g.starts, func(folder source.Location) bool { return folder.Holds(u.file.Location) })
}

func (s *separation) place(u *unit, label string) {
	s.labels[u] = label
	for _, g := range s.byLabel[label] {
		if !s.conflicts.between(u, g.has) {
			g.add(u)
			return
		}
	}
	s.newGroup(label).add(u)
}

// spread puts each unit that has no alternative in the groups that its path names,
// else in all that have an entry point, else in all.
func (s *separation) spread(units []*unit) {
	if len(units) > 0 && len(s.groups) == 0 {
		label := ""
		for _, u := range units {
			label = cmp.Or(label, u.clusterName())
		}
		s.newGroup(cmp.Or(label, defaultName))
	}
	everywhere := slices.DeleteFunc(slices.Clone(s.groups), func(g *group) bool { return !g.isDelivered })
	if len(everywhere) == 0 {
		everywhere = s.groups
	}
	for _, u := range units {
		groups := s.namedBy(u)
		isUnplaced := len(groups) == 0
		if isUnplaced {
			groups = everywhere
		}
		for _, g := range groups {
			g.add(u)
			g.unplaced[u] = isUnplaced && len(groups) > 1
		}
	}
}

// namedBy returns the groups whose label is a stretch of a unit's path.
func (s *separation) namedBy(u *unit) (groups []*group) {
	steps := append(u.folder(), stem(u))
	for from := range steps {
		for to := from + 1; to <= len(steps); to++ {
			for _, g := range s.byLabel[strings.Join(steps[from:to], "/")] {
				if !slices.Contains(groups, g) {
					groups = append(groups, g)
				}
			}
		}
	}
	return groups
}

// borrow gives a group, as inventory, the units of other groups that it may refer to and has no alternative of.
func (s *separation) borrow(units []*unit) {
	providers, mentioned := map[string][]*unit{}, map[*unit][]string{}
	for _, u := range units {
		for _, document := range u.documents() {
			if handle := s.handle(document); isObject(document) && !slices.Contains(providers[handle][max(0, len(providers[handle])-1):], u) {
				providers[handle] = append(providers[handle], u)
			}
		}
	}
	needs := func(u *unit) []string {
		if _, known := mentioned[u]; !known {
			mentioned[u] = nil
			for text, isMentioned := range mentions(u.documents(), s.settings.Namespace) {
				if isMentioned && providers[text] != nil {
					mentioned[u] = append(mentioned[u], text)
				}
			}
			slices.Sort(mentioned[u])
		}
		return mentioned[u]
	}
	for _, g := range s.groups {
		if !g.isCluster() {
			s.borrowFor(g, providers, needs)
		}
	}
}

func (s *separation) borrowFor(g *group, providers map[string][]*unit, needs func(*unit) []string) {
	// So "prod" borrows "production" before "dev".
	likeness := func(u *unit) int { return sharedHead([]byte(s.labels[u]), []byte(g.label)) }
	present, asked := map[*unit]bool{}, map[string]bool{}
	for _, u := range g.members {
		present[u] = true
	}
	for queue := slices.Clone(g.members); len(queue) > 0; queue = queue[1:] {
		for _, handle := range needs(queue[0]) {
			if asked[handle] {
				continue
			}
			asked[handle] = true
			for _, u := range slices.SortedStableFunc(slices.Values(providers[handle]), func(a, b *unit) int { return cmp.Compare(likeness(b), likeness(a)) }) {
				if present[u] || s.conflicts.between(u, present) || len(s.conflicts[u]) == 0 && len(s.namedBy(u)) > 0 {
					continue
				}
				present[u], queue = true, append(queue, u)
				borrowed := asInventory(u.documents())
				for i := range borrowed {
					if likeness(u) < min(len(g.label), len(s.labels[u])) {
						borrowed[i].Origin.Inexact = u.name() + " was only guessed to go with " + g.name + verifyTogether
					}
				}
				g.borrowed = append(g.borrowed, borrowed...)
			}
		}
	}
}

const verifyTogether = "; to verify it, say what is applied together under environments in statute.yaml"

// labelOf returns the part of a unit's path in which it differs from its closest alternative.
// For a cluster it is all that tells it from the other clusters.
func labelOf(u *unit, alternatives []*unit) string {
	own := u.folder()
	label, head, isCluster := own, len(own)-1, false
	for _, alternative := range alternatives {
		other := alternative.folder()
		if slices.Equal(own, other) {
			return stem(u)
		}
		shared := min(sharedHead(own, other), len(own)-1)
		if u.clusterName() != "" && alternative.clusterName() != "" {
			head, isCluster = min(head, shared), true
		}
		mine, theirs := own[shared:], other[shared:]
		for len(mine) > 1 && len(theirs) > 1 && mine[len(mine)-1] == theirs[len(theirs)-1] {
			mine, theirs = mine[:len(mine)-1], theirs[:len(theirs)-1]
		}
		if len(mine) < len(label) {
			label = mine
		}
	}
	if isCluster && u.bootstraps.Repository != nil {
		label = own[head:]
	}
	return strings.Join(label, "/")
}

func stem(u *unit) string {
	name := path.Base(u.file.Location.Path)
	return strings.TrimSuffix(name, path.Ext(name))
}

func sharedHead[T comparable](a, b []T) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}
