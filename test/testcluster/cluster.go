// Package testcluster runs a real API server, and the webhook as deploy/ ships it, for tests and benchmarks.
package testcluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
	gatewayapi "sigs.k8s.io/gateway-api/pkg/consts"
)

// Patience is how long anything may take on a busy machine.
const Patience = 2 * time.Minute

// Cluster is a kube-apiserver and its etcd. Unless it is asked for, no controller runs in it.
type Cluster struct {
	// Kubeconfig and Client are an administrator's.
	Kubeconfig string
	Client     dynamic.Interface

	root, assets, folder string
	environment          *envtest.Environment
	controllers          []*exec.Cmd
}

// Start takes the top folder of the repository, and a folder for its files.
func Start(root, folder string) (*Cluster, error) {
	// Without a controller, no namespace gets its default ServiceAccount.
	return start(root, folder, "ServiceAccount")
}

func start(root, folder, disabledPlugin string) (_ *Cluster, err error) {
	assets := cmp.Or(os.Getenv("KUBEBUILDER_ASSETS"), filepath.Join(root, "bin", "envtest", "bin"))
	if _, err := exec.LookPath(filepath.Join(assets, "kube-apiserver")); err != nil {
		return nil, fmt.Errorf("%w; run `make test` once, or set KUBEBUILDER_ASSETS", err)
	}
	log.SetLogger(logr.Discard())
	c := &Cluster{root: root, assets: assets, folder: folder, Kubeconfig: filepath.Join(folder, "admin.kubeconfig")}
	c.environment = &envtest.Environment{
		BinaryAssetsDirectory:    assets,
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: Patience,
		ControlPlaneStopTimeout:  Patience,
	}
	server := c.environment.ControlPlane.GetAPIServer()
	// In a folder of its own making, its keys would not outlast a restart.
	if server.CertDir, err = os.MkdirTemp(folder, "certificates"); err != nil {
		return nil, err
	}
	server.Configure().
		Set("disable-admission-plugins", disabledPlugin).
		Set("shutdown-watch-termination-grace-period", "1s").
		Set("service-cluster-ip-range", "10.0.0.0/16").
		// Otherwise it looks for an outward interface, which a sandbox may lack.
		Set("advertise-address", "127.0.0.1").Set("endpoint-reconciler-type", "none")
	config, err := c.environment.Start()
	if err != nil {
		return nil, err
	}
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	c.Client, err = dynamic.NewForConfig(config)
	if err := errors.Join(err, os.WriteFile(c.Kubeconfig, c.environment.KubeConfig, 0o600)); err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	return c, nil
}

// Stop ends all that was started.
func (c *Cluster) Stop() error {
	c.stopControllers()
	return c.environment.Stop()
}

// RestartAPIServer stops it, and starts it again on the same port and data.
func (c *Cluster) RestartAPIServer() error {
	server := c.environment.ControlPlane.GetAPIServer()
	if err := server.Stop(); err != nil {
		return err
	}
	return server.Start()
}

// Kubectl runs it as the administrator, and returns all that it printed.
func (c *Cluster) Kubectl(ctx context.Context, stdin string, args ...string) (string, error) {
	args = append([]string{"--kubeconfig", c.Kubeconfig, "--cache-dir", filepath.Join(c.folder, "cache")}, args...)
	kubectl := exec.CommandContext(ctx, filepath.Join(c.assets, "kubectl"), args...)
	kubectl.Stdin = strings.NewReader(stdin)
	output, err := kubectl.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("kubectl %s: %w\n%s", strings.Join(args[4:], " "), err, output)
	}
	return string(output), err
}

// InstallGatewayAPI installs the CRDs of the standard channel, from the module that go.mod pins.
func (c *Cluster) InstallGatewayAPI(ctx context.Context) error {
	download := exec.CommandContext(ctx, "go", "mod", "download", "-json", "sigs.k8s.io/gateway-api")
	download.Dir = c.root
	described, err := download.Output()
	var module struct{ Dir string }
	if err := errors.Join(err, json.Unmarshal(described, &module)); err != nil {
		return fmt.Errorf("finding Gateway API %s: %w", gatewayapi.BundleVersion, err)
	}
	_, err = envtest.InstallCRDs(c.environment.Config, envtest.CRDInstallOptions{
		Paths:              []string{filepath.Join(module.Dir, "config", "crd", "standard")},
		ErrorIfPathMissing: true,
		MaxTime:            Patience,
	})
	return err
}

// KubeconfigOf returns the file with which to act as a service account.
func (c *Cluster) KubeconfigOf(ctx context.Context, namespace, account string) (string, error) {
	token, err := c.Kubectl(ctx, "", "create", "token", account, "--namespace", namespace, "--duration", "6h")
	if err != nil {
		return "", err
	}
	config, err := clientcmd.Load(c.environment.KubeConfig)
	if err != nil {
		return "", err
	}
	for name := range config.AuthInfos {
		config.AuthInfos[name] = &clientcmdapi.AuthInfo{Token: strings.TrimSpace(token)}
	}
	file := filepath.Join(c.folder, account+".kubeconfig")
	return file, clientcmd.WriteToFile(*config, file)
}

// Eventually calls check until it passes, and returns its last error if patience runs out.
func Eventually(ctx context.Context, check func() error) error {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	for {
		err := check()
		if err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(100 * time.Millisecond):
		}
	}
}
