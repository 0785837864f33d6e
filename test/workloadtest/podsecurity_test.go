package workloadtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	core "k8s.io/api/core/v1"
	meta "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/statute/statute/test/testtool"
)

// A Pod starts out meeting the restricted level, and each field strays from that one time in strayOneIn.
const strayOneIn = 14

// usually gives the first value unless the field strays.
func usually[T any](r *rand.Rand, usual T, others ...T) T {
	if r.IntN(strayOneIn) == 0 {
		return pick(r, others...)
	}
	return usual
}

func seccomp(r *rand.Rand, usual *core.SeccompProfile) *core.SeccompProfile {
	return usually(r, usual, nil, &core.SeccompProfile{Type: "Unconfined"}, &core.SeccompProfile{Type: "Localhost"})
}

func appArmor(r *rand.Rand) *core.AppArmorProfile {
	return usually(r, nil, &core.AppArmorProfile{Type: "Unconfined"}, &core.AppArmorProfile{Type: "RuntimeDefault"})
}

func seLinux(r *rand.Rand) *core.SELinuxOptions {
	return usually(r, nil, &core.SELinuxOptions{Type: pick(r, "container_t", "container_engine_t", "spc_t"), Level: "s0"},
		&core.SELinuxOptions{User: "root"}, &core.SELinuxOptions{Role: "a"})
}

func windows(r *rand.Rand) *core.WindowsSecurityContextOptions {
	return usually(r, nil, &core.WindowsSecurityContextOptions{HostProcess: new(pick(r, true, false))})
}

func secureContainer(r *rand.Rand, name string) core.Container {
	host := pick(r, "", "192.0.2.1")
	return core.Container{
		Name:         name,
		Ports:        []core.ContainerPort{{ContainerPort: 80, HostPort: usually[int32](r, 0, 80)}},
		StartupProbe: usually(r, nil, &core.Probe{ProbeHandler: core.ProbeHandler{TCPSocket: &core.TCPSocketAction{Host: host}}}),
		Lifecycle:    usually(r, nil, &core.Lifecycle{PreStop: &core.LifecycleHandler{HTTPGet: &core.HTTPGetAction{Host: host}}}),
		SecurityContext: usually(r, &core.SecurityContext{
			AllowPrivilegeEscalation: usually(r, new(false), nil, new(true)),
			Privileged:               usually(r, nil, new(false), new(true)),
			RunAsNonRoot:             usually(r, nil, new(false), new(true)),
			RunAsUser:                usually(r, nil, new(int64(0)), new(int64(1))),
			ProcMount:                usually(r, nil, new(core.DefaultProcMount), new(core.UnmaskedProcMount)),
			Capabilities: &core.Capabilities{
				Drop: []core.Capability{usually[core.Capability](r, "ALL", "all", "NET_RAW")},
				Add:  []core.Capability{usually[core.Capability](r, "NET_BIND_SERVICE", "CHOWN", "SYS_ADMIN")},
			},
			SeccompProfile: seccomp(r, nil), AppArmorProfile: appArmor(r), SELinuxOptions: seLinux(r), WindowsOptions: windows(r),
		}, nil),
	}
}

func securePod(r *rand.Rand, namespace string) *core.Pod {
	pod := &core.Pod{
		TypeMeta:   meta.TypeMeta{APIVersion: "v1", Kind: "Pod"},
		ObjectMeta: meta.ObjectMeta{Name: "a", Namespace: namespace},
		Spec: core.PodSpec{
			HostNetwork: usually(r, false, true), HostPID: usually(r, false, true), HostIPC: usually(r, false, true),
			HostUsers:      seldom(r, 3, new(false), new(false), new(true)),
			OS:             seldom(r, 3, &core.PodOS{Name: "windows"}, &core.PodOS{Name: "linux"}),
			Containers:     []core.Container{secureContainer(r, "main")},
			InitContainers: seldom(r, 3, []core.Container{secureContainer(r, "init")}),
			EphemeralContainers: seldom(r, 5, []core.EphemeralContainer{
				{EphemeralContainerCommon: core.EphemeralContainerCommon(secureContainer(r, "debug"))},
			}),
			Volumes: []core.Volume{{Name: "v", VolumeSource: usually(r, core.VolumeSource{EmptyDir: &core.EmptyDirVolumeSource{}},
				core.VolumeSource{HostPath: &core.HostPathVolumeSource{Path: "/"}}, core.VolumeSource{NFS: &core.NFSVolumeSource{}},
				core.VolumeSource{Image: &core.ImageVolumeSource{}})}},
			SecurityContext: usually(r, &core.PodSecurityContext{
				RunAsNonRoot: usually(r, new(true), nil, new(false)),
				RunAsUser:    usually(r, nil, new(int64(0))),
				Sysctls: seldom(r, 5, []core.Sysctl{{Name: pick(r, "kernel.msgmax", "net.ipv4.tcp_syncookies", "net.ipv4.tcp_rmem",
					"net.ipv4.ip_local_reserved_ports", "net.ipv4.tcp_fin_timeout", "net.ipv4.tcp_notsent_lowat")}}),
				SeccompProfile:  seccomp(r, &core.SeccompProfile{Type: "RuntimeDefault"}),
				AppArmorProfile: appArmor(r), SELinuxOptions: seLinux(r), WindowsOptions: windows(r),
			}, nil),
		},
	}
	if name := seldom(r, 4, "container.apparmor.security.beta.kubernetes.io/main", "seccomp.security.alpha.kubernetes.io/pod",
		"container.seccomp.security.alpha.kubernetes.io/main"); name != "" {
		pod.Annotations = map[string]string{name: pick(r, "", "unconfined", "runtime/default", "docker/default", "localhost/a")}
	}
	return pod
}

func enforcing(r *rand.Rand, name string) *core.Namespace {
	labels := map[string]string{api.EnforceLevelLabel: usually(r, pick(r, "baseline", "restricted"), "privileged", "Baseline")}
	// Each version at which a check changed, and the one before it.
	minor := pick(r, 1, 8, 19, 22, 23, 25, 27, 29, 31, 32, 34, 35, 37, 99) - r.IntN(2)
	if r.IntN(5) > 0 {
		labels[api.EnforceVersionLabel] = usually(r, fmt.Sprint("v1.", minor), "latest", "1.20")
	}
	return &core.Namespace{TypeMeta: meta.TypeMeta{APIVersion: "v1", Kind: "Namespace"}, ObjectMeta: meta.ObjectMeta{Name: name, Labels: labels}}
}

var listedReasons = regexp.MustCompile(`violates PodSecurity "[^"]*" \((.*)\), so`)

func TestPodSecurityAgreesWithTheAPIServersLibrary(t *testing.T) {
	const pods = 500
	evaluator := testtool.Must(policy.NewEvaluator(policy.DefaultChecks(), nil))
	privileged := api.LevelVersion{Level: api.LevelPrivileged, Version: api.LatestVersion()}
	r := rand.New(rand.NewPCG(1, 2))
	var objects []any
	want, seen := make([][]string, pods), map[string]bool{}
	for i := range pods {
		namespace := enforcing(r, fmt.Sprint("n", i))
		pod := securePod(r, namespace.Name)
		objects = append(objects, namespace, pod)
		// A label that does not parse is an error here, and still gives the policy that is enforced.
		enforced, _ := api.PolicyToEvaluate(namespace.Labels, api.Policy{Enforce: privileged, Audit: privileged, Warn: privileged})
		for _, reason := range policy.AggregateCheckResults(evaluator.EvaluatePod(enforced.Enforce, &pod.ObjectMeta, &pod.Spec)).ForbiddenReasons {
			reason = strings.Replace(reason, "AppArmor profiles", "AppArmor profile", 1)
			want[i], seen[reason] = append(want[i], reason), true
		}
		slices.Sort(want[i])
	}

	predicted := predict(t, objects)
	for i := range pods {
		var got []string
		for _, v := range predicted[fmt.Sprint("n", i)] {
			if v.Rule == "workload/pod-security" {
				got = strings.Split(listedReasons.FindStringSubmatch(v.Message)[1], ", ")
			}
		}
		if !slices.Equal(got, want[i]) {
			t.Errorf("got %q, want %q for\n%s", got, want[i], testtool.Must(json.Marshal(objects[2*i:2*i+2])))
		}
	}
	// The two checks of seccomp share a reason, as do the two of procMount.
	if len(seen) != len(policy.DefaultChecks())-2 {
		t.Errorf("not every one of the library's %d checks failed for some Pod: %q", len(policy.DefaultChecks()), slices.Sorted(maps.Keys(seen)))
	}
}
