package synth

import (
	"fmt"
	"maps"
	"slices"
)

// application is a Deployment with its ConfigMap, Service and Ingress. Fault is the rule that it breaks, if any.
type application struct{ Name, Namespace, Fault string }

func writeManifests(out *writer, size int) {
	faulty := map[string]string{
		"workload/config-not-found":         "Deployment",
		"workload/key-not-found":            "Deployment",
		"workload/selector-matches-no-pods": "Service",
		"workload/target-port":              "Service",
		"workload/backend-port":             "Ingress",
	}
	rules := slices.Sorted(maps.Keys(faulty))
	kinds := []string{"ConfigMap", "Deployment", "Service", "Ingress"}
	for i := 0; i*len(kinds) < size; i++ {
		app := application{fmt.Sprint("shop-", i), fmt.Sprint("team-", i/workloadsPerTeam), ruleBrokenBy(i, rules...)}
		if app.Fault != "" {
			out.plant(app.Fault, faulty[app.Fault], app.Namespace, app.Name)
		}
		for _, kind := range kinds {
			out.object(kind+" manifest", app)
		}
	}
}
