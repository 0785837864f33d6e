package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/statute/statute/test/testcluster"
)

const (
	waitTurns = 5

	awaitedDeployment = `{apiVersion: apps/v1, kind: Deployment, metadata: {name: %s}, spec: {selector: {matchLabels: {app: %[1]s}},
  template: {metadata: {labels: {app: %[1]s}}, spec: {nodeName: node, containers: [{name: web, image: web}]}}}}`
	readyPod = `{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True", "lastTransitionTime": "2026-01-01T00:00:00Z"}]}}`
)

func waitLatency(ctx context.Context, b *bench) (err error) {
	cluster, err := testcluster.StartWithControllers(ctx, ".", b.folder)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, cluster.Stop()) }()
	var seconds []float64
	for turn := range waitTurns {
		elapsed, err := b.awaitRollout(ctx, cluster, fmt.Sprint("web-", turn))
		if err != nil {
			return err
		}
		seconds = append(seconds, elapsed.Seconds())
	}
	slowest := cost{seconds: slices.Max(seconds)}
	b.report(fmt.Sprintf("%-18s median %.2f s  slowest %.2f s", "a rollout", median(seconds), slowest.seconds), slowest, cost{seconds: 1}, timeRatio(1, 0))
	return nil
}

// awaitRollout counts from before the Pod's status is written, so kubectl's time and the controllers' are in it.
func (b *bench) awaitRollout(ctx context.Context, cluster *testcluster.Cluster, name string) (time.Duration, error) {
	if _, err := cluster.Kubectl(ctx, fmt.Sprintf(awaitedDeployment, name), "create", "-f", "-"); err != nil {
		return 0, err
	}
	wait := exec.CommandContext(ctx, b.statute, "wait", "--config=", "--kubeconfig", cluster.Kubeconfig, "--timeout=1m", "deployment/default/"+name)
	output, err := wait.StdoutPipe()
	if err := errors.Join(err, wait.Start()); err != nil {
		return 0, err
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if strings.Contains(lines.Text(), "the Pod is Pending") {
			break
		}
	}
	pod, listErr := cluster.Kubectl(ctx, "", "get", "pods", "-o", "name", "-l", "app="+name)

	start := time.Now()
	_, patchErr := cluster.Kubectl(ctx, "", "patch", strings.TrimSpace(pod), "--subresource=status", "--type=merge", "-p", readyPod)
	_, readErr := io.Copy(io.Discard, output)
	err = errors.Join(listErr, patchErr, readErr, wait.Wait())
	return time.Since(start), err
}
