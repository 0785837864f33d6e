package wait

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/internal/source/plan"
)

// Target is an object to wait for.
type Target struct {
	source.ID
	// Source is where a file declares it, if one does.
	Source engine.Source
}

// ParseTarget reads KIND/[NAMESPACE/]NAME. The namespace is for a name that gives none.
func ParseTarget(text, namespace string, catalog *cluster.Catalog) (Target, error) {
	steps := strings.Split(text, "/")
	if len(steps) < 2 || len(steps) > 3 || slices.Contains(steps, "") {
		return Target{}, errors.New("it is not of the form KIND/[NAMESPACE/]NAME")
	}
	kind, err := catalog.Resolve(steps[0])
	switch {
	case err != nil:
		return Target{}, err
	case len(steps) == 3 && !catalog.Namespaced(kind):
		return Target{}, fmt.Errorf("a %s has no namespace", steps[0])
	case len(steps) == 3:
		namespace = steps[1]
	}
	return Target{ID: source.ID{Kind: kind, Namespace: namespace, Name: steps[len(steps)-1]}}.in(catalog), nil
}

// in drops the namespace if the cluster says that the kind has none.
func (t Target) in(catalog *cluster.Catalog) Target {
	if catalog.Serves(t.Kind) && !catalog.Namespaced(t.Kind) {
		t.Namespace = ""
	}
	return t
}

// hooks are the annotations of objects that their tool deletes again, perhaps before anyone has seen them.
var hooks = []string{"helm.sh/hook", "argocd.argoproj.io/hook"}

// Planned returns the objects that some files deploy, of those that have the labels.
func Planned(planned *plan.Plan, selector labels.Selector, catalog *cluster.Catalog) ([]Target, error) {
	if len(planned.Environments) > 1 {
		return nil, errors.New("the files deploy to several clusters: choose one with --environment; statute render lists them")
	}
	environment := planned.Environments[0]
	if len(environment.Failures) > 0 {
		failure := environment.Failures[0]
		return nil, fmt.Errorf("%s:%d: %s", failure.At.File, failure.At.Line, failure.Message)
	}
	var targets []Target
	for _, d := range environment.Documents {
		isHook := slices.ContainsFunc(hooks, func(key string) bool { return parse.Text(d.Value, "metadata", "annotations", key) != "" })
		if d.ID.Name == "" || d.Inventory || d.Ignored || isHook || !selector.Matches(labelsOf{d.Value}) {
			continue
		}
		target := Target{ID: d.ID}
		if d.Locator != nil {
			at := d.Locator.Locate(nil)
			target.Source = engine.Source{File: at.File, Line: at.Line}
		}
		targets = append(targets, target.in(catalog))
	}
	if len(targets) == 0 {
		return nil, errors.New("the files hold no object to wait for")
	}
	return targets, nil
}

func distinct(targets []Target) []Target {
	slices.SortStableFunc(targets, func(a, b Target) int { return cmp.Compare(a.String(), b.String()) })
	return slices.CompactFunc(targets, func(a, b Target) bool { return a.ID == b.ID })
}
