// Package kstatustest compares the readiness pack with the library that it follows.
package kstatustest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/policies"
)

const objectsPerShape = 250

func TestKstatusModeAgreesWithKstatus(t *testing.T) {
	// kstatus reads the real clock, so the policies are given it too.
	now := time.Now()
	g := generator{rand.New(rand.NewPCG(37, 2)), now}

	objects := map[string]*unstructured.Unstructured{}
	input := engine.Input{Settings: engine.Settings{Now: now, Parameters: map[string]any{"readiness.mode": "kstatus"}}}
	for _, s := range shapes(now) {
		for range objectsPerShape {
			name := fmt.Sprintf("object-%d", len(objects))
			objects[name] = g.object(s, name)
			input.Documents = append(input.Documents, engine.Document{Value: ast.MustInterfaceToValue(objects[name].Object)})
		}
	}

	e, err := engine.New(policies.FS)
	if err != nil {
		t.Fatal(err)
	}
	world, err := e.Evaluate(t.Context(), input)
	if err != nil {
		t.Fatal(err)
	}
	resources := world.Report().Resources
	if len(resources) != len(objects) {
		t.Fatalf("got %d resources for %d objects", len(resources), len(objects))
	}

	reached := map[string]bool{}
	for _, resource := range resources {
		object := objects[resource.Name]
		want := status.UnknownStatus
		if result, err := status.Compute(object); err == nil {
			want = result.Status
		}
		reached[resource.Kind+" "+want.String()] = true
		if got := resource.Readiness; got == nil || got.State != want.String() || got.Message == "" {
			written, _ := json.Marshal(object.Object)
			t.Errorf("got %+v, but kstatus says %s of %s", got, want, written)
		}
	}
	for _, s := range shapes(now) {
		for _, state := range []string{"Current", "InProgress", "Failed", "Terminating", "Unknown"} {
			if !reached[s.kind+" "+state] {
				t.Errorf("no generated %s is %s", s.kind, state)
			}
		}
	}
}

// A shape lists what kstatus reads of a kind. The first of any choices is the healthy one.
type shape struct {
	apiVersions []string
	kind        string
	fields      map[string][]any
	conditions  []string
}

func shapes(now time.Time) []shape {
	apps, core := []string{"apps/v1", "extensions/v1beta1", "example.com/v1"}, []string{"v1", "example.com/v1"}
	return []shape{
		{apps, "Deployment", counted("replicas updatedReplicas readyReplicas availableReplicas", map[string][]any{
			"spec.progressDeadlineSeconds": {int64(600), int64(2147483647)},
		}), []string{"Progressing True NewReplicaSetAvailable", "Available True", "Progressing False ProgressDeadlineExceeded"}},
		{apps, "StatefulSet", counted("replicas updatedReplicas readyReplicas currentReplicas", map[string][]any{
			"spec.updateStrategy.type":                    {"RollingUpdate", "OnDelete"},
			"spec.updateStrategy.rollingUpdate.partition": {absent, int64(0), int64(1), int64(-1)},
			"status.currentRevision":                      {"a", "b"},
			"status.updateRevision":                       {"a", ""},
		}), nil},
		{apps, "DaemonSet", counted("desiredNumberScheduled currentNumberScheduled updatedNumberScheduled numberAvailable numberReady", nil), nil},
		{apps, "ReplicaSet", counted("replicas fullyLabeledReplicas readyReplicas availableReplicas", nil), []string{"ReplicaFailure True"}},
		{core, "Pod", map[string][]any{
			"status.phase":             {"Running", "Pending", "Succeeded", "Failed", "Unknown", ""},
			"status.containerStatuses": {waiting("CrashLoopBackOff"), waiting("ErrImagePull"), []any{map[string]any{}}},
		}, []string{"Ready True", "PodScheduled False Unschedulable"}},
		{core, "Pod", map[string][]any{
			"status.phase":               {"Pending"},
			"metadata.creationTimestamp": {stamp(now.Add(-time.Hour)), stamp(now.Add(time.Hour)), "yesterday"},
		}, []string{"PodScheduled False Unschedulable"}},
		{[]string{"batch/v1"}, "Job", map[string][]any{
			"status.startTime": {stamp(now), ""},
			"spec.suspend":     {true},
		}, []string{"Complete True", "Failed True", "Suspended True"}},
		{core, "Service", map[string][]any{"spec.type": {"LoadBalancer", "ClusterIP"}, "spec.clusterIP": {"192.0.2.1", ""}}, nil},
		{core, "PersistentVolumeClaim", map[string][]any{"status.phase": {"Bound", "Pending", "Lost"}}, nil},
		{[]string{"apiextensions.k8s.io/v1"}, "CustomResourceDefinition", nil,
			[]string{"Established True", "Established False Installing", "NamesAccepted True"}},
		{core, "ConfigMap", nil, nil},
		{core, "Secret", nil, nil},
		{[]string{"batch/v1"}, "CronJob", nil, nil},
		{[]string{"policy/v1"}, "PodDisruptionBudget", nil, nil},
		{[]string{"example.com/v1"}, "Widget", map[string][]any{"status.phase": {"Failed"}}, []string{"Ready True", "Ready Unknown"}},
	}
}

func counted(statusFields string, others map[string][]any) map[string][]any {
	counts := []any{int64(2), int64(1), int64(3), int64(0), int64(-1)}
	fields := map[string][]any{"spec.replicas": counts}
	for field := range strings.FieldsSeq(statusFields) {
		fields["status."+field] = counts
	}
	maps.Copy(fields, others)
	return fields
}

func waiting(reason string) []any {
	return []any{map[string]any{"name": "app", "state": map[string]any{"waiting": map[string]any{"reason": reason}}}}
}

func stamp(at time.Time) string { return at.UTC().Format(time.RFC3339) }

// absent stands for a field that is left out.
var absent any = struct{}{}

type generator struct {
	*rand.Rand
	now time.Time
}

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// choose leans to the healthy value, so that the later tests of a kind are reached too.
func (g generator) choose(odds int, choices []any) any {
	switch {
	case g.oneIn(3 * odds):
		return pick[any](g, absent, absent, nil, "2", 2.5, true, false, []any{}, map[string]any{})
	case g.oneIn(odds):
		return pick(g, choices...)
	}
	return choices[0]
}

func (g generator) object(s shape, name string) *unstructured.Unstructured {
	object := map[string]any{"kind": s.kind, "apiVersion": s.apiVersions[0]}
	if g.oneIn(5) {
		object["apiVersion"] = pick(g, s.apiVersions...)
	}
	set(object, "metadata.name", name)
	set(object, "metadata.uid", name)
	set(object, "metadata.generation", g.choose(15, []any{int64(2), int64(1)}))
	set(object, "metadata.deletionTimestamp", g.choose(8, []any{absent, "", stamp(g.now)}))
	set(object, "status.observedGeneration", g.choose(15, []any{int64(2), int64(1), int64(3)}))
	set(object, "status.conditions", g.choose(15, []any{g.conditions(s)}))
	for _, path := range slices.Sorted(maps.Keys(s.fields)) {
		set(object, path, g.choose(max(2, len(s.fields)/2), s.fields[path]))
	}
	set(object, pick(g, "spec", "status"), g.choose(10, []any{absent}))
	return &unstructured.Unstructured{Object: object}
}

func (g generator) conditions(s shape) []any {
	conditions := []any{}
	add := func(written string) {
		words := append(strings.Fields(written), "Other")
		condition := map[string]any{}
		set(condition, "type", g.choose(30, []any{words[0]}))
		set(condition, "status", g.choose(6, []any{words[1], "True", "False", "Unknown", "true"}))
		set(condition, "reason", g.choose(10, []any{words[2], "Other"}))
		set(condition, "message", g.choose(30, []any{"why"}))
		var member any = condition
		if g.oneIn(60) {
			member = pick[any](g, nil, "Ready", false, []any{})
		}
		conditions = slices.Insert(conditions, g.IntN(len(conditions)+1), member)
	}
	for _, written := range s.conditions {
		if !g.oneIn(3) {
			add(written)
		}
	}
	for _, written := range []string{"Ready False", "Reconciling True", "Stalled True"} {
		if g.oneIn(12) {
			add(written)
		}
	}
	return conditions
}

func set(object map[string]any, path string, value any) {
	if _, leftOut := value.(struct{}); leftOut {
		return
	}
	// It fails only below a field that is no map, and parents are replaced last.
	if err := unstructured.SetNestedField(object, value, strings.Split(path, ".")...); err != nil {
		panic(err)
	}
}
