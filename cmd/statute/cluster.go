package main

import (
	"cmp"
	"errors"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"

	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/evaluate"
)

// clusterFlags say whether to read a cluster, and which.
type clusterFlags struct {
	cluster             bool
	kubeconfig, context string
}

func addClusterFlags(cmd *cobra.Command) *clusterFlags {
	c := &clusterFlags{}
	flags := cmd.Flags()
	flags.BoolVar(&c.cluster, "cluster", false, "read the cluster: to evaluate it, or with files, as the world that they would be applied to")
	flags.StringVar(&c.kubeconfig, "kubeconfig", "", "kubeconfig `file` (default as kubectl finds it)")
	flags.StringVar(&c.context, "context", "", "`name` of the kubeconfig's context (default the current one)")
	completeFlag(cmd, "context", cobra.NoFileCompletions)
	return c
}

func (c *clusterFlags) namesOne() bool { return c.kubeconfig != "" || c.context != "" }

func (c *clusterFlags) connect() (*cluster.Client, error) {
	// Whatever client-go would log comes back as an error too.
	klog.SetLogger(logr.Discard())
	return cluster.Connect(c.kubeconfig, c.context)
}

// attach gives a job the cluster, with --cluster. As for kubectl, files then get the namespace of its context.
func (c *clusterFlags) attach(j *job) (err error) {
	if !c.cluster {
		if c.namesOne() {
			return errors.New("--kubeconfig and --context need --cluster")
		}
		return nil
	}
	if j.client, err = c.connect(); err == nil {
		j.useCluster(j.client.Snapshot(), j.client.Namespace)
	}
	return err
}

func (j *job) useCluster(reader evaluate.Cluster, namespace string) {
	// With "default" it stays unset, which tells the rules that nobody chose it.
	if j.options.Cluster = reader; namespace != "default" {
		j.options.Settings.Namespace = cmp.Or(j.options.Settings.Namespace, namespace)
	}
}
