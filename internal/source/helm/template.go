package helm

import (
	"context"
	"maps"
	"strings"
	"text/template"
	syntax "text/template/parse"
)

// Template is a Go template outside a chart. It has Sprig's functions, and a chart's limits and fixed results.
type Template struct{ parsed *template.Template }

// ParseTemplate reads a template that has its own delimiters. It may be run once.
func ParseTemplate(ctx context.Context, text, left, right string) (Template, error) {
	spent, functions := &budget{ctx: ctx}, maps.Clone(sprigFunctions)
	maps.Copy(functions, spent.functions())
	maps.Copy(functions, newRepeatable(Release{}, spent).functions())
	for _, name := range []string{"env", "expandenv", "getHostByName"} {
		delete(functions, name)
	}
	parsed, err := template.New("").Funcs(functions).Option("missingkey=error").Delims(left, right).Parse(text)
	if err != nil {
		return Template{}, err
	}
	step := template.Must(template.New("").Funcs(functions).Parse("{{" + stepFunction + " 1024}}")).Root.Nodes[0]
	for _, defined := range parsed.Templates() {
		addSteps(defined.Root, step)
	}
	return Template{parsed}, nil
}

func addSteps(body *syntax.ListNode, step syntax.Node) {
	if body == nil {
		return
	}
	for _, node := range body.Nodes {
		var branch syntax.BranchNode
		switch node := node.(type) {
		case *syntax.RangeNode:
			branch = node.BranchNode
		case *syntax.IfNode:
			branch = node.BranchNode
		case *syntax.WithNode:
			branch = node.BranchNode
		}
		addSteps(branch.List, step)
		addSteps(branch.ElseList, step)
	}
	body.Nodes = append([]syntax.Node{step}, body.Nodes...)
}

// Run fails if the template reads a key that a map lacks.
func (t Template) Run(data any) (string, error) {
	var text strings.Builder
	err := t.parsed.Execute(&text, data)
	return text.String(), err
}
