package kustomize

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// patch has operations, or else it is a strategic merge.
type patch struct {
	target     *types.Selector
	merge      source.Document
	operations []source.Document
}

// tracer locates a rendered object's fields. Kustomize does not say what set a
// field, so it is put down to the last patch that holds its value in its place.
type tracer struct {
	*object
	rendered ast.Value
}

func (t *tracer) Locate(path engine.Path) engine.Source {
	// A line of a patch need not show that its value is secret, so none is pointed at.
	isSecret := func(step any) bool { key, ok := step.(string); return ok && parse.IsSecretKey(key) }
	// A patch repeats an object's identity without setting it.
	isIdentity := len(path) == 0 || path[0] == "apiVersion" || path[0] == "kind" || path.String() == "metadata.name"
	if !isIdentity && !slices.ContainsFunc(path, isSecret) {
		existing := path
		for parse.ValueAt(t.rendered, existing) == nil {
			existing = existing[:len(existing)-1]
		}
		for _, p := range slices.Backward(t.patches) {
			if at, ok := p.locate(t, existing); ok {
				return at
			}
		}
	}
	aligned, _ := align(t.rendered, t.written.Value, path)
	return t.written.Locator.Locate(aligned)
}

func (p *patch) locate(t *tracer, path engine.Path) (engine.Source, bool) {
	if !p.selects(t.written.Value) && !p.selects(t.rendered) {
		return engine.Source{}, false
	}
	if p.operations == nil {
		aligned, same := align(t.rendered, p.merge.Value, path)
		return p.merge.Locator.Locate(aligned), same
	}
	for _, operation := range slices.Backward(p.operations) {
		depth, ok := pointsAbove(parse.Text(operation.Value, "path"), path)
		if !ok || parse.Text(operation.Value, "op") == "test" {
			continue
		}
		set, value := parse.ValueAt(t.rendered, path[:depth]), parse.Field(operation.Value, "value")
		// An item that was appended could be any, so all of it must match.
		if strings.HasSuffix(parse.Text(operation.Value, "path"), "/-") && !equal(set, value) {
			continue
		}
		if aligned, same := align(set, value, path[depth:]); same {
			return operation.Locator.Locate(append(engine.Path{"value"}, aligned...)), true
		}
	}
	return engine.Source{}, false
}

func (p *patch) selects(object ast.Value) bool {
	kind, name := parse.Text(object, "kind"), parse.Text(object, "metadata", "name")
	if p.target == nil {
		return kind == parse.Text(p.merge.Value, "kind") && name == parse.Text(p.merge.Value, "metadata", "name")
	}
	selector, err := labels.Parse(p.target.LabelSelector)
	return err == nil && selector.Matches(labelsOf(object)) && matches(p.target.Kind, kind) && matches(p.target.Name, name)
}

func labelsOf(object ast.Value) labels.Set {
	set := labels.Set{}
	if written, ok := parse.Field(object, "metadata", "labels").(ast.Object); ok {
		written.Foreach(func(key, value *ast.Term) { set[parse.Text(key.Value)] = parse.Text(value.Value) })
	}
	return set
}

func matches(pattern, text string) bool {
	if regexp.QuoteMeta(pattern) == pattern {
		return pattern == "" || pattern == text
	}
	matched, err := regexp.MatchString("^(?:"+pattern+")$", text)
	return err == nil && matched
}

var unescapePointer = strings.NewReplacer("~1", "/", "~0", "~")

// pointsAbove says whether a JSON pointer leads along a path, and how far.
func pointsAbove(pointer string, path engine.Path) (int, bool) {
	steps := strings.Split(strings.TrimPrefix(pointer, "/"), "/")
	if len(steps) > len(path) {
		return 0, false
	}
	for i, step := range steps {
		index, isIndex := path[i].(int)
		if isIndex && step != "-" && step != strconv.Itoa(index) || !isIndex && unescapePointer.Replace(step) != path[i] {
			return 0, false
		}
	}
	return len(steps), true
}

// align restates a path through one value for another whose lists may be in
// another order, and says whether both have the same thing there.
func align(rendered, written ast.Value, path engine.Path) (engine.Path, bool) {
	aligned := slices.Clone(path)
	for i := range path {
		rendered = parse.ValueAt(rendered, path[i:i+1])
		if list, ok := written.(*ast.Array); ok && rendered != nil {
			if index, ok := path[i].(int); ok {
				aligned[i] = counterpart(list, rendered, index)
			}
		}
		written = parse.ValueAt(written, aligned[i:i+1])
	}
	return aligned, equal(rendered, written)
}

// counterpart finds an item in another list: an equal one, else one of its name, else by its index.
func counterpart(list *ast.Array, item ast.Value, index int) int {
	if index < list.Len() && equal(list.Elem(index).Value, item) {
		return index
	}
	for i := range list.Len() {
		if equal(list.Elem(i).Value, item) {
			return i
		}
	}
	for i := range list.Len() {
		if equal(parse.Field(list.Elem(i).Value, "name"), parse.Field(item, "name")) {
			return i
		}
	}
	return index
}

func equal(a, b ast.Value) bool { return a != nil && b != nil && a.Compare(b) == 0 }

// embedded is the locator of a document that was written as a string in another.
type embedded struct {
	repository *source.Repository
	text       engine.Source
	inner      *parse.File
	locator    engine.Locator
}

func (e *embedded) Locate(path engine.Path) engine.Source {
	if outer := e.repository.File(e.text.File); outer != nil {
		return outer.Within(e.text, e.inner, e.locator.Locate(path))
	}
	return e.text
}
