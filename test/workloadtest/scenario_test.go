package workloadtest

import (
	"math/rand/v2"

	apps "k8s.io/api/apps/v1"
	core "k8s.io/api/core/v1"
	scheduling "k8s.io/api/scheduling/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

func coreKind(kind string) meta.TypeMeta { return meta.TypeMeta{APIVersion: "v1", Kind: kind} }

func amount(name core.ResourceName, text string) core.ResourceList {
	if text == "" {
		return nil
	}
	return core.ResourceList{name: resource.MustParse(text)}
}

// platform has Nodes so large that a Pod which fits an empty one also fits beside all the others.
func platform() []any {
	node := func(name string, labels map[string]string, taints ...core.Taint) *core.Node {
		room := core.ResourceList{"cpu": resource.MustParse("1000"), "memory": resource.MustParse("1Ti"), "pods": resource.MustParse("500")}
		return &core.Node{
			TypeMeta: coreKind("Node"), ObjectMeta: meta.ObjectMeta{Name: name, Labels: labels},
			Spec: core.NodeSpec{Taints: taints}, Status: core.NodeStatus{Capacity: room, Allocatable: room},
		}
	}
	return []any{
		node("plain", map[string]string{"pool": "plain", "rack": "3"}, core.Taint{Key: "busy", Effect: "PreferNoSchedule"}),
		node("gpu", map[string]string{"pool": "gpu", "rack": "12"}, core.Taint{Key: "gpu", Value: "big", Effect: "NoSchedule"}),
		&scheduling.PriorityClass{TypeMeta: meta.TypeMeta{APIVersion: "scheduling.k8s.io/v1", Kind: "PriorityClass"}, ObjectMeta: meta.ObjectMeta{Name: "high"}},
	}
}

// surroundings returns a namespace and what must be in it before its Deployment is.
func surroundings(r *rand.Rand, name string) []any {
	in := meta.ObjectMeta{Namespace: name, Name: "web"}
	objects := []any{
		&core.Namespace{TypeMeta: coreKind("Namespace"), ObjectMeta: meta.ObjectMeta{Name: name, Labels: seldom(r, 8,
			map[string]string{"pod-security.kubernetes.io/enforce": pick(r, "baseline", "restricted")})}},
		&core.ServiceAccount{TypeMeta: coreKind("ServiceAccount"), ObjectMeta: in},
	}
	if r.IntN(3) == 0 {
		item := pick(r,
			core.LimitRangeItem{Type: "Container", Max: amount("cpu", "1")},
			core.LimitRangeItem{Type: "Container", Min: amount("cpu", "200m")},
			core.LimitRangeItem{Type: "Container", Default: amount("cpu", "300m"), DefaultRequest: amount("cpu", "100m")},
			core.LimitRangeItem{Type: "Container", MaxLimitRequestRatio: amount("cpu", "2")},
			core.LimitRangeItem{Type: "Pod", Max: amount("cpu", "2")},
			core.LimitRangeItem{Type: "Pod", Min: amount("cpu", "300m")},
		)
		objects = append(objects, &core.LimitRange{TypeMeta: coreKind("LimitRange"), ObjectMeta: in, Spec: core.LimitRangeSpec{Limits: []core.LimitRangeItem{item}}})
	}
	if r.IntN(4) == 0 {
		objects = append(objects, &core.ResourceQuota{TypeMeta: coreKind("ResourceQuota"), ObjectMeta: in, Spec: core.ResourceQuotaSpec{
			Hard:   amount(pick[core.ResourceName](r, "cpu", "requests.cpu", "limits.cpu"), pick(r, "600m", "2", "10")),
			Scopes: seldom(r, 4, []core.ResourceQuotaScope{pick[core.ResourceQuotaScope](r, "Terminating", "NotTerminating", "NotBestEffort")}),
		}})
	}
	return objects
}

func sizedContainer(r *rand.Rand, name string) core.Container {
	size := pick(r, [2]string{}, [2]string{"100m", ""}, [2]string{"500m", ""}, [2]string{"", "0.5"}, [2]string{"100m", "1"}, [2]string{"1", "2"})
	if r.IntN(25) == 0 {
		size = [2]string{"2000", ""}
	}
	return core.Container{Name: name, Image: "web", Resources: core.ResourceRequirements{Requests: amount("cpu", size[0]), Limits: amount("cpu", size[1])}}
}

func affinity(key string, operator core.NodeSelectorOperator, values ...string) *core.Affinity {
	term := core.NodeSelectorTerm{MatchExpressions: []core.NodeSelectorRequirement{{Key: key, Operator: operator, Values: values}}}
	return &core.Affinity{NodeAffinity: &core.NodeAffinity{
		RequiredDuringSchedulingIgnoredDuringExecution: &core.NodeSelector{NodeSelectorTerms: []core.NodeSelectorTerm{term}},
	}}
}

// application returns a Deployment, its Service, and perhaps its claim.
func application(r *rand.Rand, namespace string) []any {
	in, labels := meta.ObjectMeta{Namespace: namespace, Name: "web"}, map[string]string{"app": "web"}
	pod := core.PodSpec{
		Containers:         []core.Container{sizedContainer(r, "main")},
		InitContainers:     seldom(r, 2, []core.Container{sizedContainer(r, "side")}),
		ServiceAccountName: seldom(r, 5, "web", "web", "absent"),
		PriorityClassName:  seldom(r, 6, "high", "system-node-critical", "absent"),
		RuntimeClassName:   seldom(r, 30, new("absent")),
		NodeSelector:       seldom(r, 4, map[string]string{"pool": pick(r, "plain", "gpu", "gpu", "absent")}),
		Affinity:           seldom(r, 4, affinity("rack", "Gt", "5"), affinity("rack", "Lt", "5"), affinity("pool", "NotIn", "plain"), affinity("zone", "Exists")),
		Tolerations: seldom(r, 2, []core.Toleration{pick(r, core.Toleration{Operator: "Exists"}, core.Toleration{Key: "gpu", Value: "big"},
			core.Toleration{Key: "gpu"}, core.Toleration{Key: "gpu", Operator: "Exists", Effect: "NoExecute"})}),
	}
	pod.Containers[0].Ports = []core.ContainerPort{{Name: "http", ContainerPort: 8080}}
	for i := range pod.InitContainers {
		pod.InitContainers[i].Ports = []core.ContainerPort{{Name: "side", ContainerPort: 9090}}
		pod.InitContainers[i].RestartPolicy = seldom(r, 2, new(core.ContainerRestartPolicyAlways))
	}
	var objects []any
	if r.IntN(10) == 0 {
		pod.Volumes = []core.Volume{{Name: "v", VolumeSource: core.VolumeSource{PersistentVolumeClaim: &core.PersistentVolumeClaimVolumeSource{ClaimName: "web"}}}}
		objects = seldom(r, 2, []any{&core.PersistentVolumeClaim{TypeMeta: coreKind("PersistentVolumeClaim"), ObjectMeta: in, Spec: core.PersistentVolumeClaimSpec{
			AccessModes: []core.PersistentVolumeAccessMode{"ReadWriteOnce"}, StorageClassName: new("absent"),
			Resources: core.VolumeResourceRequirements{Requests: amount("storage", "1Gi")},
		}}})
	}
	return append(objects,
		&apps.Deployment{TypeMeta: meta.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"}, ObjectMeta: in, Spec: apps.DeploymentSpec{
			Selector: &meta.LabelSelector{MatchLabels: labels},
			Template: core.PodTemplateSpec{ObjectMeta: meta.ObjectMeta{Labels: labels}, Spec: pod},
		}},
		&core.Service{TypeMeta: coreKind("Service"), ObjectMeta: in, Spec: core.ServiceSpec{
			Selector: pick(r, labels, labels, labels, labels, map[string]string{"app": "wbe"}, map[string]string{"app": "web", "tier": "front"}),
			Ports: []core.ServicePort{{
				Port: 80, Protocol: seldom(r, 6, core.ProtocolUDP),
				TargetPort: pick(r, intstr.FromString("http"), intstr.FromString("http"), intstr.FromString("side"), intstr.FromInt32(81)),
			}},
		}},
	)
}
