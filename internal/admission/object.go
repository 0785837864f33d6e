package admission

import (
	"errors"
	"maps"
	"reflect"

	"github.com/open-policy-agent/opa/v1/ast"
	"k8s.io/apimachinery/pkg/util/json"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source/parse"
)

// admitted tells the rules that nothing is filled in after admission, so a ${VAR} is final text.
var admitted = []engine.Fact{{Index: "source.environment", Key: "this", Value: ast.MustParseTerm(`{"final": true}`).Value}}

// object is a Kubernetes object of any kind, as decoded from JSON.
type object map[string]any

func (o object) metadata() map[string]any {
	metadata, _ := o["metadata"].(map[string]any)
	return metadata
}

// asWritten leaves what a person or a tool applied. So policies see what they would in
// a file, and a controller that writes a status causes no evaluation.
func (o object) asWritten() object {
	cluster.Scrub(o)
	delete(o, "status")
	for _, key := range []string{"uid", "resourceVersion", "generation"} {
		delete(o.metadata(), key)
	}
	return o
}

// decodeObject reads one side of a request. What it does not name is taken from the request.
func decodeObject(raw []byte, namespace, name string) (object, error) {
	var o object
	// The decoder's message could quote the object.
	if json.Unmarshal(raw, (*map[string]any)(&o)) != nil {
		return nil, errors.New("is missing, or is no JSON object")
	}
	apiVersion, _ := o["apiVersion"].(string)
	kind, _ := o["kind"].(string)
	if apiVersion == "" || kind == "" || o.metadata() == nil {
		return nil, errors.New("lacks its apiVersion, kind or metadata")
	}
	for key, fallback := range map[string]string{"namespace": namespace, "name": name} {
		if o.text(key) == "" && fallback != "" {
			o.metadata()[key] = fallback
		}
	}
	return o.asWritten(), nil
}

// text returns a field of the metadata.
func (o object) text(key string) string {
	text, _ := o.metadata()[key].(string)
	return text
}

func (o object) isTerminating() bool { return o.text("deletionTimestamp") != "" }

// differsOnlyInBookkeeping says whether an update is one that controllers make to get on with their work.
func (o object) differsOnlyInBookkeeping(old object) bool {
	essence := func(o object) object {
		metadata := maps.Clone(o.metadata())
		delete(metadata, "finalizers")
		delete(metadata, "ownerReferences")
		o = maps.Clone(o)
		o["metadata"] = metadata
		return o
	}
	return reflect.DeepEqual(essence(o), essence(old))
}

// document returns nil for a nil object.
func (o object) document(converter *parse.Converter) *engine.Document {
	if o == nil {
		return nil
	}
	return &engine.Document{Value: converter.Value(map[string]any(o))}
}
