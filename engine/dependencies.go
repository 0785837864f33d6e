package engine

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
)

// few is how many things can be looked over together before they are a survey.
const few = 8

// Dependencies works out from the recorded reads what each verdict rests on.
// It takes time linear in the world's size, and keeps nothing.
func (w *World) Dependencies() *Graph {
	t := &tracer{
		world:      w,
		byID:       map[string]int{},
		byAddress:  map[address]int{},
		publishers: map[string][]int{},
		readers:    map[address]int{},
	}
	t.addResources()
	t.addParts()
	for node, evaluations := range t.evaluations {
		for _, e := range evaluations {
			for _, f := range e.facts {
				t.publishers[f.address] = append(t.publishers[f.address], node)
			}
			for _, read := range e.inputs() {
				t.readers[read]++
			}
		}
	}
	for node := range len(t.evaluations) {
		t.link(node)
	}
	return &Graph{Nodes: t.nodes}
}

// tracer builds a Graph.
type tracer struct {
	world *World
	nodes []Node
	// evaluations holds, for each node, those whose reads and facts count as its own.
	evaluations [][]*evaluation
	byID        map[string]int
	byAddress   map[address]int
	// publishers holds the nodes that published at a fact's address.
	publishers map[string][]int
	readers    map[address]int
}

func (t *tracer) add(node Node, evaluations ...*evaluation) int {
	t.nodes, t.evaluations = append(t.nodes, node), append(t.evaluations, evaluations)
	if node.ID != "" {
		t.byID[node.ID] = len(t.nodes) - 1
	}
	return len(t.nodes) - 1
}

func (t *tracer) addResources() {
	withPrefix(t.world.objects, "", func(_ string, o *object) {
		if o.part == nil {
			t.add(Node{ID: o.id, Ref: o.ref()}.from(o), t.world.evaluationsOf(o)...)
		}
	})
}

// from gives a resource the place and role of the object that it came from, which may be nil.
func (n Node) from(origin *object) Node {
	n.Role = Judged
	if origin != nil {
		n.Source = lineOf(origin.locate(nil))
		if origin.document.Inventory {
			n.Role = Inventory
		}
	}
	return n
}

// addParts adds what is no Kubernetes object. An evaluation that stands for no
// resource is a junction, so that its readers rest on whatever it read.
func (t *tracer) addParts() {
	derived := t.world.derivedEvaluations()
	byOrigin := map[*object][]int{}
	for _, id := range slices.Sorted(maps.Keys(derived)) {
		evaluations := derived[id]
		last := evaluations[len(evaluations)-1]
		if last.resource == nil {
			for _, e := range evaluations {
				t.add(Node{Role: Junction}, e)
			}
			continue
		}
		origin := t.world.originOf(last, "")
		node := Node{ID: id, Ref: Ref{Kind: last.resource.Kind, Name: last.resource.Name}}
		byOrigin[origin] = append(byOrigin[origin], t.add(node.from(origin), evaluations...))
	}
	withPrefix(t.world.objects, "", func(_ string, o *object) {
		switch resources := byOrigin[o]; {
		case o.part == nil:
		case len(resources) == 1:
			// The part and the one resource that came from it are the same thing to a reader.
			t.byID[o.id] = resources[0]
		default:
			t.add(Node{Role: Part, ID: o.id, Ref: Ref{Kind: o.kind}, Source: lineOf(o.locate(nil))})
		}
	})
}

// inputs are an evaluation's reads, with those that the engine made on its behalf.
func (e *evaluation) inputs() []address {
	inputs := slices.Clip(e.reads)
	if e.stage.KeysOf != "" {
		return append(inputs, address{inFacts, factAddress(e.stage.KeysOf, e.subject)})
	}
	if e.stage.NamedIn != "" {
		inputs = append(inputs, address{inFacts, factAddress(e.stage.NamedIn, e.subject)})
	}
	return append(inputs, address{inObjects, e.subject})
}

func (t *tracer) link(node int) {
	var links []int
	var scans []address
	missedKinds := map[string]bool{}
	for _, e := range t.evaluations[node] {
		for _, read := range t.deliberate(e) {
			if read.isScan() {
				scans = append(scans, read)
			} else if target, ok := t.target(read, e.stage.Round); ok {
				links = append(links, target)
			}
		}
		for _, missed := range t.missedBy(e) {
			links, missedKinds[kindPrefix(t.nodes[missed].ID)] = append(links, missed), true
		}
	}
	for _, scan := range scans {
		// Looking over everything, or over a kind after missing one of it, is a search for what was meant.
		if scan.key != "" && (scan.space != inObjects || !missedKinds[kindPrefix(scan.key)]) {
			links = append(links, t.junction(scan))
		}
	}
	t.nodes[node].Links = slices.DeleteFunc(distinct(links), func(link int) bool { return link == node })
}

// deliberate leaves out the inputs that a scan came by, since iterating reads each
// member in turn. An object that the subject names was wanted for itself.
func (t *tracer) deliberate(e *evaluation) []address {
	inputs := e.inputs()
	scans := slices.DeleteFunc(slices.Clone(inputs), func(read address) bool { return !read.isScan() })
	if len(scans) == 0 {
		return inputs
	}
	named := map[string]bool{}
	if subject := t.world.objectOf(e); subject != nil {
		ast.WalkTerms(subject.value, func(term *ast.Term) bool {
			named[text(term)] = true
			return false
		})
	}
	return slices.DeleteFunc(slices.Clone(inputs), func(read address) bool {
		return (read.isScan() || !named[path.Base(read.key)]) && slices.ContainsFunc(scans, read.isWithin)
	})
}

func (a address) isWithin(scan address) bool {
	return a != scan && a.space == scan.space && strings.HasPrefix(a.key, scan.key)
}

func (a address) isScan() bool {
	if a.space == inFacts {
		_, key := splitFactAddress(a.key)
		return key == ""
	}
	return a.key == "" || strings.HasSuffix(a.key, "/")
}

// kindPrefix returns the GROUP/Kind that an id, or a prefix of one, begins with.
func kindPrefix(id string) string {
	group, rest, _ := strings.Cut(id, "/")
	kind, _, _ := strings.Cut(rest, "/")
	return group + "/" + kind
}

// target returns the node that a lookup found.
func (t *tracer) target(read address, round int) (int, bool) {
	if read.space != inFacts {
		node, found := t.byID[read.key]
		return node, found && t.nodes[node].Role != Missing
	}
	if index, key := splitFactAddress(read.key); t.world.factsAt(index, key, round) == nil {
		return 0, false
	}
	return t.junction(read), true
}

// junction returns the one node that stands for everything at an address.
func (t *tracer) junction(at address) int {
	if node, known := t.byAddress[at]; known {
		return node
	}
	var members []int
	switch {
	case at.space != inFacts:
		withPrefix(t.world.objects, at.key, func(id string, _ *object) { members = append(members, t.byID[id]) })
	case at.isScan():
		withPrefix(t.world.facts, at.key, func(address string, _ *factList) { members = append(members, t.publishers[address]...) })
	default:
		members = t.publishers[at.key]
	}
	node := Node{Role: Junction, Links: distinct(members)}
	if len(node.Links) > few && (at.isScan() || t.readers[at] > few) {
		node.Role = Survey
	}
	if len(node.Links) == 1 {
		t.byAddress[at] = node.Links[0]
	} else {
		t.byAddress[at] = t.add(node)
	}
	return t.byAddress[at]
}

// missedBy returns the nodes of the absent objects that an evaluation's findings are about.
func (t *tracer) missedBy(e *evaluation) []int {
	var nodes []int
	for _, f := range e.findings {
		for _, other := range f.Related.Items() {
			if !other.Missing {
				continue
			}
			node, known := t.byID[other.id()]
			if !known {
				node = t.add(Node{Role: Missing, ID: other.id(), Ref: Ref{Kind: other.Kind, Namespace: other.Namespace, Name: other.Name}})
			}
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func distinct(nodes []int) []int {
	slices.Sort(nodes)
	return slices.Compact(nodes)
}
