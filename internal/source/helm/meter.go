package helm

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	syntax "text/template/parse"
	"unicode"

	"helm.sh/helm/v4/pkg/chart/common"
)

// Helm's engine takes templates only as text. So that a budget can stop them,
// calls that print nothing are written into that text, on the same lines.
const (
	stepFunction  = "_step"
	depthFunction = "_depth"
	tplFunction   = "_metered"
)

var meters = regexp.MustCompile(`\{\{-? ?(` + stepFunction + `|` + depthFunction + `) -?\d+\}\}|\(` + tplFunction + ` (.*?)\)`)

// withoutMeters restores the template text that an error quotes.
func withoutMeters(message string) string { return meters.ReplaceAllString(message, "$2") }

func (p *part) meter() {
	for i, file := range p.loaded.Templates {
		p.loaded.Templates[i] = &common.File{Name: file.Name, Data: []byte(meter(string(file.Data)))}
	}
}

// meterTpl prepares the text that is given to tpl, which may come from values.
func meterTpl(text string) string {
	if !strings.Contains(text, "{{") {
		return text
	}
	return "{{" + depthFunction + " 1}}" + meter(text) + "{{" + depthFunction + " -1}}"
}

type insertion struct {
	at   int
	text string
}

type meterer struct {
	text       string
	insertions []insertion
}

// meter makes each template and each turn of a loop take a step, and passes tpl's text through meterTpl.
func meter(text string) string {
	tree, trees := syntax.New(""), map[string]*syntax.Tree{}
	tree.Mode = syntax.SkipFuncCheck
	if _, err := tree.Parse(text, "", "", trees); err != nil {
		return text // Helm will say what is wrong.
	}
	m := &meterer{text: text}
	for _, tree := range trees {
		// An empty definition does not replace an earlier one, so it must stay empty.
		if !syntax.IsEmptyTree(tree.Root) {
			m.step(tree.Root)
		}
	}
	slices.SortStableFunc(m.insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	var out strings.Builder
	done := 0
	for _, next := range m.insertions {
		out.WriteString(text[done:next.at] + next.text)
		done = next.at
	}
	return out.String() + text[done:]
}

func (m *meterer) step(body *syntax.ListNode) {
	at, trim := int(body.Pos), ""
	if rest, ok := strings.CutPrefix(m.text[at:], "{{-"); ok && rest != "" && unicode.IsSpace(rune(rest[0])) {
		trim = "- "
	}
	m.insertions = append(m.insertions, insertion{at, fmt.Sprintf("{{%s%s %d}}", trim, stepFunction, literalSize(body))})
	m.walk(body)
}

func literalSize(body *syntax.ListNode) (size int) {
	for _, node := range body.Nodes {
		if text, ok := node.(*syntax.TextNode); ok {
			size += len(text.Text)
		}
	}
	return size
}

func (m *meterer) walk(nodes ...syntax.Node) {
	for _, node := range nodes {
		switch node := node.(type) {
		case *syntax.ListNode:
			if node != nil {
				m.walk(node.Nodes...)
			}
		case *syntax.RangeNode:
			m.step(node.List)
			m.walk(node.Pipe, node.ElseList)
		case *syntax.IfNode:
			m.walk(node.Pipe, node.List, node.ElseList)
		case *syntax.WithNode:
			m.walk(node.Pipe, node.List, node.ElseList)
		case *syntax.ActionNode:
			m.walk(node.Pipe)
		case *syntax.TemplateNode:
			m.walk(node.Pipe)
		case *syntax.ChainNode:
			m.walk(node.Node)
		case *syntax.PipeNode:
			if node != nil {
				for _, command := range node.Cmds {
					m.command(command)
				}
			}
		}
	}
}

func (m *meterer) command(command *syntax.CommandNode) {
	if name, ok := command.Args[0].(*syntax.IdentifierNode); ok && name.Ident == "tpl" && len(command.Args) > 1 {
		start := len(m.text) - len(strings.TrimLeftFunc(m.text[int(name.Pos)+len(name.Ident):], unicode.IsSpace))
		m.insertions = append(m.insertions,
			insertion{start, "(" + tplFunction + " "}, insertion{start + operandLength(m.text[start:]), ")"})
	}
	m.walk(command.Args...)
}

// operandLength measures the operand that an action's text starts with, since a node knows only where it begins.
func operandLength(text string) int {
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '`' || c == '\'':
			quoted, _ := strconv.QuotedPrefix(text[i:])
			i += max(len(quoted)-1, 0)
		case c == '(':
			depth++
		case depth == 0 && strings.IndexByte(" \t\r\n|)}", c) >= 0:
			return i
		case c == ')':
			depth--
		}
	}
	return len(text)
}
