package schematest

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"
	"sigs.k8s.io/yaml"

	"github.com/statute/statute"
	"github.com/statute/statute/engine"
	"github.com/statute/statute/test/testcluster"
)

var (
	seed  = flag.Uint64("seed", 1, "chooses the damaged objects")
	cases = flag.Int("cases", 300, "how many to try; there are several thousand")
)

const (
	crdFile = "testdata/crd.yaml"
	manager = "schematest"
	// Some refusals depend on the cluster, such as a nodePort outside its range.
	leastShareFound = 0.97
)

func TestAgreesWithAnAPIServer(t *testing.T) {
	server := start(t)
	var all []damaged
	for _, sound := range soundObjects(t) {
		if _, err := server.client(sound).Apply(t.Context(), sound.GetName(), sound, metav1.ApplyOptions{FieldManager: manager}); err != nil {
			t.Fatal(err)
		}
		all = append(all, everyDamage(sound)...)
	}
	rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	all = all[:min(*cases, len(all))]

	var valid []damaged
	t.Run("create", func(t *testing.T) {
		refusals := make([]error, len(all))
		for i, d := range all {
			// The server looks for an object of that name only once it has found this one valid.
			o := d.object()
			_, err := server.client(o).Create(t.Context(), o, metav1.CreateOptions{DryRun: []string{metav1.DryRunAll}, FieldValidation: metav1.FieldValidationStrict})
			if !apierrors.IsAlreadyExists(err) {
				refusals[i] = err
			} else if o.GetName() == d.sound.GetName() {
				valid = append(valid, d)
			}
		}
		compare(t, all, refusals, false)
	})
	t.Run("update", func(t *testing.T) {
		refusals := make([]error, len(valid))
		for i, d := range valid {
			o := d.object()
			_, refusals[i] = server.client(o).Apply(t.Context(), o.GetName(), o, metav1.ApplyOptions{DryRun: []string{metav1.DryRunAll}, FieldManager: manager})
			// Server-side apply has refusals of its own, such as for two variables of one name, which other clients do not meet.
			if refusals[i] != nil && !apierrors.IsInvalid(refusals[i]) {
				refusals[i] = nil
			}
		}
		compare(t, valid, refusals, true)
	})
	t.Run("cluster", func(t *testing.T) { againstCluster(t, server) })
}

func compare(t *testing.T, all []damaged, refusals []error, isUpdate bool) {
	t.Helper()
	found := statuteRefusals(t, all, isUpdate)
	var refused, missed int
	for i, d := range all {
		if refusals[i] != nil {
			refused++
		}
		switch {
		case refusals[i] == nil && found[i] != "":
			t.Errorf("the server accepts %s, but Statute says: %s", d, found[i])
		case refusals[i] != nil && found[i] == "":
			missed++
			t.Logf("missed %s: %v", d, refusals[i])
		}
	}
	t.Logf("of %d objects the server refuses %d, and Statute finds %d of those", len(all), refused, refused-missed)
	if refused == 0 || float64(refused-missed) < leastShareFound*float64(refused) {
		t.Error("that is too few")
	}
}

// statuteRefusals returns a message for each object that Statute refuses. One run takes them all, each on a line of its own.
func statuteRefusals(t *testing.T, all []damaged, isUpdate bool) map[int]string {
	t.Helper()
	var after, before []byte
	for i, d := range all {
		after, before = append(after, setApart(t, d.object(), i)...), append(before, setApart(t, d.sound.DeepCopy(), i)...)
	}
	input := statute.Input{Manifests: after, Inventory: []string{crdFile}}
	if isUpdate {
		file := filepath.Join(t.TempDir(), "before.json")
		check(t, os.WriteFile(file, before, 0o600))
		input.Inventory = append(input.Inventory, file)
	}
	evaluator, err := statute.New(t.Context(), statute.Options{})
	check(t, err)
	report, err := evaluator.Eval(t.Context(), input)
	check(t, err)
	found := map[int]string{}
	for _, v := range report.Violations {
		if v.Rule == "input/not-judged" {
			t.Errorf("%s: %s", all[v.Source.Line-1], v.Message)
		} else if strings.HasPrefix(v.Rule, "input/") && v.Severity != engine.Info {
			found[v.Source.Line-1] = v.Path + ": " + v.Message
		}
	}
	return found
}

func setApart(t *testing.T, o *unstructured.Unstructured, number int) []byte {
	t.Helper()
	if own := fmt.Sprint("case-", number); o.GetNamespace() == "" {
		o.SetName(own)
	} else {
		o.SetNamespace(own)
	}
	line, err := json.Marshal(o.Object)
	check(t, err)
	return append(line, '\n')
}

func soundObjects(t *testing.T) []*unstructured.Unstructured {
	t.Helper()
	files, err := filepath.Glob("testdata/sound/*.yaml")
	check(t, err)
	var objects []*unstructured.Unstructured
	for _, file := range files {
		content, err := os.ReadFile(file)
		check(t, err)
		for document := range strings.SplitSeq(string(content), "\n---\n") {
			o := &unstructured.Unstructured{}
			check(t, yaml.Unmarshal([]byte(document), o))
			if !slices.Contains([]string{"ClusterRole", "ClusterRoleBinding", "StorageClass"}, o.GetKind()) {
				o.SetNamespace(metav1.NamespaceDefault)
			}
			objects = append(objects, o)
		}
	}
	return objects
}

type server struct{ *testcluster.Cluster }

func start(t *testing.T) server {
	t.Helper()
	cluster, err := testcluster.Start("../..", t.TempDir())
	check(t, err)
	t.Cleanup(func() { check(t, cluster.Stop()) })
	_, err = cluster.Kubectl(t.Context(), "", "create", "-f", crdFile)
	check(t, err)
	check(t, cluster.InstallGatewayAPI(t.Context()))
	return server{cluster}
}

func (s server) client(o *unstructured.Unstructured) dynamic.ResourceInterface {
	resource, _ := meta.UnsafeGuessKindToResource(o.GroupVersionKind())
	if o.GetKind() == "Gateway" {
		resource.Resource = "gateways"
	}
	return s.Client.Resource(resource).Namespace(o.GetNamespace())
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
