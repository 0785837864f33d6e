package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"
)

const (
	kustomizationCount = 100
	// releasesPer100 is how many Helm releases there are for a hundred kustomizations.
	releasesPer100 = 30

	fluxKustomization = `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: %[1]s, namespace: flux-system}
spec:
  interval: 10m
  path: ./services/%[1]s/production
  prune: true
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn: [{name: edge}]
`
	serviceBase = `apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec:
      containers:
        - name: web
          image: registry.example.com/%[1]s:1.0.0
          ports: [{name: http, containerPort: %[2]d}]
          envFrom: [{configMapRef: {name: settings}}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: %[1]s}, ports: [{port: 80, targetPort: http}]}
`
	serviceRoute = `apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  parentRefs: [{name: public, namespace: edge, sectionName: %[2]s}]
  hostnames: [%[1]s.example.com]
  rules: [{backendRefs: [{name: web, port: 80}]}]
`
	serviceOverlay = `namespace: %s
resources: [namespace.yaml, ../base]
patches:
  - target: {kind: Deployment}
    patch: '- {op: add, path: /spec/replicas, value: 3}'
`
	renderEach = `for overlay in "$3"/services/*/production; do "$1" build "$overlay" || exit; done
for values in "$2"/*; do "$0" template "${values##*/}" "$3/charts/web" --namespace shop --values "$values" || exit; done`
)

// repository is a generated one for Flux, with kustomizations and releases of a chart.
type repository struct {
	*input
	values             string
	services, releases int
	edits              int
}

func (r repository) planted() int { return (r.releases + faultEvery - 1) / faultEvery }

func (b *bench) writeRepository(name string) (repository, error) {
	r := repository{
		input: &input{path: filepath.Join(b.folder, name)}, values: filepath.Join(b.folder, name+"-values"),
		services: b.scaled(kustomizationCount), releases: b.scaled(releasesPer100),
	}
	r.name = fmt.Sprintf("repository %d+%d", r.services, r.releases)
	files := fstest.MapFS{}
	for i := range r.services {
		service := fmt.Sprint("service-", i)
		for file, content := range map[string]string{
			"cluster/%s.yaml":                           fmt.Sprintf(fluxKustomization, service),
			"services/%s/base/web.yaml":                 fmt.Sprintf(serviceBase, service, 8000+i),
			"services/%s/base/route.yaml":               fmt.Sprintf(serviceRoute, service, "https"),
			"services/%s/base/kustomization.yaml":       "resources: [web.yaml, route.yaml]\nconfigMapGenerator: [{name: settings, literals: [NAME=" + service + "]}]\n",
			"services/%s/production/namespace.yaml":     "{apiVersion: v1, kind: Namespace, metadata: {name: " + service + "}}\n",
			"services/%s/production/kustomization.yaml": fmt.Sprintf(serviceOverlay, service),
		} {
			files[fmt.Sprintf(file, service)] = &fstest.MapFile{Data: []byte(content)}
		}
	}
	return r, errors.Join(writeReleases(r.path, r.values, r.releases), os.CopyFS(r.path, files))
}

// attach edits one file, so that one route names a listener.
func (r repository) attach(listener string) error {
	return os.WriteFile(filepath.Join(r.path, "services", "service-0", "base", "route.yaml"), fmt.Appendf(nil, serviceRoute, fmt.Sprint("edit-", r.edits), listener), 0o600)
}

// evalFinding is statute eval, which has to find so many faults.
func (b *bench) evalFinding(planted int) program {
	return func(in *input) (command, error) {
		return command{args: []string{b.statute, "eval", "-o", "json", in.path}, finds: true, check: func(report io.Reader) error {
			violations, err := reportedViolations(report)
			if err == nil && len(violations) != planted {
				err = fmt.Errorf("it found %d faults, and %d were planted", len(violations), planted)
			}
			return err
		}}, nil
	}
}

// printing checks that a program's output holds a text so many times.
func printing(times int, text string) func(io.Reader) error {
	return func(output io.Reader) error {
		printed, err := io.ReadAll(output)
		if found := bytes.Count(printed, []byte(text)); err == nil && found != times {
			err = fmt.Errorf("it printed %q %d times, not %d", text, found, times)
		}
		return err
	}
}

func againstRendering(ctx context.Context, b *bench) error {
	if !areInstalled(b.helm, b.kustomize) {
		return nil
	}
	r, err := b.writeRepository("rendered")
	if err != nil {
		return err
	}
	theirs := func(*input) (command, error) {
		return command{args: []string{"sh", "-c", renderEach, b.helm, b.kustomize, r.values, r.path}, check: printing(r.services+r.releases, "kind: HTTPRoute")}, nil
	}
	return b.compare(ctx, r.name, job{b.evalFinding(r.planted()), r.input}, job{theirs, r.input}, timeRatio(1, 0.5))
}

func diffAgainstEval(ctx context.Context, b *bench) error {
	r, err := b.writeRepository("changed")
	if err != nil {
		return err
	}
	commit := exec.CommandContext(ctx, "sh", "-c", "git init -q && git add . && git -c user.name=bench -c user.email=bench@example.com commit -qm base")
	commit.Dir = r.path
	statute, err := filepath.Abs(b.statute)
	if err := errors.Join(err, commit.Run(), r.attach("htps")); err != nil {
		return err
	}
	ours := func(*input) (command, error) {
		return command{args: []string{statute, "diff", "--base", "HEAD"}, folder: r.path, finds: true, check: printing(1, "1 error introduced, 0 fixed")}, nil
	}
	return b.compare(ctx, r.name, job{ours, r.input}, job{b.evalFinding(r.planted() + 1), r.input}, timeRatio(1.3, 1.1))
}

func watchAgainstEval(ctx context.Context, b *bench) error {
	r, err := b.writeRepository("watched")
	if err != nil {
		return err
	}
	watch := exec.CommandContext(ctx, b.statute, "eval", "--watch", r.path)
	output, err := watch.StdoutPipe()
	if err := errors.Join(err, watch.Start()); err != nil {
		return err
	}
	defer func() { _ = errors.Join(watch.Process.Kill(), watch.Wait()) }()
	lines := bufio.NewScanner(output)
	await := func(text string) error {
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return nil
			}
		}
		return fmt.Errorf("--watch ended without printing %q", text)
	}
	if err := await(" resources ("); err != nil {
		return err
	}
	var answers, colds []cost
	for range b.runs {
		for _, edit := range [][2]string{{"htps", " 1 new, 0 fixed"}, {"https", " 0 new, 1 fixed"}} {
			start := time.Now()
			// Each edit is one that it has not seen, so that no cache has the answer.
			r.edits++
			if err := errors.Join(r.attach(edit[0]), await(edit[1])); err != nil {
				return err
			}
			answers = append(answers, cost{seconds: time.Since(start).Seconds()})
		}
		cold, err := b.measure(ctx, job{b.evalFinding(r.planted()), r.input})
		if err != nil {
			return err
		}
		colds = append(colds, cold)
	}
	answer, cold := medianCost(answers), medianCost(colds)
	b.report(fmt.Sprintf("%-18s %6.2f s  against %6.2f s", r.name, answer.seconds, cold.seconds), answer, cold, timeRatio(0.1, 0))
	return nil
}

func areInstalled(programs ...string) bool {
	for _, program := range programs {
		if found, _ := exec.LookPath(program); found == "" {
			fmt.Printf("  not measured: there is no %s\n", program)
			return false
		}
	}
	return true
}
