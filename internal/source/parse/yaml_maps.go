package parse

import (
	"slices"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
	"go.yaml.in/yaml/v3"
)

func (r *yamlReader) mapping(n *yaml.Node, place uint32) (value, error) {
	m := r.beginMap(place, r.position(n))
	hasMerge := false
	for i := 0; i < len(n.Content); i += 2 {
		keyNode, valueNode := n.Content[i], n.Content[i+1]
		k, err := r.mapKey(keyNode)
		if err != nil {
			return value{}, err
		}
		valuePlace := uint32(len(r.file.places))
		r.enter(k, r.position(keyNode))
		v, err := r.node(valueNode, keyNode)
		if err != nil {
			return v, err
		}
		if keyNode.Tag != "!!merge" {
			r.set(&m, v, r.position(keyNode))
			continue
		}
		if hasMerge {
			r.repeats = append(r.repeats, repeat{path: r.currentPath(), at: r.position(keyNode)})
		}
		r.leave()
		hasMerge, r.indirect = true, true
		r.file.mergeLists[valuePlace] = valueNode.Kind == yaml.SequenceNode
		if err := r.merge(&m, v.term.Value, r.position(keyNode)); err != nil {
			return value{}, err
		}
	}
	return r.endMap(&m), nil
}

// mapKey reads a key as a value and writes that as text, as kubectl does: on is "true", and 0x10 is "16".
func (r *yamlReader) mapKey(n *yaml.Node) (*key, error) {
	// Most keys need no copy: only a short one can be a boolean of YAML 1.1.
	if n.Kind == yaml.ScalarNode && n.Tag == "!!str" && len(n.Value) > len("yes") {
		return r.key(n.Value), nil
	}
	written := *keyText(n)
	if written.Kind != yaml.ScalarNode {
		return nil, r.errorf(r.position(n), "a map or a list is used as a key")
	}
	if asYAML11(&written); written.Tag == "!!str" || written.Tag == "!!timestamp" {
		return r.key(written.Value), nil
	}
	v, err := r.scalar(&written)
	if err != nil {
		return nil, err
	}
	switch read := v.term.Value.(type) {
	case ast.Null:
		return nil, r.errorf(r.position(n), "YAML reads this key as null; put it in quotes")
	case ast.String:
		return r.key(string(read)), nil
	case ast.Number:
		if f, ok := read.Float64(); ok && written.Tag == "!!float" {
			return r.key(strconv.FormatFloat(f, 'g', -1, 32)), nil
		}
	}
	return r.key(v.term.String()), nil
}

func keyText(key *yaml.Node) *yaml.Node {
	if key.Kind == yaml.AliasNode {
		return key.Alias
	}
	return key
}

// dropRepeatedKeys keeps the last of each key in every map, since the library refuses to decode a map with two.
func dropRepeatedKeys(n *yaml.Node) {
	for _, child := range n.Content {
		dropRepeatedKeys(child)
	}
	if n.Kind != yaml.MappingNode {
		return
	}
	seen := map[string]bool{}
	for i := len(n.Content) - 2; i >= 0; i -= 2 {
		name := keyText(n.Content[i]).Value
		if seen[name] {
			n.Content[i], n.Content[i+1] = nil, nil
		}
		seen[name] = true
	}
	n.Content = slices.DeleteFunc(n.Content, func(n *yaml.Node) bool { return n == nil })
}

// merge lays a map over the keys so far, or each of a list with the first on top.
// The YAML standard would keep the keys above the <<; kubectl does not.
func (r *yamlReader) merge(m *fields, from ast.Value, at position) error {
	switch from := from.(type) {
	case *ast.Array:
		for i := from.Len() - 1; i >= 0; i-- {
			if err := r.merge(m, from.Elem(i).Value, at); err != nil {
				return err
			}
		}
		return nil
	case ast.Object:
		from.Foreach(func(name, term *ast.Term) {
			r.store(m, member{key: r.key(string(name.Value.(ast.String))), value: r.add(term.Value), merged: true})
		})
		return nil
	}
	return r.errorf(at, "<< needs a map or a list of maps")
}
