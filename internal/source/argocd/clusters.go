package argocd

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"strings"

	"github.com/statute/statute/internal/source"
	"github.com/statute/statute/internal/source/argocd/appset"
)

// registeredClusters reads Argo CD's cluster Secrets, but never their credentials.
func registeredClusters(scope source.Scope) []appset.Cluster {
	var clusters []appset.Cluster
	for _, secret := range scope.List("/Secret") {
		if secret.Text("metadata", "labels", "argocd.argoproj.io/secret-type") != "cluster" {
			continue
		}
		cluster := appset.Cluster{Name: secretText(secret, "name"), Server: secretText(secret, "server"), Project: secretText(secret, "project")}
		// A label of the wrong type is the input pack's to report, and the others are still read.
		_ = secret.Decode(&cluster.Labels, "metadata", "labels")
		_ = secret.Decode(&cluster.Annotations, "metadata", "annotations")
		delete(cluster.Annotations, "kubectl.kubernetes.io/last-applied-configuration")
		clusters = append(clusters, cluster)
	}
	return clusters
}

// secretText is empty for a value that is not known yet.
func secretText(secret source.Document, key string) string {
	decoded, err := base64.StdEncoding.DecodeString(secret.Text("data", key))
	if err != nil {
		decoded = nil
	}
	text := cmp.Or(secret.Text("stringData", key), string(decoded))
	if strings.HasPrefix(text, "ENC[") || strings.Contains(text, "${") {
		return ""
	}
	return text
}

type destination struct {
	Server    string `json:"server"`
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
}

// cluster names the destination's environment, so that its address and its name lead to the same one.
func (d destination) cluster(scope source.Scope) string {
	server := strings.TrimSuffix(d.Server, "/")
	if server == appset.LocalServer || server == "" && cmp.Or(d.Name, appset.LocalName) == appset.LocalName {
		return ""
	}
	for _, known := range registeredClusters(scope) {
		if server != "" && strings.TrimSuffix(known.Server, "/") == server || server == "" && known.Name == d.Name {
			if known.Server == appset.LocalServer {
				return ""
			}
			d.Name = cmp.Or(known.Name, d.Name)
		}
	}
	if address, err := url.Parse(server); err == nil && address.Host != "" {
		server = address.Host + address.Path
	}
	return cmp.Or(d.Name, server)
}
