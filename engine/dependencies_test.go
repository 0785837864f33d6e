package engine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/statute/statute/engine"
)

var trafficPack = []string{
	`package statute.p
	stages := [
		{"name": "route", "kinds": ["*/Route"]},
		{"name": "sample", "kinds": ["p:sample"]},
		{"name": "service", "needs": ["route"], "kinds": ["*/Service"]},
		{"name": "sum", "needs": ["sample"], "keys_of": "p.samples"},
		{"name": "rank", "needs": ["route"], "kinds": ["*/Route"]},
		{"name": "site", "needs": ["sum"], "keys_of": "p.sums"},
	]
	recognised contains {"kind": "p:sample", "path": []} if input.site`,
	`package statute.p.stage.route
	status := {"secret": [1 | data.objects["net.example/Secret"]["default"].tls]}
	facts := [{"index": "p.service", "key": input.service, "value": 1}, {"index": "p.weights", "key": "all", "value": 1}]`,
	`package statute.p.rules.stray
	report.route contains {"rule": "p/stray", "severity": "error", "message": message, "related": [missing]} if {
		missing := {"group": "net.example", "kind": "Service", "namespace": "default", "name": input.service, "missing": true}
		not data.objects["net.example/Service"]["default"][input.service]
		others := [name | some name, _ in data.objects["net.example/Service"]["default"]]
		kinds := [kind | data.objects[kind]["default"]]
		message := sprintf("Service %s does not exist, but %v and %v do", [input.service, others, kinds])
	}`,
	`package statute.p.stage.service
	status := {"route": count(data.facts["p.service"][input.metadata.name])}`,
	`package statute.p.stage.rank
	status := {"of": count(data.facts["p.weights"][input.among])}`,
	`package statute.p.stage.sample
	facts := [{"index": "p.samples", "key": input.site, "value": data.subject.id}]`,
	`package statute.p.stage.sum
	facts := [{"index": "p.sums", "key": input.key, "value": [input.values[0], count(data.objects["net.example/Service"])]}]`,
	`package statute.p.stage.site
	resource := {"kind": "Site", "name": input.key, "origin": input.values[0][0]}`,
}

func dependenciesOf(t *testing.T, graph *engine.Graph, name string) []string {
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
	api := service("api")
	api.Inventory = true
	graph := worldOf(t, trafficPack,
		route("docs", "web"), route("cart", "web"), route("login", "api"), route("stray", "gone"), service("web"), api,
		document("monday", `{"site": "north"}`), document("friday", `{"site": "north"}`),
	).Dependencies()
	for name, want := range map[string][]string{
		// Not the secret, whose absence is no fault.
		"docs":  {"judged Service default/web web"},
		"login": {"inventory Service default/api api"},
		// Not the rest of the world, which was only searched for a near miss.
		"stray": {"missing Service default/gone"},
		"web":   {"judged Route default/cart cart", "judged Route default/docs docs"},
		// Through a stage that stands for no resource; the monday sample is the site itself.
		"north": {"inventory Service default/api api", "judged Service default/web web", "part p:sample friday"},
	} {
		if got := dependenciesOf(t, graph, name); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func TestDependenciesStayLinearWhenAllReadAll(t *testing.T) {
	const routes = 200
	documents := []engine.Document{service("web")}
	for i := range routes {
		documents = append(documents, netObject("Route", fmt.Sprint("s", i), `"service": "web", "among": "all"`))
	}
	graph := worldOf(t, trafficPack, documents...).Dependencies()
	links := 0
	for _, node := range graph.Nodes {
		links += len(node.Links)
	}
	if links > 5*routes {
		t.Errorf("%d links for %d routes", links, routes)
	}
	if got, want := dependenciesOf(t, graph, "s7"), []string{"survey", "judged Service default/web web"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := dependenciesOf(t, graph, "web"); len(got) != routes {
		t.Errorf("the Service depends on %d of its %d routes", len(got), routes)
	}
}
