package engine

import (
	"cmp"
	"slices"
)

// Graph says what the verdicts of a world depend on. Where many depend on the same
// many, they are linked through a Junction, so that its size is linear in the world's.
type Graph struct{ Nodes []Node }

// Node is something that has a verdict, or that a verdict depends on.
type Node struct {
	Role Role
	// ID, Ref and Source are as in a Resource, where they apply. A Part has only its kind for a Ref.
	ID     string
	Ref    Ref
	Source Source
	// Links are the positions in Nodes of what this one depends on.
	Links []int
}

// Role says what a node stands for.
type Role string

// The roles.
const (
	// Judged is a resource of the report.
	Judged Role = "judged"
	// Inventory is a resource that is referred to but not reported on.
	Inventory Role = "inventory"
	// Missing is an object that was looked for in vain, and that a finding is about.
	Missing Role = "missing"
	// Part is a document, or a piece of one, that is no resource of its own.
	Part Role = "part"
	// Junction stands for its links.
	Junction Role = "junction"
	// Survey is many things that were looked over together, no one of which stands out.
	Survey Role = "survey"
)

// RestsOn returns the positions of the nodes that one depends on, seen through junctions and sorted by name.
func (g *Graph) RestsOn(node int) []int {
	var found []int
	seen := map[int]bool{node: true}
	for queue := []int{node}; len(queue) > 0; queue = queue[1:] {
		for _, link := range g.Nodes[queue[0]].Links {
			if seen[link] {
				continue
			}
			seen[link] = true
			if g.Nodes[link].Role == Junction {
				queue = append(queue, link)
			} else {
				found = append(found, link)
			}
		}
	}
	slices.SortFunc(found, func(a, b int) int {
		return cmp.Or(g.Nodes[a].Ref.compare(g.Nodes[b].Ref), cmp.Compare(a, b))
	})
	return found
}
