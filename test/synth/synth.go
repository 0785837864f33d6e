// Package synth writes large clusters with known faults, for benchmarks and tests.
package synth

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"text/template"

	"github.com/statute/statute/engine"
)

// Now is the clock at which a cluster has its planted faults and no others, when evaluated as complete.
const Now = "2026-03-02T09:05:00Z"

// faultEvery is how many routes, deployments or applications there are for each broken one.
const faultEvery = 100

// Shape is a kind of cluster. The same shape and size always give the same bytes.
type Shape struct {
	Name  string
	write func(out *writer, size int)
}

// The shapes. A size counts routes, BundleDeployments, or else all objects.
var (
	// Varied has a Service for each HTTPRoute, and no two routes look alike, as in a real cluster.
	Varied = Shape{"varied", writeVaried}
	// Routes has a Service for each HTTPRoute, and a Gateway for each hundred.
	Routes = Shape{"routes", routing{}.write}
	// OneGateway attaches every route to the same Gateway.
	OneGateway = Shape{"one-gateway", routing{oneGateway: true}.write}
	// Policies is Routes with a BackendTrafficPolicy on every tenth route.
	Policies = Shape{"policies", routing{policies: true}.write}
	// Fleet is a dump of Rancher Fleet's objects.
	Fleet = Shape{"fleet", writeFleet}
	// Workloads is a dump of Deployments with three Pods each.
	Workloads = Shape{"workloads", writeWorkloads}
	// Manifests has Deployments that are not applied yet, each with a ConfigMap, a Service and an Ingress.
	Manifests = Shape{"manifests", writeManifests}

	Shapes = []Shape{Varied, Routes, OneGateway, Policies, Fleet, Workloads, Manifests}
)

// Cluster describes what was written.
type Cluster struct {
	Objects int
	Faults  []Fault
}

// Fault is a violation that Statute has to report, once.
type Fault struct {
	Rule     string
	Resource engine.Ref
}

// Write streams a cluster as YAML documents.
func (s Shape) Write(to io.Writer, size int) (Cluster, error) {
	out := &writer{to: bufio.NewWriter(to)}
	s.write(out, size)
	return out.cluster, errors.Join(out.err, out.to.Flush())
}

// Check fails unless the violations are exactly the planted faults.
func (c Cluster) Check(violations []engine.Violation) error {
	surplus := map[string]int{}
	for _, violation := range violations {
		var resource engine.Ref
		if violation.Resource != nil {
			resource = *violation.Resource
		}
		surplus[violation.Rule+" on "+resource.String()]++
	}
	for _, fault := range c.Faults {
		surplus[fault.Rule+" on "+fault.Resource.String()]--
	}
	var wrong []error
	for _, finding := range slices.Sorted(maps.Keys(surplus)) {
		if surplus[finding] > 0 {
			wrong = append(wrong, fmt.Errorf("reported but not planted: %s", finding))
		} else if surplus[finding] < 0 {
			wrong = append(wrong, fmt.Errorf("planted but not reported: %s", finding))
		}
	}
	if len(wrong) == 0 {
		return nil
	}
	return fmt.Errorf("%d findings are wrong, among them:\n%w", len(wrong), errors.Join(wrong[:min(len(wrong), 10)]...))
}

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").
	Funcs(template.FuncMap{"digest": digest, "uid": uid}).
	ParseFS(templateFiles, "templates/*"))

// writer keeps its first error, so that shapes need not check each object.
type writer struct {
	to      *bufio.Writer
	cluster Cluster
	err     error
}

// object writes the template that is named after a kind.
func (w *writer) object(kind string, fields any) {
	if w.err != nil {
		return
	}
	w.cluster.Objects++
	_, err := w.to.WriteString("---")
	w.err = errors.Join(err, templates.ExecuteTemplate(w.to, kind, fields))
}

func (w *writer) plant(rule, kind, namespace, name string) {
	w.cluster.Faults = append(w.cluster.Faults, Fault{rule, engine.Ref{Kind: kind, Namespace: namespace, Name: name}})
}

// ruleBrokenBy deals the rules out in turn to one item in faultEvery, and "" to the rest.
func ruleBrokenBy(item int, rules ...string) string {
	if item%faultEvery != 7 {
		return ""
	}
	return rules[item/faultEvery%len(rules)]
}

// digest stands in for the hashes that fill real dumps.
func digest(length int, of ...any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, of...)))[:length]
}

func uid(of ...any) string {
	hex := digest(32, of...)
	return hex[:8] + "-" + hex[8:12] + "-" + hex[12:16] + "-" + hex[16:20] + "-" + hex[20:]
}
