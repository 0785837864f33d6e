package parse

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	"github.com/open-policy-agent/opa/v1/ast"
	"go.yaml.in/yaml/v3"
)

// yamlReader turns the library's nodes into values, and keeps none but the anchored.
type yamlReader struct {
	*builder
	anchors map[*yaml.Node]anchor
	// resolved holds what the library made of each scalar that is no string.
	resolved map[[2]string]value
	// aliased counts the values that aliases have stood for.
	aliased int
	// bulk counts the values that the length of scalars has been worth.
	bulk int
	// indirect says that the current document has an alias or a merge.
	indirect bool
	fromHelm bool
}

type anchor struct {
	value value
	place uint32
	size  int
}

// readYAML converts each document while another goroutine decodes the next ones.
func (b *builder) readYAML() error {
	if err := b.checkYAMLSize(); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(b.ctx)
	defer stop()
	documents := make(chan *yaml.Node, 64)
	var decodeErr error
	go func() {
		defer close(documents)
		decodeErr = decodeYAML(ctx, b.file, documents)
	}()

	r := &yamlReader{builder: b, anchors: map[*yaml.Node]anchor{}, resolved: map[[2]string]value{}}
	r.fromHelm = bytes.Contains(b.file.text, []byte(helmSource))
	for document := range documents {
		if err := r.document(document); err != nil {
			return err
		}
	}
	return decodeErr
}

func decodeYAML(ctx context.Context, file *File, documents chan<- *yaml.Node) error {
	decoder := yaml.NewDecoder(bytes.NewReader(file.text))
	for {
		document := new(yaml.Node)
		if err := decoder.Decode(document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return yamlError(file, 0, err)
		}
		select {
		case documents <- document:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

var (
	yamlMessage = regexp.MustCompile(`(?s)^(?:yaml: )?(?:unmarshal errors:\s*)?(?:line (\d+): )?(.*)`)
	// quotedValue and quotedAnchor match where the library's messages repeat the input.
	quotedValue  = regexp.MustCompile("(?s) [`\"].*[`\"]")
	quotedAnchor = regexp.MustCompile(`anchor '.*'`)
)

// SyntaxError restates the YAML library's error about a file, in the form of all others.
func SyntaxError(name string, err error) error { return yamlError(&File{Name: name}, 0, err) }

// yamlError restates the library's error, at its own line if it gives one.
func yamlError(file *File, line int, err error) error {
	parts := yamlMessage.FindStringSubmatch(err.Error())
	if given, err := strconv.Atoi(parts[1]); err == nil {
		line = given
	}
	cause := quotedValue.ReplaceAllString(parts[2], "")
	// A bare password that starts with * reads as an alias.
	if quotedAnchor.MatchString(cause) && mayHoldSecret(file.text) {
		cause = quotedAnchor.ReplaceAllString(cause, "anchor")
	}
	return &Error{File: file.Name, Line: line, Cause: cause + yamlHints[cause]}
}

// For these the library gives the line where the map or list began, which may be well above the fault.
const checkIndentation = "; check the indentation in the lines that follow"

var yamlHints = map[string]string{
	"did not find expected key":                      checkIndentation,
	"did not find expected '-' indicator":            checkIndentation,
	"found character that cannot start any token":    "; indent with spaces, and quote a value that starts with @, % or `",
	"mapping values are not allowed in this context": "; check the indentation, and quote a value that holds a colon",
}

func (r *yamlReader) document(document *yaml.Node) error {
	root := document.Content[0]
	place := uint32(len(r.file.places))
	r.indirect = false
	v, err := r.node(root, nil)
	if err != nil {
		return err
	}
	if r.indirect {
		// The library judges aliases and merges only when it decodes them.
		if err := root.Decode(new(any)); err != nil {
			return yamlError(r.file, 0, err)
		}
	}
	return r.emit(v, place, r.helmTemplate(root))
}

const helmSource = "# Source: "

// helmTemplate returns the template that `helm template` names above a document. It reads the
// text, since the library gives a comment that a blank line follows to the document before.
func (r *yamlReader) helmTemplate(root *yaml.Node) (template string) {
	for above := root.Line - 1; r.fromHelm && above > 0; above-- {
		line := bytes.TrimSpace(r.file.line(above))
		if len(line) > 0 && line[0] != '#' {
			break
		}
		if name, ok := bytes.CutPrefix(line, []byte(helmSource)); ok && !bytes.ContainsRune(name, ' ') {
			template = string(name)
		}
	}
	return template
}

func nodePosition(n *yaml.Node) position { return position{uint32(n.Line), uint32(n.Column)} }

// shownAt is where a finding about a value points. under is its key, if it has one.
func shownAt(n, under *yaml.Node) position {
	written := n.Kind == yaml.AliasNode || n.Kind == yaml.ScalarNode && (n.Value != "" || n.Style != 0)
	switch {
	case under != nil && !written:
		return nodePosition(under)
	case n.Kind == yaml.MappingNode && len(n.Content) > 0:
		return nodePosition(n.Content[0])
	}
	return nodePosition(n)
}

func (r *yamlReader) node(n, under *yaml.Node) (v value, err error) {
	r.reach(nodePosition(n))
	place, err := r.open(shownAt(n, under))
	if err != nil {
		return v, err
	}
	before := r.aliased + r.bulk
	r.bulk += len(n.Value) / bytesPerValue
	switch n.Kind {
	case yaml.MappingNode:
		v, err = r.mapping(n)
	case yaml.SequenceNode:
		v, err = r.sequence(n)
	case yaml.AliasNode:
		v, err = r.alias(n, place)
	default:
		v, err = r.scalar(n)
	}
	r.close(place)
	if n.Anchor != "" {
		r.anchors[n] = anchor{v, place, len(r.file.places) - int(place) + r.aliased + r.bulk - before}
	}
	return v, err
}

func (r *yamlReader) alias(n *yaml.Node, place uint32) (value, error) {
	r.indirect = true
	target, ok := r.anchors[n.Alias]
	switch {
	case !ok && n.Alias.Kind == yaml.ScalarNode: // The anchor is on a key.
		return r.scalar(n.Alias)
	case !ok:
		return value{}, r.errorf(nodePosition(n), "an anchor's value contains itself")
	}
	if r.aliased += target.size; r.aliased > maxAliased {
		return value{}, r.pastLimit(nodePosition(n), "excessive aliasing: aliases stand for more than %d values", maxAliased)
	}
	r.file.aliases[place] = target.place
	if r.secrecy > 0 {
		r.file.hideAnchor(target.place)
	}
	return target.value, nil
}

// yaml11Booleans are the bare words that kubectl reads as booleans, and the library as strings.
var yaml11Booleans = map[string]bool{
	"y": true, "Y": true, "yes": true, "Yes": true, "YES": true, "on": true, "On": true, "ON": true,
	"n": false, "N": false, "no": false, "No": false, "NO": false, "off": false, "Off": false, "OFF": false,
}

func (r *yamlReader) scalar(n *yaml.Node) (value, error) {
	if len(n.Value) <= len("yes") && (n.Style == 0 || n.Tag == "!!bool") {
		if truth, ok := yaml11Booleans[n.Value]; ok {
			n.Value = strconv.FormatBool(truth)
			n.Tag = "!!bool"
		}
	}
	if n.Tag == "!!str" || n.Tag == "!!timestamp" {
		return r.string(n.Value), nil
	}
	v, ok := r.resolved[[2]string{n.Tag, n.Value}]
	if ok {
		return v, nil
	}
	var decoded any
	if err := n.Decode(&decoded); err != nil {
		return v, yamlError(r.file, n.Line, err)
	}
	switch decoded := decoded.(type) {
	case nil:
		v = nullValue
	case bool:
		v = boolean(decoded)
	case int, int64, uint64:
		v = r.number(fmt.Sprint(decoded))
	case float64:
		v = r.float(decoded, n.Value)
	default:
		v = r.string(fmt.Sprint(decoded))
	}
	r.resolved[[2]string{n.Tag, n.Value}] = v
	return v, nil
}

func (r *yamlReader) sequence(n *yaml.Node) (value, error) {
	base := len(r.stack)
	for i, item := range n.Content {
		r.enterItem(i)
		v, err := r.node(item, nil)
		if err != nil {
			return v, err
		}
		r.push(v)
	}
	return r.endList(base), nil
}

func (r *yamlReader) mapping(n *yaml.Node) (value, error) {
	m := fields{base: len(r.stack)}
	repeatsBefore := len(r.repeats)
	var merged *ast.Term
	for i := 0; i < len(n.Content); i += 2 {
		keyNode, valueNode := n.Content[i], n.Content[i+1]
		name := keyText(keyNode)
		if name.Kind != yaml.ScalarNode {
			return value{}, r.errorf(nodePosition(keyNode), "a map or a list is used as a key")
		}
		place := uint32(len(r.file.places))
		r.enter(r.key(name.Value), nodePosition(keyNode))
		v, err := r.node(valueNode, keyNode)
		if err != nil {
			return v, err
		}
		if keyNode.Tag != "!!merge" {
			r.set(&m, v, nodePosition(keyNode))
			continue
		}
		if merged != nil {
			r.repeats = append(r.repeats, repeat{path: r.currentPath(), at: nodePosition(keyNode)})
		}
		r.leave()
		merged, r.indirect = v.term, true
		r.file.mergeLists[place] = valueNode.Kind == yaml.SequenceNode
	}
	if len(r.repeats) > repeatsBefore {
		dropRepeatedKeys(n)
	}
	if merged != nil {
		if err := r.merge(&m, merged.Value, nodePosition(n)); err != nil {
			return value{}, err
		}
	}
	return r.endMap(&m), nil
}

func keyText(key *yaml.Node) *yaml.Node {
	if key.Kind == yaml.AliasNode {
		return key.Alias
	}
	return key
}

// dropRepeatedKeys keeps the last of each key, since the library refuses to decode a map with two.
func dropRepeatedKeys(n *yaml.Node) {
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

// merge adds the keys that a map lacks from another, or from each of a list.
// The library refuses anything else when it sees the whole document.
func (r *yamlReader) merge(m *fields, from ast.Value, at position) error {
	switch from := from.(type) {
	case *ast.Array:
		return from.Iter(func(item *ast.Term) error { return r.merge(m, item.Value, at) })
	case ast.Object:
		from.Foreach(func(name, term *ast.Term) {
			if k := r.key(string(name.Value.(ast.String))); r.find(m, k) < 0 {
				r.stack = append(r.stack, member{k, r.add(term.Value)})
			}
		})
		return nil
	}
	return r.errorf(at, "<< needs a map or a list of maps")
}
