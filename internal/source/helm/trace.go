package helm

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
	"helm.sh/helm/v4/pkg/chart/v2/loader"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/parse"
)

// Helm does not say which value gave a field. So the values that have the
// field's text are suspects, and one is confirmed by changing it and rendering
// again. That is done only for the fields that have a finding.
const (
	maxProbesPerField = 4
	// sureKeys is how many keys at the ends of two paths must agree to need no probe.
	sureKeys = 2
)

// output is the locator of one rendered object.
type output struct {
	*rendering
	owner *part
	// file is the template's path in its chart, and template its name in Helm.
	file, template string
	// index counts the objects of the template.
	index int
	value ast.Value
}

// tracer holds what the searches in one release share.
type tracer struct {
	once sync.Once
	// layers are the release's, over the chart's own if the user can edit that.
	layers []Values
	merged map[string]any
	// probes maps the path of a changed value to the output, or to nil if the render failed.
	probes map[string]map[string]string
	mutex  sync.Mutex
}

func (o *output) Locate(path engine.Path) engine.Source {
	own := o.owner.place(o.file, 1)
	template := cmp.Or(own.File, o.template)
	for parse.ValueAt(o.value, path) == nil {
		path = path[:len(path)-1]
	}
	if valuePath, ok := o.trace(path); ok {
		if at, ok := o.placeOfValue(valuePath); ok {
			at.Template = template
			return at
		}
	}
	if o.release.At.File == "" && own.File != "" {
		own.Line, own.Template = o.lineInTemplate(path), template
		return own
	}
	return o.atRelease(template)
}

// lineInTemplate finds a path's keys one after another in the template's text.
func (o *output) lineInTemplate(path engine.Path) int {
	text, _ := o.owner.file(o.file)
	lines, at := strings.Split(string(text), "\n"), 0
	seek := func(prefix string) bool {
		i := slices.IndexFunc(lines[at:], func(line string) bool { return strings.HasPrefix(strings.TrimLeft(line, " -"), prefix) })
		at += max(i, 0)
		return i >= 0
	}
	seek("kind: " + parse.Text(o.value, "kind"))
	for _, step := range path {
		if key, ok := step.(string); ok && !seek(key+":") {
			break
		}
	}
	return at + 1
}

func (r *rendering) editable() *tracer {
	t := &r.tracer
	t.once.Do(func() {
		t.layers, t.merged, t.probes = r.release.Values, r.values, map[string]map[string]string{}
		if own := r.chart.defaults; own.tree != nil && !r.release.NoDefaults {
			t.layers, t.merged = slices.Concat([]Values{own}, t.layers), loader.MergeMaps(own.tree, r.values)
		}
	})
	return t
}

// placeOfValue finds the last layer that sets a path.
func (r *rendering) placeOfValue(path engine.Path) (engine.Source, bool) {
	for _, layer := range slices.Backward(r.editable().layers) {
		if has(layer.tree, path) {
			if layer.locator == nil {
				break
			}
			at := layer.locator.Locate(path)
			return at, at.File != ""
		}
	}
	return engine.Source{}, false
}

// trace returns the path in the values that gave a field.
func (o *output) trace(path engine.Path) (engine.Path, bool) {
	isSecret := func(step any) bool { key, ok := step.(string); return ok && parse.IsSecretKey(key) }
	// A line of values need not show that it is secret, so none is pointed at.
	if len(path) < 2 || slices.ContainsFunc(path, isSecret) {
		return nil, false
	}
	field, _ := ast.JSON(parse.ValueAt(o.value, path))
	tried := 0
	for inner, leaf := range leaves(field) {
		// A map or a list is traced by the first fields in it.
		if tried++; tried > maxProbesPerField {
			break
		}
		found, ok := o.traceScalar(slices.Concat(path, inner), textOf(leaf), len(inner))
		if ok && len(found) > len(inner) {
			return found[:len(found)-len(inner)], true
		}
	}
	return nil, false
}

// suspect is a value, or a key, that may have given a field.
type suspect struct {
	path  engine.Path
	isKey bool
	// whole says that it is all of the field's text.
	whole bool
	// shared counts the steps that its path and the field's end with, and keys the keys among them.
	shared, keys int
}

// traceScalar takes only a value whose path ends with at least some of the field's steps.
func (o *output) traceScalar(path engine.Path, text string, mustShare int) (engine.Path, bool) {
	suspects := slices.DeleteFunc(o.suspects(path, text), func(s suspect) bool { return s.shared < mustShare })
	if len(suspects) > 0 && suspects[0].whole && suspects[0].keys >= sureKeys && (len(suspects) == 1 || suspects[1].keys < sureKeys) {
		return suspects[0].path, true
	}
	var likely engine.Path
	for _, s := range suspects[:min(len(suspects), maxProbesPerField)] {
		gave, known := o.probe(s, path)
		if gave {
			return s.path, true
		}
		// A chart may refuse the changed value, as when it must name something else in the values.
		if !known && likely == nil && s.whole && !s.isKey {
			likely = s.path
		}
	}
	return likely, likely != nil
}

// suspects come likeliest first.
func (o *output) suspects(path engine.Path, text string) (suspects []suspect) {
	keys := map[string]bool{}
	for valuePath, leaf := range leaves(o.editable().merged) {
		own := textOf(leaf)
		if own == text || len(own) >= shortestPart && strings.Contains(text, own) {
			s := suspect{path: valuePath, whole: own == text}
			s.shared, s.keys = commonEnd(valuePath, path)
			suspects = append(suspects, s)
		}
		if i := slices.Index(valuePath, any(text)); i > 0 && !keys[valuePath[:i+1].String()] {
			keys[valuePath[:i+1].String()] = true
			suspects = append(suspects, suspect{path: valuePath[:i+1], isKey: true})
		}
	}
	name := parse.Text(o.value, "metadata", "name")
	rank := func(s suspect) int {
		rank := 10 * s.keys
		if s.whole {
			rank += 1000
		}
		// Charts name objects after the keys that they are under.
		for _, step := range s.path {
			if key, ok := step.(string); ok && strings.HasSuffix(name, key) {
				rank++
			}
		}
		return rank
	}
	slices.SortStableFunc(suspects, func(a, b suspect) int { return rank(b) - rank(a) })
	return suspects
}

func commonEnd(a, b engine.Path) (steps, keys int) {
	for steps < min(len(a), len(b)) && a[len(a)-1-steps] == b[len(b)-1-steps] {
		if _, isKey := a[len(a)-1-steps].(string); isKey {
			keys++
		}
		steps++
	}
	return steps, keys
}

// probe says whether changing a suspect changes the field, and whether that could be found out.
func (o *output) probe(s suspect, path engine.Path) (gave, known bool) {
	files := o.renderChanged(s)
	objects, err := readOutput(context.Background(), files[o.template])
	if err != nil || o.index >= len(objects) {
		return false, files != nil
	}
	after := parse.ValueAt(objects[o.index], path)
	return after != nil && after.Compare(parse.ValueAt(o.value, path)) != 0, true
}

func (r *rendering) renderChanged(s suspect) map[string]string {
	t := r.editable()
	t.mutex.Lock()
	defer t.mutex.Unlock()
	key := fmt.Sprint(s.isKey, s.path)
	if files, ok := t.probes[key]; ok {
		return files
	}
	values := clone(t.merged)
	switch value := parse.DecodedAt(values, s.path).(type) {
	case bool:
		put(values, s.path, !value)
	case float64:
		put(values, s.path, value+1)
	case int64:
		put(values, s.path, value+1)
	case string:
		put(values, s.path, value+"x")
	}
	if s.isKey {
		parent, name := parse.DecodedAt(values, s.path[:len(s.path)-1]).(map[string]any), s.path[len(s.path)-1].(string)
		parent[name+"x"] = parse.DecodedAt(t.merged, s.path)
		delete(parent, name)
	}
	t.probes[key] = nil
	if done, err := r.run(context.Background(), values, false); err == nil {
		t.probes[key] = done.files
	}
	return t.probes[key]
}
