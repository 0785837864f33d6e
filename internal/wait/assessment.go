package wait

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// State is higher for what is further from ready.
type State int

// The states.
const (
	Ready State = iota
	Waiting
	// Failed will not heal by itself.
	Failed
)

// Node is an object, and those below it that hold it up.
type Node struct {
	ID    string
	Ref   engine.Ref
	State State
	Why   string
	// Assumed says that it is Ready only since nothing is known against it.
	Assumed bool
	// Event is its latest warning, or "".
	Event string
	Below []Node

	uid string
}

// question and progress are the input and the answer of a pack's `progress`; see docs/contributing/packs.md.
type question struct {
	ID        string `json:"id"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	HasStatus bool   `json:"has_status"`
}

type progress struct {
	Waiting string   `json:"waiting"`
	Failing string   `json:"failing"`
	Assumed bool     `json:"assumed"`
	WaitsOn []string `json:"waits_on"`
	MayHeal []string `json:"may_heal"`
	Parts   []string `json:"parts"`
	Causes  []string `json:"causes"`
}

// assessment is how some targets stand in one world.
type assessment struct {
	world   *engine.World
	catalog *cluster.Catalog
	packs   []string
	targets []Target

	resources  map[string]*engine.Resource
	violations map[engine.Ref][]engine.Violation
	// visited holds the node of each object that was reached, or nil while it is being worked out.
	visited map[string]*Node

	nodes  []Node
	report *engine.Report
}

func newAssessment(world *engine.World, catalog *cluster.Catalog, packs []string, targets []Target) *assessment {
	a := &assessment{
		world: world, catalog: catalog, packs: packs, targets: targets, report: world.Report(),
		resources: map[string]*engine.Resource{}, violations: map[engine.Ref][]engine.Violation{}, visited: map[string]*Node{},
	}
	for i, r := range a.report.Resources {
		a.resources[r.ID] = &a.report.Resources[i]
	}
	for _, v := range a.report.Violations {
		if v.Resource != nil {
			a.violations[*v.Resource] = append(a.violations[*v.Resource], v)
		}
	}
	return a
}

func (a *assessment) run(ctx context.Context) error {
	places := map[string]engine.Source{}
	for _, target := range a.targets {
		target = target.in(a.catalog)
		node, err := a.visit(ctx, target.String())
		if err != nil {
			return err
		}
		a.nodes, places[target.String()] = append(a.nodes, *cmp.Or(node, a.absent(target.ID))), target.Source
	}
	a.narrowReport(places)
	return nil
}

func (a *assessment) absent(id source.ID) *Node {
	_, kind, _ := strings.Cut(id.Kind, "/")
	node := &Node{ID: id.String(), Ref: engine.Ref{Kind: kind, Namespace: id.Namespace, Name: id.Name}, State: Waiting, Why: "it does not exist yet"}
	if !a.catalog.Serves(id.Kind) {
		node.Why = "the cluster does not serve " + kindName(id.Kind) + " yet"
	}
	return node
}

// visit returns nil for an object that is not there, and for one that leads back to itself.
func (a *assessment) visit(ctx context.Context, id string) (*Node, error) {
	resource := a.resources[id]
	if node, seen := a.visited[id]; seen || resource == nil {
		return node, nil
	}
	a.visited[id] = nil
	group, _, _ := strings.Cut(id, "/")
	kind := group + "/" + resource.Kind
	answer, err := a.ask(ctx, question{id, kind, resource.Namespace, resource.Name, a.catalog.HasStatus(kind)})
	if err != nil {
		return nil, err
	}
	node := &Node{ID: id, Ref: resource.Ref, Assumed: answer.Assumed}
	node.uid = parse.Text(a.world.Object(kind, resource.Namespace, resource.Name), "metadata", "uid")
	node.State, node.Why = answer.weigh(resource, a.violations[resource.Ref])

	for _, other := range slices.Concat(answer.Parts, answer.Causes) {
		isPart := slices.Contains(answer.Parts, other)
		if !isPart && node.State == Ready {
			break
		}
		below, err := a.visit(ctx, other)
		if err != nil {
			return nil, err
		}
		if below != nil && below.State != Ready {
			node.add(*below, isPart)
		}
	}
	slices.SortStableFunc(node.Below, func(a, b Node) int { return int(b.State - a.State) })
	a.visited[id] = node
	return node, nil
}

func (n *Node) add(below Node, isPart bool) {
	if n.Below = append(n.Below, below); n.State == Ready {
		n.Why = below.Ref.String() + " is not ready"
	}
	if isPart {
		n.State = max(n.State, below.State)
	}
}

// ask joins the answers of all packs.
func (a *assessment) ask(ctx context.Context, about question) (all progress, _ error) {
	for _, pack := range a.packs {
		encoded, err := a.world.Ask(ctx, pack, "progress", about)
		if err != nil {
			return all, err
		}
		if encoded == nil {
			continue
		}
		var one progress
		if err := json.Unmarshal(encoded, &one); err != nil {
			return all, fmt.Errorf("the progress of pack %s: %w", pack, err)
		}
		all = progress{
			Waiting: cmp.Or(all.Waiting, one.Waiting), Failing: cmp.Or(all.Failing, one.Failing), Assumed: all.Assumed || one.Assumed,
			WaitsOn: append(all.WaitsOn, one.WaitsOn...), MayHeal: append(all.MayHeal, one.MayHeal...),
			Parts: append(all.Parts, one.Parts...), Causes: append(all.Causes, one.Causes...),
		}
	}
	return all, nil
}

// weigh takes violations that are sorted worst first.
func (p progress) weigh(resource *engine.Resource, violations []engine.Violation) (State, string) {
	var waiting string
	for _, v := range violations {
		switch {
		case v.Severity == engine.Error && !slices.Contains(p.MayHeal, v.Rule):
			return Failed, v.Message
		case v.Severity == engine.Error || slices.Contains(p.WaitsOn, v.Rule):
			waiting = cmp.Or(waiting, v.Message)
		}
	}
	switch {
	case p.Failing != "":
		return Failed, p.Failing
	case cmp.Or(waiting, p.Waiting) != "":
		return Waiting, cmp.Or(waiting, p.Waiting)
	case resource.Readiness == nil:
		return Waiting, "its readiness could not be worked out"
	case p.Assumed:
		return Ready, "it exists, and has no status to check"
	}
	return Ready, resource.Readiness.Message
}

// narrowReport keeps what was visited, and points to the files that declare it.
func (a *assessment) narrowReport(places map[string]engine.Source) {
	resources, violations := []engine.Resource{}, []engine.Violation{}
	for _, r := range a.report.Resources {
		if a.visited[r.ID] == nil {
			continue
		}
		r.Source = places[r.ID]
		resources = append(resources, r)
		for _, v := range a.violations[r.Ref] {
			v.Source = r.Source
			violations = append(violations, v)
		}
	}
	slices.SortStableFunc(violations, func(a, b engine.Violation) int { return b.Severity.Rank() - a.Severity.Rank() })
	a.report.Resources, a.report.Violations, a.report.Summary = resources, violations, engine.Summary{}
	a.report.Recount()
}
