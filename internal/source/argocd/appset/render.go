package appset

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"text/template/parse"
)

// What all the templates of one ApplicationSet may take.
const (
	maxOutput = 64 << 20
	maxSteps  = 2_000_000
)

var errTooLarge = &UnsupportedError{fmt.Sprintf("its templates take more than %d steps or %d MiB, which is Statute's limit", maxSteps, maxOutput>>20)}

// renderer fills in parameters, in the dialect that an ApplicationSet chose.
type renderer struct {
	goTemplate bool
	missingKey string
	parsed     map[string]*template.Template
	output     meter
}

func newRenderer(goTemplate bool, options []string) (*renderer, error) {
	r := &renderer{goTemplate: goTemplate, missingKey: "missingkey=default", parsed: map[string]*template.Template{}}
	for _, option := range options {
		known := []string{"missingkey=default", "missingkey=invalid", "missingkey=zero", "missingkey=error"}
		if goTemplate && !slices.Contains(known, option) {
			return nil, fmt.Errorf("%q is no option of Go templates", option)
		}
		r.missingKey = option
	}
	return r, nil
}

// tree copies generic JSON, with every string and key rendered.
func (r *renderer) tree(value any, set params) (any, error) {
	switch value := value.(type) {
	case string:
		return r.text(value, set)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			var err error
			if items[i], err = r.tree(item, set); err != nil {
				return nil, at(err, i)
			}
		}
		return items, nil
	case map[string]any:
		fields := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			name, err := r.text(key, set)
			if err == nil {
				fields[name], err = r.tree(value[key], set)
			}
			if err != nil {
				return nil, at(err, key)
			}
		}
		return fields, nil
	}
	return value, nil
}

func (r *renderer) text(text string, set params) (string, error) {
	return r.render(text, set, r.missingKey)
}

func (r *renderer) render(text string, set params, missingKey string) (string, error) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	r.output.text.Reset()
	run := r.replaceTags
	if r.goTemplate {
		run = func(text string, set params) error { return r.execute(text, set, missingKey) }
	}
	err := run(text, set)
	if unsupported, ok := errors.AsType[*UnsupportedError](err); ok {
		return "", unsupported
	}
	return r.output.text.String(), err
}

// replaceTags is the older dialect, which leaves a tag that names no parameter as it is.
func (r *renderer) replaceTags(text string, set params) error {
	for text != "" {
		before, rest, _ := strings.Cut(text, "{{")
		tag, after, closed := strings.Cut(rest, "}}")
		value, known := set[strings.TrimSpace(tag)].(string)
		if !closed {
			before, value = text, ""
		} else if !known {
			value = "{{" + tag + "}}"
		}
		if _, err := r.output.Write([]byte(before + value)); err != nil {
			return err
		}
		text = after
	}
	return nil
}

// Go's errors begin with the template's name and a place in it, and the field's own line says more.
var errorPreamble = regexp.MustCompile(`^template: [^ ]* (executing "[^"]*" )?`)

func (r *renderer) execute(text string, set params, missingKey string) error {
	parsed, err := r.parse(text)
	if err == nil {
		err = parsed.Option(missingKey).Execute(&r.output, set)
	}
	if _, unsupported := errors.AsType[*UnsupportedError](err); err == nil || unsupported {
		return err
	}
	return errors.New(errorPreamble.ReplaceAllString(err.Error(), ""))
}

func (r *renderer) parse(text string) (*template.Template, error) {
	if known := r.parsed[text]; known != nil {
		return known, nil
	}
	parsed, err := template.New("field").Funcs(functions()).Parse(text)
	if err != nil {
		return nil, err
	}
	for _, defined := range parsed.Templates() {
		countSteps(defined.Root)
	}
	r.parsed[text] = parsed
	return parsed, nil
}

// countSteps makes every block write, if only nothing. A failed write is the one way to stop a template that loops.
func countSteps(block *parse.ListNode) {
	if block == nil {
		return
	}
	for _, node := range block.Nodes {
		var branch parse.BranchNode
		switch node := node.(type) {
		case *parse.IfNode:
			branch = node.BranchNode
		case *parse.RangeNode:
			branch = node.BranchNode
		case *parse.WithNode:
			branch = node.BranchNode
		}
		countSteps(branch.List)
		countSteps(branch.ElseList)
	}
	block.Nodes = slices.Insert(block.Nodes, 0, parse.Node(&parse.TextNode{NodeType: parse.NodeText}))
}

// meter holds what the current template wrote, and counts what all have written.
type meter struct {
	text         strings.Builder
	steps, bytes int
}

func (m *meter) Write(data []byte) (int, error) {
	m.steps++
	m.bytes += len(data)
	if m.steps > maxSteps || m.bytes > maxOutput {
		return 0, errTooLarge
	}
	return m.text.Write(data)
}
