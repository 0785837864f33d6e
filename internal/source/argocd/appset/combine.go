package appset

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"dario.cat/mergo"
)

type matrixGenerator struct {
	Generators []map[string]any `json:"generators"`
}

func (g *matrixGenerator) generate(e *expander, depth int) ([]params, error) {
	if len(g.Generators) != 2 {
		return nil, at(fmt.Errorf("a matrix takes two generators, and this has %d", len(g.Generators)), "generators")
	}
	firsts, err := e.generate(g.Generators[0], depth+1)
	if err != nil {
		return nil, at(err, "generators", 0)
	}
	var product []params
	for _, first := range firsts {
		seconds, err := e.generateWith(g.Generators[1], first, depth+1)
		if err != nil {
			return nil, at(err, "generators", 1)
		}
		if len(product)+len(seconds) > MaxApplications {
			return nil, errTooMany
		}
		for _, second := range seconds {
			both, err := e.combined(first, second)
			if err != nil {
				return nil, err
			}
			product = append(product, both)
		}
	}
	return product, nil
}

// generateWith runs a matrix's second generator, whose settings may use the parameters of the first.
func (e *expander) generateWith(entry map[string]any, set params, depth int) ([]params, error) {
	interpolated := map[string]any{}
	for _, kind := range slices.Sorted(maps.Keys(entry)) {
		settings, _ := entry[kind].(map[string]any)
		values, hasValues := settings["values"].(map[string]any)
		if hasValues {
			settings = maps.Clone(settings)
			delete(settings, "values")
		}
		rendered, err := e.tree(settings, set)
		if err != nil {
			return nil, at(err, kind)
		}
		if rendered, ok := rendered.(map[string]any); ok && settings != nil {
			if hasValues {
				rendered["values"] = e.resolvable(values, set)
			}
			interpolated[kind] = rendered
		}
	}
	return e.generate(interpolated, depth)
}

// resolvable renders the values that need only these parameters. The others wait for the generator's own.
func (e *expander) resolvable(values map[string]any, set params) map[string]any {
	resolved := maps.Clone(values)
	for key, value := range values {
		if text, ok := value.(string); ok {
			if rendered, err := e.render(text, set, "missingkey=error"); err == nil {
				resolved[key] = rendered
			}
		}
	}
	return resolved
}

// combined joins one cell of a matrix. With Go templates the first generator wins; without, they must agree.
func (e *expander) combined(first, second params) (params, error) {
	if e.goTemplate {
		return overridden(second, first)
	}
	both := params{}
	for key, value := range first {
		both[key] = fmt.Sprint(value)
	}
	for _, key := range slices.Sorted(maps.Keys(second)) {
		text := fmt.Sprint(second[key])
		if earlier, has := both[key]; has && earlier != text {
			return nil, fmt.Errorf("both generators give the parameter %s, with different values", key)
		}
		both[key] = text
	}
	return both, nil
}

// overridden merges deeply, with the library that Argo CD uses. That changes maps in place, so it gets copies.
func overridden(base, override params) (params, error) {
	merged := cloned(base)
	err := mergo.Merge(&merged, cloned(override), mergo.WithOverride)
	return merged, err
}

func cloned(set params) params {
	clone := make(params, len(set))
	for key, value := range set {
		switch value := value.(type) {
		case map[string]any:
			clone[key] = cloned(value)
		case map[string]string:
			clone[key] = maps.Clone(value)
		default:
			clone[key] = value
		}
	}
	return clone
}

type mergeGenerator struct {
	Generators []map[string]any `json:"generators"`
	MergeKeys  []string         `json:"mergeKeys"`
}

func (g *mergeGenerator) generate(e *expander, depth int) ([]params, error) {
	if len(g.Generators) < 2 {
		return nil, at(errors.New("a merge takes two generators or more"), "generators")
	}
	if len(g.MergeKeys) == 0 {
		return nil, at(errors.New("a merge needs mergeKeys"), "mergeKeys")
	}
	var merged map[string]params
	for i, entry := range g.Generators {
		sets, err := e.generate(entry, depth+1)
		if err != nil {
			return nil, at(err, "generators", i)
		}
		keyed, err := g.byKey(sets)
		if err != nil {
			return nil, at(err, "generators", i)
		}
		if i == 0 {
			merged = keyed
			continue
		}
		for key, override := range keyed {
			if base, has := merged[key]; has {
				if merged[key], err = overridden(base, override); err != nil {
					return nil, at(err, "generators", i)
				}
			}
		}
	}
	var sets []params
	for _, key := range slices.Sorted(maps.Keys(merged)) {
		sets = append(sets, merged[key])
	}
	return sets, nil
}

func (g *mergeGenerator) byKey(sets []params) (map[string]params, error) {
	keyed := map[string]params{}
	for _, set := range sets {
		values := params{}
		for _, name := range g.MergeKeys {
			values[name] = set[name]
		}
		key, err := json.Marshal(values)
		if err != nil {
			return nil, err
		}
		if _, taken := keyed[string(key)]; taken {
			return nil, fmt.Errorf("two sets of parameters have the merge key %s", key)
		}
		keyed[string(key)] = set
	}
	return keyed, nil
}
