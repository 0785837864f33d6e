package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing/fstest"
)

const (
	overlayApps = 300

	overlayPlatform = `apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: envoy}
spec: {controllerName: gateway.envoyproxy.io/gatewayclass-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: front, namespace: edge}
spec:
  gatewayClassName: envoy
  listeners: [{name: http, port: 80, protocol: HTTP, hostname: "*.example.com", allowedRoutes: {namespaces: {from: All}}}]
`
	overlayBase = `apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: web}
spec:
  parentRefs: [{name: front, namespace: edge}]
  hostnames: [set-by-overlay.invalid]
  rules: [{backendRefs: [{name: web, port: 80}]}]
`
	overlay = `resources: [../../base]
patches:
- target: {kind: HTTPRoute}
  patch: '- {op: replace, path: /spec/hostnames/0, value: %s}'
`
)

func overlayGrowth(ctx context.Context, b *bench) error {
	var jobs []job
	for _, apps := range []int{b.scaled(overlayApps), b.scaled(overlayApps / 10)} {
		in := &input{path: filepath.Join(b.folder, fmt.Sprint("overlays-", len(jobs)))}
		if err := os.CopyFS(in.path, overlays(apps)); err != nil {
			return err
		}
		jobs = append(jobs, job{b.evalFinding((apps + faultEvery - 1) / faultEvery), in})
	}
	return b.compare(ctx, fmt.Sprint("overlays ", b.scaled(overlayApps)), jobs[0], jobs[1], timeRatio(12, 0))
}

// overlays gives each application an overlay for production and a preview of its own, so there are as many environments as applications.
func overlays(apps int) fstest.MapFS {
	files := fstest.MapFS{"platform.yaml": {Data: []byte(overlayPlatform)}}
	add := func(app int, name, content string, args ...any) {
		files[fmt.Sprintf("apps/app-%d/%s", app, name)] = &fstest.MapFile{Data: fmt.Appendf(nil, content, args...)}
	}
	for i := range apps {
		domain := "example.com"
		if i%faultEvery == 0 {
			domain = "example.org"
		}
		add(i, "base/web.yaml", overlayBase)
		add(i, "base/kustomization.yaml", "{resources: [web.yaml], namespace: app-%d}", i)
		add(i, "overlays/prod/kustomization.yaml", overlay, fmt.Sprintf("app-%d.example.com", i))
		add(i, fmt.Sprintf("overlays/preview-%d/kustomization.yaml", i), overlay, fmt.Sprintf("preview-%d.%s", i, domain))
	}
	return files
}
