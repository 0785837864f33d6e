package engine

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/facts"
	"github.com/statute/statute/engine/internal/reads"
	"github.com/statute/statute/engine/internal/terms"
)

// few is how many things can be looked over together before they are a survey.
const few = 8

// Dependencies works out from the recorded reads what each verdict depends on.
// It takes time linear in the world's size, and keeps nothing.
func (w *World) Dependencies() *Graph {
	t := &tracer{
		world:      w,
		byID:       map[string]int{},
		byAddress:  map[reads.Address]int{},
		publishers: map[string][]int{},
		readers:    map[reads.Address]int{},
	}
	t.addResources()
	t.addParts()
	for node, evaluations := range t.evaluations {
		for _, e := range evaluations {
			for _, f := range e.facts {
				t.publishers[f.Address] = append(t.publishers[f.Address], node)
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
	byAddress   map[reads.Address]int
	// publishers holds the nodes that published at a fact's address.
	publishers map[string][]int
	readers    map[reads.Address]int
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
// resource is a junction, so that its readers depend on whatever it read.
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
func (e *evaluation) inputs() []reads.Address {
	inputs := slices.Clip(e.reads)
	if e.stage.KeysOf != "" {
		return append(inputs, reads.Facts.At(facts.Address(e.stage.KeysOf, e.subject)))
	}
	if e.stage.NamedIn != "" {
		inputs = append(inputs, reads.Facts.At(facts.Address(e.stage.NamedIn, e.subject)))
	}
	return append(inputs, reads.Objects.At(e.subject))
}

func (t *tracer) link(node int) {
	var links []int
	var scans []reads.Address
	missedKinds := map[string]bool{}
	for _, e := range t.evaluations[node] {
		for _, read := range t.deliberate(e) {
			if read.IsScan() {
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
		if scan.Key != "" && (scan.Space != reads.Objects || !missedKinds[kindPrefix(scan.Key)]) {
			links = append(links, t.junction(scan))
		}
	}
	t.nodes[node].Links = slices.DeleteFunc(distinct(links), func(link int) bool { return link == node })
}

// deliberate leaves out the inputs that a scan came by, since iterating reads each
// member in turn. An object that the subject names was wanted for itself.
func (t *tracer) deliberate(e *evaluation) []reads.Address {
	inputs := e.inputs()
	scans := slices.DeleteFunc(slices.Clone(inputs), func(read reads.Address) bool { return !read.IsScan() })
	if len(scans) == 0 {
		return inputs
	}
	named := map[string]bool{}
	if subject := t.world.objectOf(e); subject != nil {
		ast.WalkTerms(subject.value, func(term *ast.Term) bool {
			named[terms.Text(term)] = true
			return false
		})
	}
	return slices.DeleteFunc(slices.Clone(inputs), func(read reads.Address) bool {
		return (read.IsScan() || !named[path.Base(read.Key)]) && slices.ContainsFunc(scans, read.IsWithin)
	})
}

// kindPrefix returns the GROUP/Kind that an id, or a prefix of one, begins with.
func kindPrefix(id string) string {
	group, rest, _ := strings.Cut(id, "/")
	kind, _, _ := strings.Cut(rest, "/")
	return group + "/" + kind
}

// target returns the node that a lookup found.
func (t *tracer) target(read reads.Address, round int) (int, bool) {
	if read.Space != reads.Facts {
		node, found := t.byID[read.Key]
		return node, found && t.nodes[node].Role != Missing
	}
	if index, key := facts.Split(read.Key); t.world.factsAt(index, key, round) == nil {
		return 0, false
	}
	return t.junction(read), true
}

// junction returns the one node that stands for everything at an address.
func (t *tracer) junction(at reads.Address) int {
	if node, known := t.byAddress[at]; known {
		return node
	}
	var members []int
	switch {
	case at.Space != reads.Facts:
		withPrefix(t.world.objects, at.Key, func(id string, _ *object) { members = append(members, t.byID[id]) })
	case at.IsScan():
		withPrefix(t.world.facts, at.Key, func(address string, _ *facts.List) { members = append(members, t.publishers[address]...) })
	default:
		members = t.publishers[at.Key]
	}
	node := Node{Role: Junction, Links: distinct(members)}
	if len(node.Links) > few && (at.IsScan() || t.readers[at] > few) {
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
