package output

import (
	"slices"

	"github.com/statute/statute/engine"
)

// addGraphs merges those of all worlds. A resource that overlays repeat is one node, and another where they lack it.
func (c *htmlContent) addGraphs() {
	positions := map[string]int{}
	for i, node := range c.Nodes {
		positions[node.ID] = i
	}
	for world := range c.evaluation.Worlds {
		graph := c.explainer.Graph(world)
		moved := make([]int, len(graph.Nodes))
		for i, node := range graph.Nodes {
			moved[i] = c.positionOf(node, positions)
			if held := &c.Nodes[moved[i]]; len(c.evaluation.Worlds) > 1 && held.ID != "" {
				held.Environments = append(held.Environments, world)
			}
		}
		for i, node := range graph.Nodes {
			links := c.Nodes[moved[i]].Links
			for _, link := range node.Links {
				links = append(links, moved[link])
			}
			slices.Sort(links)
			c.Nodes[moved[i]].Links = slices.Compact(links)
		}
	}
}

func (c *htmlContent) positionOf(node engine.Node, positions map[string]int) int {
	added := newHTMLNode(node.ID, node.Role, node.Ref, node.Source)
	switch node.Role {
	case engine.Missing:
		added.ID, added.Mark = "missing:"+node.ID, spanOf(broken.mark())
	case engine.Part:
		// Its kind is a name that only its pack knows.
		added = htmlNode{Role: engine.Junction}
	}
	if position, known := positions[added.ID]; known && added.ID != "" {
		return position
	}
	positions[added.ID], c.Nodes = len(c.Nodes), append(c.Nodes, added)
	return len(c.Nodes) - 1
}
