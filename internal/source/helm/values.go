package helm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	"helm.sh/helm/v4/pkg/chart/v2/loader"
	"helm.sh/helm/v4/pkg/strvals"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// Values is one layer of a release's values. The zero value is an empty layer.
type Values struct {
	tree    map[string]any
	locator engine.Locator
	// set applies an expression such as a[0].b=c, which may change one item of an earlier layer's list.
	set func(into map[string]any) error
}

// NewValues makes a layer of what encoding/json could have decoded. The locator may be nil.
func NewValues(tree map[string]any, locator engine.Locator) Values {
	return Values{tree: tree, locator: locator}
}

// ParseValues reads a file of values. With no name, findings do not point into it.
func ParseValues(ctx context.Context, name string, content []byte) (Values, error) {
	file, err := parse.Parse(ctx, name, content)
	if broken, ok := errors.AsType[*parse.Error](err); ok {
		return Values{}, &Error{Reason: "the values do not parse: " + broken.Cause, At: engine.Source{File: name, Line: broken.Line}}
	} else if err != nil {
		return Values{}, unavailable(err)
	}
	tree, err := loader.LoadValues(bytes.NewReader(content))
	if err != nil {
		return Values{}, &Error{Reason: "the values are not a map of keys", At: engine.Source{File: name, Line: 1}}
	}
	if name == "" || len(file.Documents) == 0 {
		return Values{tree: tree}, nil
	}
	return Values{tree: tree, locator: lastWith(file.Documents)}, nil
}

// ReadValues reads a file of values. If there is none, its error is source.ErrNoPath.
func ReadValues(ctx context.Context, file source.Location) (Values, error) {
	if !file.IsFile() {
		return Values{}, &Error{Reason: "there is no values file " + file.Name(), cause: source.ErrNoPath}
	}
	content, err := file.ReadFile()
	if err != nil {
		return Values{}, unavailable(err)
	}
	if file.Repository.Remote {
		return ParseValues(ctx, "", content)
	}
	_, _ = file.Parse(ctx) // This gives its findings excerpts. ParseValues says what is wrong with it.
	return ParseValues(ctx, file.Name(), content)
}

// ValuesAt takes a layer from a field of a document, which is a map, a string of YAML, or absent.
func ValuesAt(ctx context.Context, document source.Document, path ...any) (Values, error) {
	locator := source.Under(cmp.Or[engine.Locator](document.Locator, source.Fixed{}), path...)
	switch value := parse.ValueAt(document.Value, path).(type) {
	case nil, ast.Null:
		return Values{}, nil
	case ast.String:
		return embeddedValues(ctx, string(value), locator)
	case ast.Object:
		// Helm's numbers are all float64, and templates print them as such.
		var tree map[string]any
		encoded, _ := source.JSON(value)
		err := json.Unmarshal(encoded, &tree)
		if err != nil {
			return Values{}, &Error{Reason: "the values hold a number that is too large", At: locator.Locate(nil)}
		}
		return Values{tree: tree, locator: locator}, nil
	}
	return Values{}, &Error{Reason: "the values are not a map of keys", At: locator.Locate(nil)}
}

func embeddedValues(ctx context.Context, text string, outer engine.Locator) (Values, error) {
	values, err := ParseValues(ctx, "values", []byte(text))
	within := embedded{outer.Locate(nil), values.locator, strings.Contains(text, "\n")}
	if failure, ok := errors.AsType[*Error](err); ok {
		failure.At = within.place(failure.At)
		return Values{}, failure
	}
	if values.locator != nil {
		values.locator = within
	}
	return values, nil
}

// Set makes a layer as `helm --set` does.
func Set(expression string, at engine.Source) (Values, error) {
	return setting(func(into map[string]any) error { return strvals.ParseInto(expression, into) }, at)
}

// SetString makes a layer as `helm --set-string` does.
func SetString(expression string, at engine.Source) (Values, error) {
	return setting(func(into map[string]any) error { return strvals.ParseIntoString(expression, into) }, at)
}

// SetLiteral makes a layer as `helm --set-literal` does.
func SetLiteral(expression string, at engine.Source) (Values, error) {
	return setting(func(into map[string]any) error { return strvals.ParseLiteralInto(expression, into) }, at)
}

func setting(set func(map[string]any) error, at engine.Source) (Values, error) {
	values := Values{tree: map[string]any{}, locator: source.Fixed(at), set: set}
	if err := set(values.tree); err != nil {
		return Values{}, &Error{Reason: "the value cannot be set: " + oneLine(err.Error()), At: at}
	}
	return values, nil
}

func merge(layers []Values) (map[string]any, error) {
	merged := map[string]any{}
	for _, layer := range layers {
		if layer.set == nil {
			merged = loader.MergeMaps(merged, layer.tree)
			continue
		}
		merged = clone(merged)
		if err := layer.set(merged); err != nil {
			return nil, &Error{Reason: "the value cannot be set: " + oneLine(err.Error()), At: layer.locator.Locate(nil)}
		}
	}
	return merged, nil
}

// Hidden stands for a value that is in a Secret or not at hand. It reads as a variable, so no verdict depends on it.
const Hidden = "${VALUE_NOT_KNOWN}"

// Hide replaces the text in a layer from a Secret, and keeps its shape and switches.
func (v Values) Hide(at engine.Source) Values {
	hidden := clone(v.tree)
	for path, value := range leaves(v.tree) {
		key, _ := path[len(path)-1].(string)
		if text, isText := value.(string); isText && text != "" || !isText && parse.IsSecretKey(key) {
			put(hidden, path, Hidden)
		}
	}
	return Values{tree: hidden, locator: source.Fixed(at)}
}

// unknownText matches text that something replaces before Helm sees it.
type unknownText struct{ *regexp.Regexp }

var (
	secretText   = unknownText{regexp.MustCompile(regexp.QuoteMeta(Hidden) + `|ENC\[`)}
	variableText = unknownText{regexp.MustCompile(`\$\{[^}]+\}|ENC\[`)}
)

func (u unknownText) in(value any) bool {
	for path, leaf := range leaves(value) {
		if text, ok := leaf.(string); ok && u.MatchString(text) || u.MatchString(path.String()) {
			return true
		}
	}
	return false
}
