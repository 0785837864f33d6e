package testcluster

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
)

// StartWithControllers is Start with a controller manager and a scheduler. There is no kubelet, so its Nodes are only objects.
func StartWithControllers(ctx context.Context, root, folder string) (*Cluster, error) {
	// Nothing would lift the taint that this plugin puts on a new Node.
	c, err := start(root, folder, "TaintNodesByCondition")
	if err != nil {
		return nil, err
	}
	for program, own := range map[string][]string{
		"kube-controller-manager": {"--controllers=deployment,replicaset,endpointslice,serviceaccount,resourcequota,persistentvolume-binder"},
		"kube-scheduler":          nil,
	} {
		shared := []string{"--kubeconfig", c.Kubeconfig, "--leader-elect=false", "--secure-port=0", "--kube-api-qps=500", "--kube-api-burst=500"}
		controller := exec.CommandContext(ctx, filepath.Join(c.assets, program), append(shared, own...)...)
		if err := controller.Start(); err != nil {
			return nil, errors.Join(err, c.Stop())
		}
		c.controllers = append(c.controllers, controller)
	}
	return c, nil
}

func (c *Cluster) stopControllers() {
	for _, controller := range c.controllers {
		// Both fail only for a process that has ended, which is what is wanted.
		_ = controller.Process.Kill()
		_ = controller.Wait()
	}
}
