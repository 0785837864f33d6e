package helm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source/fetch"
	"github.com/statute/statute/internal/source/parse"
)

// schema is a chart's values.schema.json. Helm's own check is not used, since
// it requests whatever a $ref names, and compiles the schema for each release.
type schema = jsonschema.Schema

const schemaURL = "file:///values.schema.json"

// schemaLoader resolves a $ref through the fetcher.
type schemaLoader struct {
	ctx     context.Context
	fetcher *fetch.Fetcher
	// failure is kept here because the compiler's error does not wrap it.
	failure error
}

func (l *schemaLoader) Load(address string) (any, error) {
	if strings.HasPrefix(address, "urn:") {
		return true, nil // Helm takes these to allow anything.
	}
	content, err := l.fetcher.File(l.ctx, address)
	if err != nil {
		l.failure = err
		return nil, err
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(content))
}

// firstFailure picks among a schema's own references in a fixed order, since the compiler stops at any one of them.
func (l *schemaLoader) firstFailure(document any) error {
	id, _ := parse.DecodedAt(document, engine.Path{"$id"}).(string)
	base, err := url.Parse(cmp.Or(id, schemaURL))
	for path, leaf := range leaves(document) {
		if reference, _ := leaf.(string); err == nil && lastKey(path) == "$ref" && !strings.HasPrefix(reference, "#") {
			if target, err := base.Parse(reference); err == nil {
				target.Fragment = ""
				if _, err := l.Load(target.String()); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (c *Chart) schemaOf(ctx context.Context, p *part) (*schema, error) {
	return c.schemas.Get(p, func() (*schema, error) {
		loader, compiler := &schemaLoader{ctx: ctx, fetcher: c.loader.fetcher}, jsonschema.NewCompiler()
		compiler.UseLoader(loader)
		document, err := jsonschema.UnmarshalJSON(bytes.NewReader(p.loaded.Schema))
		if err == nil {
			err = compiler.AddResource(schemaURL, document)
		}
		var compiled *schema
		if err == nil {
			compiled, err = compiler.Compile(schemaURL)
		}
		switch {
		case loader.failure != nil:
			return nil, unavailable(cmp.Or(loader.firstFailure(document), loader.failure))
		case err != nil:
			return nil, &Error{Reason: "the chart's values.schema.json is not valid: " + oneLine(err.Error()), At: p.place("values.schema.json", 1)}
		}
		return compiled, nil
	})
}

// checkSchemas checks the values of a chart and of its enabled subcharts.
func (r *rendering) checkSchemas(ctx context.Context, in *instance, values map[string]any, prefix engine.Path) error {
	if in.part.loaded.Schema != nil {
		compiled, err := r.chart.schemaOf(ctx, in.part)
		if failure, ok := errors.AsType[*Error](err); ok && failure.Unrendered {
			r.unchecked = cmp.Or(r.unchecked, failure)
		} else if err != nil {
			return err
		} else if refused, ok := errors.AsType[*jsonschema.ValidationError](compiled.Validate(values)); ok {
			if err := r.refusal(refused, values, prefix); err != nil {
				return err
			}
		}
	}
	for _, child := range in.children() {
		if own, ok := values[child.chart.Name()].(map[string]any); ok {
			if err := r.checkSchemas(ctx, child, own, append(slices.Clip(prefix), child.chart.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

// refusal words what a schema refuses, leaving out what a value that is not known yet may settle.
func (r *rendering) refusal(refused *jsonschema.ValidationError, values map[string]any, prefix engine.Path) error {
	faults := schemaFaults(refused, values, r.release.unknown())
	if len(faults) == 0 {
		return nil
	}
	slices.SortFunc(faults, func(a, b schemaFault) int {
		return cmp.Or(cmp.Compare(a.path.String(), b.path.String()), cmp.Compare(a.text, b.text))
	})
	faults = slices.CompactFunc(faults, func(a, b schemaFault) bool { return slices.Equal(a.path, b.path) })
	mayHaveMore := r.release.Incomplete != "" || r.release.MayHaveMore
	if i := slices.IndexFunc(faults, func(f schemaFault) bool { return f.isWritten }); i > 0 {
		faults[0], faults[i] = faults[i], faults[0]
	}
	path := slices.Concat(prefix, faults[0].path)
	reason := fmt.Sprintf("the chart's schema refuses %s: %s", cmp.Or(path.String(), "the values"), oneLine(r.safe(faults[0].text)))
	if len(faults) > 1 {
		reason += fmt.Sprintf(" (and %d more)", len(faults)-1)
	}
	at, ok := r.placeOfValue(path)
	if !ok {
		at = r.release.At
	}
	if mayHaveMore && !faults[0].isWritten {
		return &Error{Reason: reason, At: at, Unrendered: true}
	}
	return &Error{Reason: reason, At: at, Fix: "correct the value; the chart's values.schema.json says what it takes"}
}

type schemaFault struct {
	path engine.Path
	text string
	// isWritten says that the fault is in what is there, and not in what is missing or empty.
	isWritten bool
}

var english = message.NewPrinter(language.English)

func schemaFaults(refused *jsonschema.ValidationError, values map[string]any, unknown unknownText) (faults []schemaFault) {
	path := pathIn(values, refused.InstanceLocation)
	mayChange := unknown.in(parse.DecodedAt(values, path))
	switch fault := refused.ErrorKind.(type) {
	case *kind.AdditionalProperties:
		for _, key := range fault.Properties {
			if !unknown.in(key) {
				faults = append(faults, schemaFault{append(slices.Clip(path), key), "there is no such key", true})
			}
		}
		return faults
	case *kind.Required:
		return []schemaFault{{path, fault.LocalizedString(english), false}}
	case *kind.AnyOf, *kind.OneOf:
		// The alternative with the fewest faults is likely the one that was meant.
		for i, alternative := range refused.Causes {
			if own := schemaFaults(alternative, values, unknown); i == 0 || isCloser(own, faults) {
				faults = own
			}
		}
	default:
		for _, cause := range refused.Causes {
			faults = append(faults, schemaFaults(cause, values, unknown)...)
		}
	}
	if len(refused.Causes) > 0 || mayChange {
		return faults
	}
	isWritten := false
	for _, leaf := range leaves(parse.DecodedAt(values, path)) {
		isWritten = isWritten || leaf != ""
	}
	return []schemaFault{{path, refused.ErrorKind.LocalizedString(english), isWritten}}
}

func isCloser(a, b []schemaFault) bool {
	return len(a) < len(b) || len(a) == len(b) && len(a) > 0 && len(a[0].path) > len(b[0].path)
}

// pathIn tells the indexes from the keys in a JSON pointer's steps.
func pathIn(value any, steps []string) (path engine.Path) {
	for _, step := range steps {
		var next any = step
		if _, isList := parse.DecodedAt(value, path).([]any); isList {
			next, _ = strconv.Atoi(step)
		}
		path = append(path, next)
	}
	return path
}
