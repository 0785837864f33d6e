package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/statute/statute/engine"
)

var grazingPack = []string{
	`package statute.p
	stages := [
		{"name": "sheep", "round": 1, "kinds": ["*/Sheep"]},
		{"name": "tally", "round": 1, "kinds": ["p:tally"]},
		{"name": "pen", "round": 2, "kinds": ["*/Pen"]},
		{"name": "sum", "round": 2, "keys_of": "p.tallies"},
		{"name": "rank", "round": 2, "kinds": ["*/Sheep"]},
		{"name": "flock", "round": 3, "keys_of": "p.sums"},
	]
	recognised contains {"kind": "p:tally", "path": []} if input.flock`,
	`package statute.p.stage.sheep
	status := {"dog": [1 | data.objects["farm.example/Dog"]["default"].rex]}
	facts := [{"index": "p.pen", "key": input.pen, "value": 1}, {"index": "p.weights", "key": "all", "value": 1}]`,
	`package statute.p.rules.stray
	report.sheep contains {"rule": "p/stray", "severity": "error", "message": message, "related": [missing]} if {
		missing := {"group": "farm.example", "kind": "Pen", "namespace": "default", "name": input.pen, "missing": true}
		not data.objects["farm.example/Pen"]["default"][input.pen]
		others := [name | some name, _ in data.objects["farm.example/Pen"]["default"]]
		kinds := [kind | data.objects[kind]["default"]]
		message := sprintf("Pen %s does not exist, but %v and %v do", [input.pen, others, kinds])
	}`,
	`package statute.p.stage.pen
	status := {"sheep": count(data.facts["p.pen"][input.metadata.name])}`,
	`package statute.p.stage.rank
	status := {"of": count(data.facts["p.weights"][input.among])}`,
	`package statute.p.stage.tally
	facts := [{"index": "p.tallies", "key": input.flock, "value": data.subject.id}]`,
	`package statute.p.stage.sum
	facts := [{"index": "p.sums", "key": input.key, "value": [input.values[0], count(data.objects["farm.example/Pen"])]}]`,
	`package statute.p.stage.flock
	resource := {"kind": "Flock", "name": input.key, "origin": input.values[0][0]}`,
}

func restsOn(t *testing.T, graph *engine.Graph, name string) []string {
	t.Helper()
	at := slices.IndexFunc(graph.Nodes, func(n engine.Node) bool { return n.Ref.Name == name })
	if at < 0 {
		t.Fatalf("the graph has no %s", name)
	}
	var described []string
	for _, link := range graph.RestsOn(at) {
		n := graph.Nodes[link]
		described = append(described, strings.Join(strings.Fields(fmt.Sprint(n.Role, " ", n.Ref, " ", n.Source.File)), " "))
	}
	return described
}

func TestDependencies(t *testing.T) {
	barn := pen("barn")
	barn.Inventory = true
	graph := worldOf(t, grazingPack,
		sheep("molly", "yard"), sheep("dolly", "yard"), sheep("polly", "barn"), sheep("stray", "moor"), pen("yard"), barn,
		document("spring", `{"flock": "north"}`), document("autumn", `{"flock": "north"}`),
	).Dependencies()
	for name, want := range map[string][]string{
		// Not the dog, whose absence is no fault.
		"molly": {"judged Pen default/yard yard"},
		"polly": {"inventory Pen default/barn barn"},
		// Not the rest of the world, which was only searched for a near miss.
		"stray": {"missing Pen default/moor"},
		"yard":  {"judged Sheep default/dolly dolly", "judged Sheep default/molly molly"},
		// Through a stage that stands for no resource; the spring tally is the flock itself.
		"north": {"inventory Pen default/barn barn", "judged Pen default/yard yard", "part p:tally autumn"},
	} {
		if got := restsOn(t, graph, name); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestDependenciesStayLinearWhenAllReadAll(t *testing.T) {
	const flock = 200
	documents := []engine.Document{pen("yard")}
	for i := range flock {
		documents = append(documents, farmObject("Sheep", fmt.Sprint("s", i), `"pen": "yard", "among": "all"`))
	}
	graph := worldOf(t, grazingPack, documents...).Dependencies()
	links := 0
	for _, node := range graph.Nodes {
		links += len(node.Links)
	}
	if links > 5*flock {
		t.Errorf("%d links for %d sheep", links, flock)
	}
	if got, want := restsOn(t, graph, "s7"), []string{"survey", "judged Pen default/yard yard"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := restsOn(t, graph, "yard"); len(got) != flock {
		t.Errorf("the pen rests on %d of its %d sheep", len(got), flock)
	}
}
