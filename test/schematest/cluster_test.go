package schematest

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/evaluate"
	"github.com/statute/statute/internal/source/parse"
	"github.com/statute/statute/policies"
)

// againstCluster takes a server that holds the sound objects, with all that it has added to them.
func againstCluster(t *testing.T, server server) {
	objects := soundObjects(t)
	changes := map[string][]string{"Queue": {"spec", "engine"}, "RoleBinding": {"roleRef", "name"}, "StatefulSet": {"spec", "serviceName"}}
	var manifests bytes.Buffer
	for _, o := range objects {
		if path := changes[o.GetKind()]; path != nil {
			check(t, unstructured.SetNestedField(o.Object, "other", path...))
		}
		check(t, json.NewEncoder(&manifests).Encode(o.Object))
	}
	client, err := cluster.Connect(server.Kubeconfig, "")
	check(t, err)
	eng, err := engine.New(policies.FS)
	check(t, err)
	// With no other pack, nothing is listed, so each object and CRD has to be asked for by name.
	result, err := evaluate.Run(t.Context(), eng, evaluate.Options{
		Paths: []string{parse.Stdin}, Stdin: &manifests, Cluster: client.Snapshot(), Settings: engine.Settings{Packs: []string{"input"}},
	})
	check(t, err)
	var got []string
	for _, v := range result.Report.Violations {
		got = append(got, v.Rule+" "+v.Path)
	}
	slices.Sort(got)
	want := []string{"input/immutable-field roleRef.name", "input/immutable-field spec.engine", "input/immutable-field spec.serviceName"}
	if !slices.Equal(got, want) || len(result.Report.KindsWithoutSchema) > 0 {
		t.Errorf("got %q and no schema for %q, want %q", got, result.Report.KindsWithoutSchema, want)
	}
}
