package engine

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"github.com/statute/statute/engine/internal/terms"
)

// object is an entry of data.objects: a Kubernetes object, or a part of a
// document that a pack recognised. It is never modified once it is in a world.
type object struct {
	id, kind, namespace, name string
	// written has only its namespace filled in or removed; value is what round 0 made of it.
	written, value *ast.Term
	document       Document
	// replaces are the places of earlier copies with other content.
	replaces []Source
	// part is nil for a Kubernetes object.
	part *part
}

type part struct {
	path    Path
	context *ast.Term
}

var (
	keyAPIVersion        = ast.StringTerm("apiVersion")
	keyKind              = ast.StringTerm("kind")
	keyMetadata          = ast.StringTerm("metadata")
	keyName              = ast.StringTerm("name")
	keyGenerateName      = ast.StringTerm("generateName")
	keyNamespace         = ast.StringTerm("namespace")
	keyNamespaceAssumed  = ast.StringTerm("namespaceAssumed")
	keyResourceVersion   = ast.StringTerm("resourceVersion")
	keyCreationTimestamp = ast.StringTerm("creationTimestamp")
	keyPath              = ast.StringTerm("path")
	keyContext           = ast.StringTerm("context")
)

func objectID(kind, namespace, name string) string {
	return kind + "/" + namespace + "/" + name
}

// kindOf returns the GROUP/Kind of a document that is a Kubernetes object.
func kindOf(document ast.Value) (string, bool) {
	term := ast.NewTerm(document)
	apiVersion, kind, metadata := terms.Text(terms.Field(term, keyAPIVersion)), terms.Text(terms.Field(term, keyKind)), terms.Field(term, keyMetadata)
	if apiVersion == "" || kind == "" || metadata == nil || metadata.Value == ast.NullValue {
		return "", false
	}
	return groupOf(apiVersion) + "/" + kind, true
}

func groupOf(apiVersion string) string {
	return apiVersion[:max(0, strings.LastIndex(apiVersion, "/"))]
}

// objectsIn returns what a document adds to the world: nothing, if it is to be
// skipped. The sequence number stands in where there is no name.
func (w *World) objectsIn(ctx context.Context, document Document, sequence int) ([]*object, error) {
	kind, isObject := kindOf(document.Value)
	if !isObject {
		return w.recognisedIn(ctx, document, sequence)
	}
	return []*object{w.objectIn(document, kind, sequence)}, nil
}

func (w *World) objectIn(document Document, kind string, sequence int) *object {
	o := &object{kind: kind, document: document, written: ast.NewTerm(document.Value)}
	metadata := terms.Field(o.written, keyMetadata)
	if o.name = terms.Text(terms.Field(metadata, keyName)); o.name == "" {
		o.name = fmt.Sprintf("%s#%09d", terms.Text(terms.Field(metadata, keyGenerateName)), sequence)
	}

	o.namespace = terms.Text(terms.Field(metadata, keyNamespace))
	switch {
	case w.engine.traitsOf(kind).clusterScoped, slices.Contains(w.settings.ClusterScoped, kind):
		if o.namespace != "" {
			o.namespace, o.written = "", terms.With(o.written, keyMetadata, terms.With(metadata, keyNamespace, nil))
		}
	case o.namespace == "" && terms.Text(terms.Field(metadata, keyResourceVersion)) != "":
		// An API server would have written the namespace, if the kind had one.
	case o.namespace == "":
		o.namespace = cmp.Or(w.settings.Namespace, "default")
		metadata = terms.With(metadata, keyNamespace, ast.StringTerm(o.namespace))
		o.written = terms.With(o.written, keyMetadata, terms.With(metadata, keyNamespaceAssumed, ast.InternedTerm(true)))
	}
	o.id, o.value = objectID(kind, o.namespace, o.name), o.written
	return o
}

func (w *World) recognisedIn(ctx context.Context, document Document, sequence int) ([]*object, error) {
	byPack, err := w.engine.book.Recognise.Run(ctx, &view{world: w}, ast.NewTerm(document.Value))
	if err != nil {
		return nil, err
	}
	var objects []*object
	for _, recognised := range byPack {
		claims := slices.Clone(terms.Members(recognised))
		slices.SortStableFunc(claims, func(a, b *ast.Term) int { return ast.Compare(terms.Field(a, keyPath), terms.Field(b, keyPath)) })
		for _, claim := range claims {
			var path Path
			steps := terms.Members(terms.Field(claim, keyPath))
			value, err := document.Value.Find(steps)
			if err == nil {
				err = terms.Decode(ast.NewArray(steps...), &path)
			}
			if err != nil {
				return nil, fmt.Errorf("a pack recognised %s, which the document does not hold: %w", claim, err)
			}
			o := &object{
				kind:     terms.Text(terms.Field(claim, keyKind)),
				name:     fmt.Sprintf("%09d.%09d", sequence, len(objects)),
				written:  ast.NewTerm(value),
				document: document,
				part:     &part{path: path, context: terms.Field(claim, keyContext)},
			}
			o.id, o.value = objectID(o.kind, "", o.name), o.written
			objects = append(objects, o)
		}
	}
	return objects, nil
}

// succeed notes that o takes the place of an earlier copy.
func (o *object) succeed(earlier *object) {
	if earlier.document.Inventory != o.document.Inventory {
		return
	}
	o.replaces = earlier.replaces
	if !content(earlier).Equal(content(o)) {
		o.replaces = append(slices.Clip(o.replaces), earlier.locate(nil))
	}
}

// keepAgeOf does as applying does: the object stays as old as the one in the cluster, and age decides conflicts.
func (o *object) keepAgeOf(live *object) {
	if created := terms.Field(terms.Field(live.written, keyMetadata), keyCreationTimestamp); created != nil {
		o.written = terms.With(o.written, keyMetadata, terms.With(terms.Field(o.written, keyMetadata), keyCreationTimestamp, created))
		o.value = o.written
	}
}

// content leaves out whether the namespace was written or assumed.
func content(o *object) *ast.Term {
	return terms.With(o.written, keyMetadata, terms.With(terms.Field(o.written, keyMetadata), keyNamespaceAssumed, nil))
}

// differsOnlyIn says whether a stage that ignores a field would take this for an earlier copy, which may be nil.
func (o *object) differsOnlyIn(field []string, earlier *object) bool {
	return field != nil && earlier != nil && o.part == nil && o.standsLike(earlier) &&
		terms.Identical(terms.Without(o.value, field), terms.Without(earlier.value, field))
}

// standsLike compares what data.subject says of two copies of an object.
func (o *object) standsLike(other *object) bool {
	return o.document.Inventory == other.document.Inventory && slices.Equal(o.replaces, other.replaces)
}

func (o *object) locate(path Path) Source {
	if o.document.Locator == nil {
		return Source{}
	}
	if o.part != nil {
		path = slices.Concat(o.part.path, path)
	}
	return o.document.Locator.Locate(path)
}

func (o *object) ref() Ref {
	metadata := terms.Field(o.written, keyMetadata)
	name := terms.Text(terms.Field(metadata, keyName))
	if name == "" {
		name = terms.Text(terms.Field(metadata, keyGenerateName))
	}
	return Ref{
		APIVersion: terms.Text(terms.Field(o.written, keyAPIVersion)),
		Kind:       terms.Text(terms.Field(o.written, keyKind)),
		Namespace:  o.namespace,
		Name:       name,
	}
}

// subjectKeys are those of data.subject.
var subjectKeys = []string{"id", "kind", "namespace", "name", "inventory", "replaces", "context"}

// subjectField returns one field of data.subject, or nil.
func (o *object) subjectField(key string) *ast.Term {
	if o == nil {
		return nil
	}
	switch key {
	case "id":
		return ast.StringTerm(o.id)
	case "kind":
		return ast.StringTerm(o.kind)
	case "namespace":
		return ast.StringTerm(o.namespace)
	case "name":
		return ast.StringTerm(o.name)
	case "inventory":
		return ast.InternedTerm(o.document.Inventory)
	case "replaces":
		if o.replaces == nil {
			return ast.InternedEmptyArray
		}
		return ast.NewTerm(ast.MustInterfaceToValue(o.replaces))
	case "context":
		if o.part != nil {
			return o.part.context
		}
	}
	return nil
}
