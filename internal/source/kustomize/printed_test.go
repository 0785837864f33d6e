package kustomize

import (
	"math/rand/v2"
	"testing"

	"sigs.k8s.io/kustomize/kyaml/yaml"
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// randomNode mixes tags, styles and values freely, as patches and replacements do.
func randomNode(random *rand.Rand, depth int) *yaml.Node {
	if depth == 0 {
		return &yaml.Node{
			Kind:  yaml.ScalarNode,
			Tag:   pick(random, "", "!!str", "!!str", "!!str", "!!int", "!!bool", "!!null", "!!float", "!!timestamp"),
			Style: pick(random, 0, 0, 0, yaml.DoubleQuotedStyle, yaml.SingleQuotedStyle, yaml.LiteralStyle, yaml.FoldedStyle),
			Value: pick(random, "", "web", "80", "0755", "1e3", "1.10", "true", "on", "null", "~", "2026-01-02", "2026-01-02T03:04:05Z",
				" 1", "1 ", "a: b", "a, b", "#1", "*", "<<", "${X}", "é\t", "a\n", "a\n  b\nc\n", "\u2028", "1_000", "12:30"),
		}
	}
	node := &yaml.Node{Kind: yaml.MappingNode, Style: pick(random, 0, 0, yaml.FlowStyle)}
	if depth == 1 && random.IntN(2) == 0 {
		node.Kind = yaml.SequenceNode
	}
	for _, key := range []string{"a", "b"}[:1+random.IntN(2)] {
		if node.Kind == yaml.MappingNode {
			node.Content = append(node.Content, yaml.NewScalarRNode(key).YNode())
		}
		node.Content = append(node.Content, randomNode(random, random.IntN(depth)))
	}
	return node
}

func TestJSONIsKustomizesOwn(t *testing.T) {
	random, spared := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		built := yaml.NewRNode(randomNode(random, 2))
		if !mayChangeInWriting(built.YNode()) {
			spared++
		}
		got, err := jsonOf(built)
		want, wantErr := built.MarshalJSON()
		if string(got) != string(want) || (err == nil) != (wantErr == nil) {
			t.Fatalf("got %s, %v; kustomize prints %s, %v for\n%s", got, err, want, wantErr, built.MustString())
		}
	}
	if spared < 2000 {
		t.Errorf("only %d objects were decoded without being written", spared)
	}
}
