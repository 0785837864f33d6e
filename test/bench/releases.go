package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const (
	releaseCount = 100
	// faultEvery is how many releases there are to one that names no listener.
	faultEvery = 10

	releaseValues = "{image: 'registry.example.com/%[1]s:1.0.0', route: {host: %[1]s.example.com, listener: %[2]s}}"
	helmRelease   = `apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: %s, namespace: shop}
spec:
  interval: 10m
  chart:
    spec:
      chart: ./charts/web
      sourceRef: {kind: GitRepository, name: flux-system, namespace: flux-system}
  values: %s
`
	templateEach = `for values in "$2"/*; do "$0" template "${values##*/}" "$1" --namespace shop --values "$values" || exit; done`
)

func againstHelm(ctx context.Context, b *bench) error {
	if !areInstalled(b.helm) {
		return nil
	}
	count, repository, values := b.scaled(releaseCount), filepath.Join(b.folder, "gitops"), filepath.Join(b.folder, "values")
	if err := writeReleases(repository, values, count); err != nil {
		return err
	}
	ours := b.evalFinding((count + faultEvery - 1) / faultEvery)
	theirs := func(in *input) (command, error) {
		args := []string{"sh", "-c", templateEach, b.helm, filepath.Join(in.path, "charts", "web"), values}
		return command{args: args, check: printing(count, "kind: HTTPRoute")}, nil
	}
	in := &input{path: repository}
	return b.compare(ctx, fmt.Sprintf("releases %d", count), job{ours, in}, job{theirs, in}, timeRatio(0.5, 0))
}

// writeReleases copies the README's example with other releases in it, and writes the values of each to a file too.
func writeReleases(repository, values string, count int) error {
	err := errors.Join(
		os.CopyFS(repository, os.DirFS("testdata/gitops")), os.Mkdir(values, 0o700),
		os.Remove(filepath.Join(repository, "apps", "cart.yaml")), os.Remove(filepath.Join(repository, "apps", "storefront.yaml")))
	for i := 0; i < count && err == nil; i++ {
		name, listener := fmt.Sprintf("app-%d", i), "https"
		if i%faultEvery == 0 {
			listener = "htps"
		}
		own := fmt.Appendf(nil, releaseValues, name, listener)
		err = errors.Join(
			os.WriteFile(filepath.Join(values, name), own, 0o600),
			os.WriteFile(filepath.Join(repository, "apps", name+".yaml"), fmt.Appendf(nil, helmRelease, name, own), 0o600))
	}
	return err
}
