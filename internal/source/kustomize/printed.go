package kustomize

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/statute/statute/internal/source/parse"
)

// valuesOf returns what kustomize would print for an object that it built.
func (c *Cache) valuesOf(ctx context.Context, built *yaml.RNode) (values []ast.Value, err error) {
	digest := sha256.Sum256(appendNode(nil, built.YNode()))
	if known, ok := c.objects.Load(digest); ok {
		return known.([]ast.Value), nil
	}
	text, err := jsonOf(built)
	if err != nil {
		return nil, err
	}
	parsed, err := parse.Parse(ctx, "object.json", text)
	if err != nil {
		return nil, err
	}
	for _, document := range parsed.Documents {
		values = append(values, document.Value)
	}
	c.objects.Store(digest, values)
	return values, nil
}

// appendNode writes all of a node that its value depends on.
func appendNode(to []byte, node *yaml.Node) []byte {
	for _, n := range []int{int(node.Kind), int(node.Style), len(node.Anchor), len(node.Tag), len(node.Value), len(node.Content)} {
		to = binary.AppendVarint(to, int64(n))
	}
	to = append(append(append(to, node.Anchor...), node.Tag...), node.Value...)
	for _, child := range node.Content {
		to = appendNode(to, child)
	}
	return to
}

// jsonOf is MarshalJSON, which writes YAML and reads it again. Most objects can be spared that.
func jsonOf(built *yaml.RNode) ([]byte, error) {
	var fields map[string]any
	if mayChangeInWriting(built.YNode()) || built.YNode().Decode(&fields) != nil {
		return built.MarshalJSON()
	}
	return json.Marshal(fields)
}

// mayChangeInWriting is true of an empty value, of several lines, and of a quoted one that is tagged as no string.
func mayChangeInWriting(node *yaml.Node) bool {
	switch {
	case node.Kind == yaml.MappingNode, node.Kind == yaml.SequenceNode:
		return slices.ContainsFunc(node.Content, mayChangeInWriting)
	case node.Kind != yaml.ScalarNode, strings.Contains(node.Value, "\n"):
		return true
	case node.Style == 0:
		return node.Value == ""
	}
	return node.Tag != yaml.NodeTagString
}
