package synth

import (
	"fmt"
	"strings"
)

const (
	replicas         = 3
	workloadsPerTeam = 50
)

// workload is a Deployment, or one of its Pods.
type workload struct {
	Name, Namespace, App string
	Broken               bool
}

// PodSpec is the same in a Pod and its Deployment's template, but for the indentation.
func (w workload) PodSpec(indent int) (string, error) {
	var spec strings.Builder
	err := templates.ExecuteTemplate(&spec, "pod spec", w)
	return strings.ReplaceAll(spec.String(), "\n", "\n"+strings.Repeat(" ", indent)), err
}

// writeWorkloads rounds the size up to a whole Deployment with its Pods.
func writeWorkloads(out *writer, size int) {
	for i := 0; i*(1+replicas) < size; i++ {
		name, namespace := fmt.Sprint("worker-", i), fmt.Sprint("team-", i/workloadsPerTeam)
		rule := ruleBrokenBy(i, "readiness/in-progress")
		if rule != "" {
			out.plant(rule, "Deployment", namespace, name)
		}
		out.object("Deployment", workload{Name: name, Namespace: namespace, App: name, Broken: rule != ""})
		for replica := range replicas {
			pod := workload{
				Name:      name + "-" + digest(10, name) + "-" + digest(5, name, replica),
				Namespace: namespace, App: name,
				Broken: rule != "" && replica == 0,
			}
			if pod.Broken {
				out.plant("readiness/failed", "Pod", namespace, pod.Name)
			}
			out.object("Pod", pod)
		}
	}
}
