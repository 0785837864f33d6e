package testcluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	registration "k8s.io/api/admissionregistration/v1"
	apps "k8s.io/api/apps/v1"
	"sigs.k8s.io/yaml"
)

// Deploy applies deploy/base with some of its components, and returns the webhook as its Pods would
// run it, under their service account. Since no Pod can run here, the registration is taken out again.
func (c *Cluster) Deploy(ctx context.Context, binary string, components ...string) (Command, error) {
	overlay, err := os.MkdirTemp(c.folder, "overlay")
	if err != nil {
		return Command{}, err
	}
	kustomization := fmt.Sprintf("resources: [base]\ncomponents: [%s]\n", strings.Join(components, ", "))
	err = errors.Join(
		os.CopyFS(overlay, os.DirFS(filepath.Join(c.root, "deploy"))),
		os.WriteFile(filepath.Join(overlay, "kustomization.yaml"), []byte(kustomization), 0o600))
	if err != nil {
		return Command{}, err
	}
	if _, err := c.Kubectl(ctx, "", "apply", "--warnings-as-errors", "-k", overlay); err != nil {
		return Command{}, err
	}
	if err := c.Unregister(ctx); err != nil {
		return Command{}, err
	}

	var deployment apps.Deployment
	stored, err := c.Kubectl(ctx, "", "get", "deployment", "statute", "--namespace", "statute-system", "-o", "json")
	if err := errors.Join(err, json.Unmarshal([]byte(stored), &deployment)); err != nil {
		return Command{}, err
	}
	pod := deployment.Spec.Template.Spec
	kubeconfig, err := c.KubeconfigOf(ctx, deployment.Namespace, pod.ServiceAccountName)
	command := Command{Binary: binary, Args: append(pod.Containers[0].Args, "--kubeconfig", kubeconfig)}
	for _, variable := range pod.Containers[0].Env {
		command.Env = append(command.Env, variable.Name+"="+variable.Value)
	}
	return command, err
}

// Registration says how the shipped one is to be changed.
type Registration struct {
	// Addr takes the place of the Service.
	Addr      string
	Authority *Authority
	// Fail is for the entry that may be set so.
	Fail bool
	// TimeoutSeconds is the shipped one if 0.
	TimeoutSeconds int32
}

// Register applies the shipped registration. The API server takes a moment to heed it.
func (c *Cluster) Register(ctx context.Context, changes Registration) error {
	var configuration registration.ValidatingWebhookConfiguration
	shipped, err := os.ReadFile(filepath.Join(c.root, "deploy", "base", "registration.yaml"))
	if err := errors.Join(err, yaml.UnmarshalStrict(shipped, &configuration)); err != nil {
		return err
	}
	for i := range configuration.Webhooks {
		entry := &configuration.Webhooks[i]
		entry.ClientConfig = registration.WebhookClientConfig{
			URL:      new("https://" + changes.Addr + *entry.ClientConfig.Service.Path),
			CABundle: changes.Authority.PEM,
		}
		if changes.TimeoutSeconds != 0 {
			entry.TimeoutSeconds = &changes.TimeoutSeconds
		}
	}
	if changes.Fail {
		configuration.Webhooks[0].FailurePolicy = new(registration.Fail)
	}
	changed, err := json.Marshal(configuration)
	if err == nil {
		_, err = c.Kubectl(ctx, string(changed), "apply", "-f", "-")
	}
	return err
}

// Unregister is the emergency removal of docs/guides/webhook.md.
func (c *Cluster) Unregister(ctx context.Context) error {
	_, err := c.Kubectl(ctx, "", "delete", "validatingwebhookconfiguration", "statute", "--ignore-not-found")
	return err
}
