package workloadtest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	apps "k8s.io/api/apps/v1"
	core "k8s.io/api/core/v1"
	discovery "k8s.io/api/discovery/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testcluster"
	"github.com/statute/statute/test/testtool"
)

const scenarios = 120

// The outcomes, from the earliest failure on.
const (
	failedCreate = "FailedCreate"
	pending      = "Pending"
	noEndpoints  = "no endpoints"
	serving      = "serving"
)

var podResource = core.SchemeGroupVersion.WithResource("pods")

func TestOutcomesAgreeWithARealControlPlane(t *testing.T) {
	cluster, err := testcluster.StartWithControllers(t.Context(), testtool.Root(t), t.TempDir())
	if errors.Is(err, fs.ErrNotExist) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	testtool.Check(t, err)
	defer func() { testtool.Check(t, cluster.Stop()) }()

	r := rand.New(rand.NewPCG(3, 4))
	first, second := platform(), []any{}
	for i := range scenarios {
		first, second = append(first, surroundings(r, fmt.Sprint("n", i))...), append(second, application(r, fmt.Sprint("n", i))...)
	}
	create(t, cluster, first)
	testtool.Check(t, testcluster.Eventually(t.Context(), func() error { return isPrepared(t.Context(), cluster) }))
	create(t, cluster, second)
	var got map[string]string
	testtool.Check(t, testcluster.Eventually(t.Context(), func() (err error) {
		got, err = outcomes(t.Context(), cluster)
		return err
	}))

	predicted, tally := predict(t, slices.Concat(first, second)), map[string]int{}
	settled := func() error {
		addEndpoints(t.Context(), cluster, got)
		var wrong []error
		for namespace, outcome := range got {
			if want := outcomeOf(predicted[namespace]); want != outcome {
				wrong = append(wrong, fmt.Errorf("%s: the cluster gives %s, and Statute %s: %v", namespace, outcome, want, predicted[namespace]))
			}
		}
		return errors.Join(wrong...)
	}
	testtool.Check(t, testcluster.Eventually(t.Context(), settled))
	for _, outcome := range got {
		tally[outcome]++
	}
	for _, outcome := range []string{failedCreate, pending, noEndpoints, serving} {
		if tally[outcome] < scenarios/10 {
			t.Errorf("%s is hardly tested", outcome)
		}
	}
	t.Log(tally)
}

func outcomeOf(violations []engine.Violation) string {
	has := func(test func(engine.Violation) bool) bool { return slices.ContainsFunc(violations, test) }
	waits := func(v engine.Violation) bool {
		return v.Resource.Kind == "PersistentVolumeClaim" || v.Rule == "workload/claim-not-found" || v.Rule == "workload/unschedulable"
	}
	switch {
	case has(func(v engine.Violation) bool { return v.Resource.Kind == "Deployment" && !waits(v) }):
		return failedCreate
	case has(waits):
		return pending
	case len(violations) > 0:
		return noEndpoints
	}
	return serving
}

func create(t *testing.T, cluster *testcluster.Cluster, objects []any) {
	t.Helper()
	var stream []byte
	for _, object := range objects {
		stream = append(stream, testtool.Must(json.Marshal(object))...)
	}
	_, err := cluster.Kubectl(t.Context(), string(stream), "create", "--validate=false", "-f", "-")
	testtool.Check(t, err)
}

func list[T any](ctx context.Context, cluster *testcluster.Cluster, resource schema.GroupVersionResource) []T {
	var decoded struct{ Items []T }
	encoded := testtool.Must(testtool.Must(cluster.Client.Resource(resource).List(ctx, meta.ListOptions{})).MarshalJSON())
	if err := json.Unmarshal(encoded, &decoded); err != nil {
		panic(err)
	}
	return decoded.Items
}

// isPrepared waits for what the API server would refuse any Pod without.
func isPrepared(ctx context.Context, cluster *testcluster.Cluster) error {
	accounts := list[core.ServiceAccount](ctx, cluster, core.SchemeGroupVersion.WithResource("serviceaccounts"))
	accounts = slices.DeleteFunc(accounts, func(a core.ServiceAccount) bool { return a.Name != "default" || a.Namespace[0] != 'n' })
	quotas := list[core.ResourceQuota](ctx, cluster, core.SchemeGroupVersion.WithResource("resourcequotas"))
	if len(accounts) < scenarios || slices.ContainsFunc(quotas, func(q core.ResourceQuota) bool { return len(q.Status.Used) == 0 }) {
		return errors.New("a default ServiceAccount or a quota's status is still missing")
	}
	return nil
}

// outcomes fails until every Deployment has got as far as it can. It gives each scheduled Pod an address, as a kubelet would.
func outcomes(ctx context.Context, cluster *testcluster.Cluster) (map[string]string, error) {
	found := map[string]string{}
	for _, set := range list[apps.ReplicaSet](ctx, cluster, apps.SchemeGroupVersion.WithResource("replicasets")) {
		if slices.ContainsFunc(set.Status.Conditions, func(c apps.ReplicaSetCondition) bool { return c.Reason == failedCreate }) {
			found[set.Namespace] = failedCreate
		}
	}
	for i, pod := range list[core.Pod](ctx, cluster, podResource) {
		switch {
		case pod.Spec.NodeName != "" && pod.Status.PodIP == "":
			address := fmt.Appendf(nil, `{"status": {"podIP": "192.0.2.%d"}}`, i+1)
			if _, err := cluster.Client.Resource(podResource).Namespace(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, address, meta.PatchOptions{}, "status"); err != nil {
				return nil, err
			}
		case pod.Spec.NodeName != "":
			found[pod.Namespace] = noEndpoints
		case slices.ContainsFunc(pod.Status.Conditions, func(c core.PodCondition) bool { return c.Reason == core.PodReasonUnschedulable }):
			found[pod.Namespace] = pending
		}
	}
	if len(found) < scenarios {
		return nil, fmt.Errorf("only %d of %d Deployments have an outcome", len(found), scenarios)
	}
	return found, nil
}

func addEndpoints(ctx context.Context, cluster *testcluster.Cluster, found map[string]string) {
	for _, slice := range list[discovery.EndpointSlice](ctx, cluster, discovery.SchemeGroupVersion.WithResource("endpointslices")) {
		if len(slice.Endpoints) > 0 && len(slice.Ports) > 0 {
			found[slice.Namespace] = serving
		}
	}
}
