package output

import (
	"cmp"
	"slices"

	"github.com/statute/statute/engine"
)

// Among siblings, so many unhealthy and so many healthy ones are shown.
const (
	unhealthyRoots      = 10
	unhealthyChildren   = 5
	healthySiblings     = 5
	healthyBesideUnwell = 2
	detailsPerNode      = 8
)

// When not all unhealthy roots are shown, only so many are opened.
const openedRoots = 3

type node struct {
	*engine.Resource
	parent   *node
	children []*node
	// worst is the worst health in this branch.
	worst health
}

// forest hangs each resource under the one that its glance names, if that is shown too.
func forest(resources []engine.Resource) []*node {
	var nodes, roots []*node
	byID := map[string][]*node{}
	copyNumber := map[*node]int{}
	for i := range resources {
		if r := &resources[i]; r.Glance != nil && r.Glance.Table == nil {
			n := &node{Resource: r}
			nodes = append(nodes, n)
			copyNumber[n] = len(byID[r.ID])
			byID[r.ID] = append(byID[r.ID], n)
		}
	}
	for _, n := range nodes {
		// Overlays repeat an id, each in the same order.
		if parents := byID[n.Glance.Under]; len(parents) > 0 {
			n.hangUnder(parents[min(copyNumber[n], len(parents)-1)])
		}
		if n.parent == nil {
			roots = append(roots, n)
		}
	}
	for _, n := range nodes {
		for above := n; above != nil && above.worst < healthOf(n.Glance); above = above.parent {
			above.worst = healthOf(n.Glance)
		}
	}
	return roots
}

// hangUnder does nothing if that would close a circle, which no root would lead to.
func (n *node) hangUnder(parent *node) {
	for above := parent; above != nil; above = above.parent {
		if above == n {
			return
		}
	}
	n.parent = parent
	parent.children = append(parent.children, n)
}

// branch is one line of a tree, with what hangs under it.
type branch struct {
	spans []span
	below []branch
	// id is that of the resource that the line is about, or "".
	id string
}

func (p *page) trees(resources []engine.Resource) {
	roots := p.branches(forest(resources), true)
	if len(roots) == 0 {
		return
	}
	p.line(span{bold, "Status"})
	for _, root := range roots {
		p.draw(root, "  ", "  ")
	}
	p.line()
}

// branches shows siblings worst first, and folds the healthy ones.
func (p *page) branches(siblings []*node, areRoots bool) []branch {
	slices.SortStableFunc(siblings, func(a, b *node) int { return int(b.worst - a.worst) })
	unwell, rest := worseThan(unchecked, siblings)
	unknown, well := worseThan(healthy, rest)

	limit := unhealthyChildren
	if areRoots {
		limit = unhealthyRoots
	}
	var branches []branch
	shown := p.room(len(unwell), limit)
	for i, n := range unwell[:shown] {
		// A root stays open if its own line would hide how bad its branch is.
		if areRoots && shown < len(unwell) && i >= openedRoots && healthOf(n.Glance) == n.worst {
			branches = append(branches, n.closed())
			continue
		}
		branches = append(branches, p.opened(n))
	}
	if rest := unwell[shown:]; len(rest) > 0 {
		branches = append(branches, branch{spans: []span{rest[0].worst.mark(), {dim, number(len(rest)) + " more that need attention"}}})
	}

	limit = healthySiblings
	if len(unwell) > 0 {
		limit = healthyBesideUnwell
	}
	open := p.All || areRoots && len(unwell) == 0
	return slices.Concat(branches, p.calm(unknown, "not checked", limit, open), p.calm(well, "healthy", limit, open))
}

// worseThan splits nodes that are sorted worst first.
func worseThan(h health, nodes []*node) (worse, rest []*node) {
	split := slices.IndexFunc(nodes, func(n *node) bool { return n.worst <= h })
	if split < 0 {
		return nodes, nil
	}
	return nodes[:split], nodes[split:]
}

// calm shows siblings of one health that need no attention, in a single line if they are many.
func (p *page) calm(siblings []*node, label string, limit int, open bool) []branch {
	if p.room(len(siblings), limit) < len(siblings) {
		return []branch{{spans: []span{siblings[0].worst.mark(), {dim, number(len(siblings)) + " " + label + " (" + kinds(siblings) + ")"}}}}
	}
	var branches []branch
	for _, n := range siblings {
		if open {
			branches = append(branches, p.opened(n))
			continue
		}
		p.folded = p.folded || len(n.children)+len(n.Glance.Details) > 0
		branches = append(branches, n.closed())
	}
	return branches
}

func (p *page) opened(n *node) branch {
	opened := n.closed()
	details := n.Glance.Details
	shown := p.room(len(details), detailsPerNode)
	for _, detail := range details[:shown] {
		opened.below = append(opened.below, branch{spans: []span{{normal, detail}}})
	}
	if rest := len(details) - shown; rest > 0 {
		opened.below = append(opened.below, branch{spans: []span{andMore("", rest)}})
	}
	opened.below = append(opened.below, p.branches(n.children, false)...)
	return opened
}

func (n *node) closed() branch {
	spans := []span{markOf(n.Glance), {bold, cmp.Or(n.Glance.Label, n.String())}}
	if n.Glance.Text != "" {
		spans = append(spans, span{normal, ": " + n.Glance.Text})
	}
	return branch{spans: spans, id: n.ID}
}

// kinds counts nodes by kind, as in "12 Deployment, 3 Pod".
func kinds(nodes []*node) string {
	const named = 4
	var order []string
	counts := map[string]int{}
	for _, n := range nodes {
		if counts[n.Kind]++; counts[n.Kind] == 1 {
			order = append(order, n.Kind)
		}
	}
	if len(order) == 1 {
		return order[0]
	}
	slices.SortStableFunc(order, func(a, b string) int { return counts[b] - counts[a] })
	text := ""
	for i, kind := range order {
		if i == named {
			return text[2:] + ", ..."
		}
		text += ", " + number(counts[kind]) + " " + kind
	}
	return text[2:]
}

func (p *page) draw(b branch, first, rest string) {
	p.line(append([]span{{dim, first}}, b.spans...)...)
	for i, child := range b.below {
		if i < len(b.below)-1 {
			p.draw(child, rest+"├─ ", rest+"│  ")
		} else {
			p.draw(child, rest+"└─ ", rest+"   ")
		}
	}
}
