package helm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"
	releaseutil "helm.sh/helm/v4/pkg/release/v1/util"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/parse"
)

// documents reads the CRDs, then the templates' output, then the hooks.
func (r *rendering) documents(ctx context.Context, done *attempt) ([]source.Document, error) {
	documents, err := r.crds(ctx, done)
	if err != nil {
		return nil, err
	}
	var hooks []source.Document
	given := r.givenValues()
	for _, name := range slices.Sorted(maps.Keys(done.files)) {
		if strings.HasSuffix(name, "NOTES.txt") {
			continue
		}
		objects, err := done.objects.Get(name, func() ([]ast.Value, error) { return readOutput(ctx, done.files[name]) })
		if err != nil {
			return nil, r.templateError(done, templateFault{template: name, cause: err.Error()})
		}
		owner, file := done.find(name)
		for i, object := range objects {
			document := r.document(engine.Document{Value: object, Locator: &output{r, owner, file, name, i, object}}, owner)
			if document.Origin.Remote {
				document.Origin.Given = given.fieldsOf(object)
			}
			if events := HookEvents(object); events == nil {
				documents = append(documents, document)
			} else if !r.release.SkipHooks && !slices.Contains(events, "test") && !slices.Contains(events, "test-success") {
				hooks = append(hooks, document)
			}
		}
	}
	for _, hook := range hooks {
		// A hook may stand in for an object until the release has made it.
		if !slices.ContainsFunc(documents, func(other source.Document) bool { return sameObject(hook.Value, other.Value) }) {
			documents = append(documents, hook)
		}
	}
	return documents, nil
}

func (r *rendering) crds(ctx context.Context, done *attempt) (documents []source.Document, err error) {
	if r.release.SkipCRDs {
		return nil, nil
	}
	for _, crd := range done.chart.CRDObjects() {
		owner, name := done.find(crd.Filename)
		read, err := r.chart.crds.Get(crd.File, func() ([]engine.Document, error) {
			file, err := parse.Parse(ctx, cmp.Or(owner.place(name, 0).File, crd.Filename), crd.File.Data)
			if err != nil {
				return nil, err
			}
			return file.Documents, nil
		})
		if err != nil {
			return nil, err
		}
		for _, document := range read {
			if owner.dir == "" {
				document = engine.Document{Value: document.Value, Locator: source.Fixed(r.atRelease(crd.Filename))}
			}
			documents = append(documents, r.document(document, owner))
		}
	}
	return documents, nil
}

func (r *rendering) document(document engine.Document, owner *part) source.Document {
	return source.Document{Document: document, File: r.release.File, Origin: source.Origin{
		Renderer: "helm", Final: !r.hasUnknown, Inexact: r.release.Incomplete, MayHaveMore: r.release.MayHaveMore, Remote: owner.dir == "",
	}}
}

// atRelease is the place of what comes from a template that the user cannot edit.
func (r *rendering) atRelease(template string) engine.Source {
	at := cmp.Or(r.release.At, r.chart.root.place("Chart.yaml", 1))
	at.Template = template
	return at
}

// readOutput splits a template's output where Helm does, which YAML alone would not always.
func readOutput(ctx context.Context, text string) (objects []ast.Value, err error) {
	manifests := releaseutil.SplitManifests(text)
	for i := range len(manifests) {
		file, err := parse.Parse(ctx, "", []byte(manifests[fmt.Sprintf("manifest-%d", i)]))
		if broken, ok := errors.AsType[*parse.Error](err); ok {
			return nil, fmt.Errorf("its output is not YAML: line %d of object %d: %s", broken.Line, i+1, broken.Cause)
		} else if err != nil {
			return nil, err
		}
		for _, document := range file.Documents {
			object, ok := document.Value.(ast.Object)
			if !ok {
				return nil, errors.New("its output is YAML, but no object")
			}
			if object.Len() > 0 {
				objects = append(objects, object)
			}
		}
	}
	return objects, nil
}

// HookEvents lists the events at which Helm creates an object. It is nil for one that is no hook.
func HookEvents(object ast.Value) (events []string) {
	for event := range strings.SplitSeq(parse.Text(object, "metadata", "annotations", "helm.sh/hook"), ",") {
		if event = strings.ToLower(strings.TrimSpace(event)); event != "" {
			events = append(events, event)
		}
	}
	return events
}

func sameObject(a, b ast.Value) bool {
	same := func(keys ...string) bool { return parse.Text(a, keys...) == parse.Text(b, keys...) }
	return parse.Text(a, "metadata", "name") != "" && same("metadata", "name") && same("kind") && same("metadata", "namespace")
}
