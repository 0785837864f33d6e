package fleet

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestValuesForOneCluster(t *testing.T) {
	oslo := &cluster{
		ObjectMeta:     metav1.ObjectMeta{Namespace: "stores", Name: "oslo", Labels: map[string]string{"region": "north"}},
		templateValues: map[string]any{"zones": []any{"a", "b"}},
	}
	for helm, want := range map[string]string{
		`values: {a: "${ .ClusterName | upper }", b: global.fleet.clusterLabels.region}`: `{"a":"OSLO","b":"north"}`,
		`values: {a: {x: 1, z: 1}}, valuesFiles: [more.yaml], chart: .`:                  `{"a":{"x":2,"z":1}}`,
		`values: {a: {x: 1}}, templateValues: {a: "${ .ClusterValues.zones | toJson }"}`: `{"a":["a","b"]}`,
		`values: {a: "${HOME}"}, disablePreProcess: true`:                                `{"a":"${HOME}"}`,
		`values: {a: "${HOME}"}`:                          `null helm.values.a  function "HOME" not defined`,
		`values: {a: ["${ .ClusterLabels.zone }"]}`:       `null helm.values.a[0] .ClusterLabels.zone at`,
		`values: {a: '${ index .ClusterLabels "zone" }'}`: `helm.values.a .ClusterLabels.zone`,
		`values: {a: global.fleet.clusterLabels.zone}`:    `{"a":""} helm.values.a .ClusterLabels.zone`,
		`values: {a: "${ range 9999999999 }${ end }"}`:    `which is the limit`,
		`values: {a: '${ env "HOME" }'}`:                  `function "env" not defined`,
	} {
		folder := repositoryOf(map[string]string{"fleet.yaml": "helm: {" + helm + "}", "more.yaml": "a: {x: 2}"}).At(".")
		b := readBundle(t.Context(), site{folder, folder.Join("fleet.yaml"), "web"}, &gitRepo{})
		p := &preprocessor{variant: newVariant(b, b.layers()), cluster: oslo}
		got, err := json.Marshal(p.preprocess(t.Context()))
		for _, fault := range p.faults {
			got = fmt.Appendf(got, " %s %s %s", fault.Path, fault.Lacks, fault.Error)
		}
		if err != nil || !strings.Contains(string(got), want) {
			t.Errorf("%s: got %s, want %s", helm, got, want)
		}
	}
}
