package appset

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"
)

// A matrix or merge generator may hold one more of either, which may hold neither.
const maxDepth = 2

// Selectors and merges drop parameters, so work is limited apart from the result.
const maxProduced = 20 * MaxApplications

// generator is one entry of a list of generators.
type generator struct {
	List     *listGenerator        `json:"list"`
	Clusters *clusterGenerator     `json:"clusters"`
	Git      *gitGenerator         `json:"git"`
	Matrix   *matrixGenerator      `json:"matrix"`
	Merge    *mergeGenerator       `json:"merge"`
	Selector *metav1.LabelSelector `json:"selector"`
}

// The generators that ask a service or a cluster.
var online = []string{"clusterDecisionResource", "plugin", "pullRequest", "scmProvider"}

// generate gives the parameters of one entry, less those that its selector refuses.
func (e *expander) generate(entry map[string]any, depth int) ([]params, error) {
	for _, kind := range online {
		if entry[kind] != nil {
			return nil, at(&UnsupportedError{"its " + kind + " generator needs a live service"}, kind)
		}
	}
	var g generator
	if err := decode(entry, &g); err != nil {
		return nil, err
	}
	if depth >= maxDepth && (g.Matrix != nil || g.Merge != nil) {
		return nil, errors.New("matrix and merge generators can be nested only one level deep")
	}
	var all []params
	found := false
	for _, kind := range []struct {
		name     string
		given    bool
		generate func(*expander, int) ([]params, error)
	}{
		{"list", g.List != nil, g.List.generate},
		{"clusters", g.Clusters != nil, g.Clusters.generate},
		{"git", g.Git != nil, g.Git.generate},
		{"matrix", g.Matrix != nil, g.Matrix.generate},
		{"merge", g.Merge != nil, g.Merge.generate},
	} {
		if !kind.given {
			continue
		}
		if found && depth > 0 {
			return nil, errors.New("an entry of a matrix or merge generator must hold one generator")
		}
		sets, err := kind.generate(e, depth)
		if err != nil {
			return nil, at(err, kind.name)
		}
		found, all = true, append(all, sets...)
	}
	if !found {
		return nil, fmt.Errorf("it holds no generator that Argo CD knows, only %q", slices.Sorted(maps.Keys(entry)))
	}
	if e.produced += len(all); e.produced > maxProduced {
		return nil, errTooMany
	}
	if g.Selector == nil {
		return all, nil
	}
	return selected(all, *g.Selector)
}

// selected filters parameters. Values may be any text, such as URLs, so Kubernetes' own matcher does not serve.
func selected(sets []params, selector metav1.LabelSelector) ([]params, error) {
	requirements := slices.Clone(selector.MatchExpressions)
	for key, value := range selector.MatchLabels {
		requirements = append(requirements, metav1.LabelSelectorRequirement{Key: key, Operator: metav1.LabelSelectorOpIn, Values: []string{value}})
	}
	var kept []params
	for _, set := range sets {
		flat, matches := flatten(set), true
		for i, r := range requirements {
			value, has := flat[r.Key]
			switch r.Operator {
			case metav1.LabelSelectorOpIn, metav1.LabelSelectorOpNotIn:
				matches = matches && (has && slices.Contains(r.Values, value)) == (r.Operator == metav1.LabelSelectorOpIn)
			case metav1.LabelSelectorOpExists, metav1.LabelSelectorOpDoesNotExist:
				matches = matches && has == (r.Operator == metav1.LabelSelectorOpExists)
			default:
				return nil, at(fmt.Errorf("%q is no operator", r.Operator), "selector", "matchExpressions", i, "operator")
			}
		}
		if matches {
			kept = append(kept, set)
		}
	}
	return kept, nil
}

// flatten writes nested parameters as text under keys such as cluster.ports.0.
func flatten(set params) labels.Set {
	flat := labels.Set{}
	var add func(key string, value any)
	add = func(key string, value any) {
		switch value := value.(type) {
		case map[string]any:
			for name, inner := range value {
				add(key+"."+name, inner)
			}
		case map[string]string:
			for name, inner := range value {
				flat[key+"."+name] = inner
			}
		case []any:
			for i, inner := range value {
				add(key+"."+strconv.Itoa(i), inner)
			}
		default:
			flat[key] = fmt.Sprint(value)
		}
	}
	for key, value := range set {
		add(key, value)
	}
	return flat
}

// flatParams is a set of parameters as the older dialect has them.
func flatParams(set params) params {
	flat := params{}
	for key, text := range flatten(set) {
		flat[key] = text
	}
	return flat
}

// addValues adds a generator's `values`, which may use its parameters but not each other.
func (e *expander) addValues(set params, values map[string]string) error {
	rendered := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		text, err := e.text(values[key], set)
		if err != nil {
			return at(err, "values", key)
		}
		rendered[key] = text
	}
	if !e.goTemplate {
		maps.Copy(set, flatParams(params{"values": rendered}))
	} else if len(rendered) > 0 {
		set["values"] = rendered
	}
	return nil
}

type listGenerator struct {
	Elements     []params `json:"elements"`
	ElementsYAML string   `json:"elementsYaml"`
}

func (g *listGenerator) generate(e *expander, _ int) ([]params, error) {
	var sets []params
	for i, element := range g.Elements {
		if !e.goTemplate {
			if key, found := notText(element); found {
				return nil, at(fmt.Errorf("%s is not a string, as it must be without goTemplate", key), "elements", i, key)
			}
			element = flatParams(element)
		}
		sets = append(sets, element)
	}
	var more []params
	if err := yaml.Unmarshal([]byte(g.ElementsYAML), &more); err != nil {
		return nil, at(fmt.Errorf("it is not a YAML list of maps: %w", err), "elementsYaml")
	}
	return append(sets, more...), nil
}

// notText finds a key that holds something other than a string or, under `values`, a map of strings.
func notText(element params) (string, bool) {
	for _, key := range slices.Sorted(maps.Keys(element)) {
		_, isText := element[key].(string)
		if values, isMap := element[key].(map[string]any); isMap && key == "values" {
			_, mistyped := notText(values)
			isText = !mistyped
		}
		if !isText {
			return key, true
		}
	}
	return "", false
}
