package evaluate

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/kustomize"
	"github.com/statute/statute/internal/source/parse"
)

// rivalry lists, for each rendered unit, those that give one of its objects other content.
type rivalry map[*kustomize.Unit][]*kustomize.Unit

func (r rivalry) clash(unit *kustomize.Unit, others []*kustomize.Unit) bool {
	return slices.ContainsFunc(r[unit], func(rival *kustomize.Unit) bool { return slices.Contains(others, rival) })
}

type objectID struct{ group, kind, namespace, name string }

// version is one unit's copy of an object.
type version struct {
	unit     *kustomize.Unit
	document engine.Document
}

func findRivals(ctx context.Context, eng *engine.Engine, units []*kustomize.Unit, settings engine.Settings) (rivalry, error) {
	units = slices.DeleteFunc(slices.Clone(units), func(unit *kustomize.Unit) bool { return !unit.Rendered })
	if len(units) < 2 {
		return nil, nil
	}
	clusterScoped, err := clusterScopedKinds(ctx, eng, units)
	if err != nil {
		return nil, err
	}
	rivals, known := rivalry{}, map[[2]*kustomize.Unit]bool{}
	versions := map[objectID][]version{}
	for _, unit := range units {
		for _, document := range unit.Documents {
			id := kindOf(document.Value)
			if !clusterScoped[id] {
				id.namespace = cmp.Or(parse.Text(document.Value, "metadata", "namespace"), settings.Namespace, "default")
			}
			if id.name = parse.Text(document.Value, "metadata", "name"); id.name == "" || id.kind == "" {
				continue
			}
			for _, earlier := range versions[id] {
				pair := [2]*kustomize.Unit{earlier.unit, unit}
				if earlier.unit != unit && !known[pair] && collide(id, earlier.document, document) {
					known[pair] = true
					rivals[unit], rivals[earlier.unit] = append(rivals[unit], earlier.unit), append(rivals[earlier.unit], unit)
				}
			}
			versions[id] = append(versions[id], version{unit, document})
		}
	}
	return rivals, nil
}

// collide says whether two copies of an object show that their units are alternatives.
// Unrelated applications each declare the Namespace that they share, so that shows nothing.
func collide(id objectID, a, b engine.Document) bool {
	if id.kind == "Namespace" && a.Locator.Locate(nil) != b.Locator.Locate(nil) {
		return false
	}
	return comparableContent(a.Value).Compare(comparableContent(b.Value)) != 0
}

// comparableContent leaves out the namespace, which kustomize gives even to a cluster-scoped custom resource.
func comparableContent(document ast.Value) ast.Value {
	without := func(value ast.Value, key string) *ast.Term {
		return ast.NewTerm(value.(ast.Object).Diff(ast.NewObject(ast.Item(ast.InternedTerm(key), ast.InternedNullTerm))))
	}
	return ast.NewArray(without(document, "metadata"), without(parse.Field(document, "metadata"), "namespace"))
}

func kindOf(document ast.Value) objectID {
	apiVersion := parse.Text(document, "apiVersion")
	return objectID{group: apiVersion[:max(0, strings.LastIndex(apiVersion, "/"))], kind: parse.Text(document, "kind")}
}

// clusterScopedKinds asks the engine, by seeing which of a sample of each kind it gives no namespace.
func clusterScopedKinds(ctx context.Context, eng *engine.Engine, units []*kustomize.Unit) (map[objectID]bool, error) {
	scoped := map[objectID]bool{}
	samples := engine.Input{Settings: engine.Settings{Packs: []string{"input"}}}
	for _, unit := range units {
		for _, document := range unit.Documents {
			id := kindOf(document.Value)
			if _, sampled := scoped[id]; !sampled {
				scoped[id] = false
				sample := map[string]any{"apiVersion": id.group + "/v1", "kind": id.kind, "metadata": map[string]any{"name": "sample"}}
				samples.Documents = append(samples.Documents, engine.Document{Value: ast.MustInterfaceToValue(sample)})
			}
		}
	}
	world, err := eng.Evaluate(ctx, samples)
	if err != nil {
		return nil, err
	}
	for _, resource := range world.Report().Resources {
		scoped[objectID{group: strings.TrimSuffix(resource.APIVersion, "/v1"), kind: resource.Kind}] = resource.Namespace == ""
	}
	return scoped, nil
}
