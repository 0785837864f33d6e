package output

import (
	"encoding/json"
	"slices"

	"github.com/statute/statute/engine"
)

// htmlContent is what the page's script reads.
type htmlContent struct {
	Version  string                 `json:"version"`
	Accounts string                 `json:"accounts"`
	Rules    map[string]engine.Rule `json:"rules"`
	Nodes    []htmlNode             `json:"nodes"`
	Findings []htmlFinding          `json:"findings"`
}

type htmlNode struct {
	Role      engine.Role       `json:"role"`
	Kind      string            `json:"kind,omitempty"`
	Namespace string            `json:"namespace,omitempty"`
	Name      string            `json:"name,omitempty"`
	Place     string            `json:"place,omitempty"`
	Links     []int             `json:"links,omitempty"`
	Glance    string            `json:"glance,omitempty"`
	Health    string            `json:"health,omitempty"`
	Readiness *engine.Readiness `json:"readiness,omitempty"`
	Status    json.RawMessage   `json:"status,omitempty"`
}

type htmlFinding struct {
	Rule     string          `json:"rule"`
	Severity engine.Severity `json:"severity"`
	// Node is nil for a finding about a file.
	Node    *int   `json:"node,omitempty"`
	Place   string `json:"place,omitempty"`
	Path    string `json:"path,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
	// Excerpt is the source line: before the field, the field, and after it.
	Excerpt []string `json:"excerpt,omitempty"`
}

// nodeKey makes one node of a resource that overlays repeat, and another where they lack it.
type nodeKey struct {
	id        string
	isMissing bool
}

func newHTMLContent(e *Evaluation) (*htmlContent, error) {
	c := &htmlContent{Version: e.Version, Accounts: accounts(e), Rules: map[string]engine.Rule{}, Nodes: []htmlNode{}, Findings: []htmlFinding{}}
	positions := map[nodeKey]int{}
	byRef := map[engine.Ref]*int{}
	for i, r := range marked(e.Report) {
		positions[nodeKey{id: r.ID}], byRef[r.Ref] = i, &i
		node := newHTMLNode(engine.Judged, r.Ref, r.Source)
		node.Readiness, node.Status = r.Readiness, r.Status
		if r.Glance != nil {
			node.Glance, node.Health = r.Glance.Text, r.Glance.Health
		}
		c.Nodes = append(c.Nodes, node)
	}
	for _, world := range e.Worlds {
		c.addGraph(world.Dependencies(), positions)
	}

	used := map[string]bool{}
	for _, v := range e.Report.Violations {
		f := htmlFinding{Rule: v.Rule, Severity: v.Severity, Place: place(v.Source), Path: v.Path, Message: statement(v), Fix: v.Fix}
		if v.Resource != nil {
			f.Node = byRef[*v.Resource]
		}
		if before, field, after, ok := quote(e.Excerpt, v.Source); ok {
			f.Excerpt = []string{before, field, after}
		}
		c.Findings, used[v.Rule] = append(c.Findings, f), true
	}
	rules, err := e.Rules()
	for _, rule := range rules {
		if used[rule.ID] {
			c.Rules[rule.ID] = rule
		}
	}
	return c, err
}

func newHTMLNode(role engine.Role, ref engine.Ref, at engine.Source) htmlNode {
	return htmlNode{Role: role, Kind: ref.Kind, Namespace: ref.Namespace, Name: ref.Name, Place: place(at)}
}

// addGraph merges one world's graph into the page's.
func (c *htmlContent) addGraph(graph *engine.Graph, positions map[nodeKey]int) {
	moved := make([]int, len(graph.Nodes))
	for i, node := range graph.Nodes {
		key := nodeKey{node.ID, node.Role == engine.Missing}
		position, known := positions[key]
		if !known || node.ID == "" {
			position = len(c.Nodes)
			positions[key] = position
			c.Nodes = append(c.Nodes, newHTMLNode(node.Role, node.Ref, node.Source))
		}
		moved[i] = position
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
