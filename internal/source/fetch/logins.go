package fetch

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"helm.sh/helm/v4/pkg/helmpath"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
	"sigs.k8s.io/yaml"
)

// login is an entry that `helm repo add` wrote.
type login struct {
	Name     string `json:"name"`
	URL      string `json:"url"`
	Username string `json:"username"`
	Password string `json:"password"`
	CertFile string `json:"certFile"`
	KeyFile  string `json:"keyFile"`
	CAFile   string `json:"caFile"`
	Insecure bool   `json:"insecure_skip_tls_verify"`
}

// logins is a transport that gives each request the login for its own server, so none follows a redirect.
type logins []login

func readLogins() (logins, error) {
	name := cmp.Or(os.Getenv("HELM_REPOSITORY_CONFIG"), helmpath.ConfigPath("repositories.yaml"))
	content, err := os.ReadFile(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var file struct {
		Repositories logins `json:"repositories"`
	}
	if yaml.Unmarshal(content, &file) != nil {
		return nil, fmt.Errorf("%s does not parse", name) // The library's error may quote a password.
	}
	slices.SortStableFunc(file.Repositories, func(a, b login) int { return len(b.URL) - len(a.URL) })
	return file.Repositories, nil
}

func sameServer(a, b *url.URL) bool { return a.Scheme == b.Scheme && strings.EqualFold(a.Host, b.Host) }

// find prefers, of a server's logins, the one whose path the URL is below.
func (all logins) find(address *url.URL) (found login) {
	for _, l := range all {
		if own, err := url.Parse(l.URL); err == nil && sameServer(own, address) {
			if strings.HasPrefix(address.Path, strings.TrimSuffix(own.Path, "/")+"/") {
				return l
			}
			found = cmp.Or(found, l)
		}
	}
	return found
}

func (all logins) RoundTrip(request *http.Request) (*http.Response, error) {
	l := all.find(request.URL)
	if l.Username != "" || l.Password != "" {
		request = request.Clone(request.Context())
		request.SetBasicAuth(l.Username, l.Password)
	}
	if l.CAFile == "" && l.CertFile == "" && !l.Insecure {
		return http.DefaultTransport.RoundTrip(request)
	}
	config, err := l.tls()
	if err != nil {
		return nil, err
	}
	return (&http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: config, DisableKeepAlives: true}).RoundTrip(request)
}

func (l login) tls() (*tls.Config, error) {
	config := &tls.Config{InsecureSkipVerify: l.Insecure}
	if l.CAFile != "" {
		authorities, err := os.ReadFile(l.CAFile)
		if err != nil {
			return nil, err
		}
		config.RootCAs = x509.NewCertPool()
		config.RootCAs.AppendCertsFromPEM(authorities)
	}
	if l.CertFile != "" {
		certificate, err := tls.LoadX509KeyPair(l.CertFile, l.KeyFile)
		if err != nil {
			return nil, err
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

// registryLogins are those of `helm registry login`, and then of `docker login`.
func registryLogins() (auth.CredentialFunc, error) {
	name := cmp.Or(os.Getenv("HELM_REGISTRY_CONFIG"), helmpath.ConfigPath("registry", "config.json"))
	helm, err := credentials.NewStore(name, credentials.StoreOptions{})
	if err != nil {
		return nil, err
	}
	docker, err := credentials.NewStoreFromDocker(credentials.StoreOptions{})
	if err != nil {
		return nil, err
	}
	return credentials.Credential(credentials.NewStoreWithFallbacks(helm, docker)), nil
}
