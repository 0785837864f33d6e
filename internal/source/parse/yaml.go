package parse

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strconv"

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
	// above counts the lines above the current document.
	above int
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
	// YAML has a little more than a value for each line.
	b.file.places = slices.Grow(b.file.places, min(occurrences(b.file.text, "\n")*5/4, maxValues))
	ctx, stop := context.WithCancel(b.ctx)
	defer stop()
	documents := make(chan yamlDocument, 64)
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

func (r *yamlReader) document(document yamlDocument) error {
	root := document.root
	place := uint32(len(r.file.places))
	r.indirect, r.above = false, document.above
	clear(r.anchors)
	v, err := r.node(root, nil)
	if err != nil {
		return err
	}
	if r.indirect {
		// The library evaluates aliases and merges only when it decodes them.
		dropRepeatedKeys(root)
		if err := root.Decode(new(any)); err != nil {
			return yamlError(r.file, r.above, r.above+root.Line, err)
		}
	}
	return r.emit(v, place, r.helmTemplate(root))
}

const helmSource = "# Source: "

// helmTemplate returns the template that `helm template` names above a document. It reads the
// text, since the library gives a comment that a blank line follows to the document before.
func (r *yamlReader) helmTemplate(root *yaml.Node) (template string) {
	for above := r.above + root.Line - 1; r.fromHelm && above > 0; above-- {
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

func (r *yamlReader) position(n *yaml.Node) position {
	return position{uint32(r.above + n.Line), uint32(n.Column)}
}

// shownAt is where a finding about a value points. under is its key, if it has one.
func (r *yamlReader) shownAt(n, under *yaml.Node) position {
	written := n.Kind == yaml.AliasNode || n.Kind == yaml.ScalarNode && (n.Value != "" || n.Style != 0)
	switch {
	case under != nil && !written:
		return r.position(under)
	case n.Kind == yaml.MappingNode && len(n.Content) > 0:
		return r.position(n.Content[0])
	}
	return r.position(n)
}

func (r *yamlReader) node(n, under *yaml.Node) (v value, err error) {
	r.reach(r.position(n))
	place, err := r.open(r.shownAt(n, under))
	if err != nil {
		return v, err
	}
	before := r.aliased + r.bulk
	r.bulk += len(n.Value) / bytesPerValue
	switch n.Kind {
	case yaml.MappingNode:
		v, err = r.mapping(n, place)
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
		return value{}, r.errorf(r.position(n), "an anchor's value contains itself")
	}
	if r.aliased += target.size; r.aliased > maxAliased {
		return value{}, r.pastLimit(r.position(n), "excessive aliasing: aliases stand for more than %d values", maxAliased)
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

func asYAML11(n *yaml.Node) {
	if len(n.Value) <= len("yes") && (n.Style == 0 || n.Tag == "!!bool") {
		if truth, ok := yaml11Booleans[n.Value]; ok {
			n.Value, n.Tag = strconv.FormatBool(truth), "!!bool"
		}
	}
}

func (r *yamlReader) scalar(n *yaml.Node) (value, error) {
	asYAML11(n)
	if n.Tag == "!!str" || n.Tag == "!!timestamp" {
		return r.text(n.Value, r.position(n)), nil
	}
	v, ok := r.resolved[[2]string{n.Tag, n.Value}]
	if ok {
		return v, nil
	}
	var decoded any
	if err := n.Decode(&decoded); err != nil {
		return v, yamlError(r.file, r.above, r.above+n.Line, err)
	}
	switch decoded := decoded.(type) {
	case nil:
		v = nullValue
	case bool:
		v = boolean(decoded)
	case int, int64, uint64:
		v = r.number(fmt.Sprint(decoded))
	case float64:
		if math.IsInf(decoded, 0) || math.IsNaN(decoded) {
			return v, r.errorf(r.position(n), "YAML reads this value as a number that JSON cannot hold; put it in quotes")
		}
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
