// Package cluster reads a live cluster: once for a command, or continually.
//
// It keeps to client-go's dynamic client. The typed and the discovery clients
// register every built-in type at start, which each run of the CLI would pay for.
package cluster

import (
	"errors"
	"fmt"

	"k8s.io/client-go/dynamic"
	_ "k8s.io/client-go/plugin/pkg/client/auth/oidc" // As kubectl does.
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// Client reads one cluster.
type Client struct {
	// Namespace is that of the kubeconfig's context, or "default".
	Namespace string

	host    string
	rest    rest.Interface
	dynamic dynamic.Interface
}

// Connect finds a cluster as kubectl does, or else the one that this Pod runs in. It sends nothing yet.
func Connect(kubeconfig, contextName string) (*Client, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, rules.MigrationRules = kubeconfig, nil
	overrides := &clientcmd.ConfigOverrides{CurrentContext: contextName}
	loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)
	config, err := loader.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		return nil, errors.New("no cluster is configured: set KUBECONFIG, or pass --kubeconfig or --context")
	} else if err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	config = dynamic.ConfigFor(config)
	// The server paces its clients itself.
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	client, clientErr := rest.UnversionedRESTClientFor(config)
	namespace, _, err := loader.Namespace()
	if err := errors.Join(clientErr, err); err != nil {
		return nil, fmt.Errorf("kubeconfig: %w", err)
	}
	return &Client{Namespace: namespace, host: config.Host, rest: client, dynamic: dynamic.New(client)}, nil
}
