// Package testregistry serves an OCI registry on loopback, for tests.
package testregistry

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"
)

// Registry has two addresses for the same content.
type Registry struct {
	// Open asks for no credentials, and Private for User and Password.
	Open, Private string
}

// What the private address accepts.
const (
	User     = "reader"
	Password = "for-tests"
)

// Start serves until the test ends. It also keeps the test from the user's own Docker credentials.
func Start(t *testing.T) Registry {
	t.Setenv("DOCKER_CONFIG", t.TempDir())
	content := registry.New(registry.Logger(log.New(io.Discard, "", 0)))
	open := httptest.NewServer(content)
	private := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != User || password != Password {
			w.Header().Set("WWW-Authenticate", `Basic realm="tests"`)
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		content.ServeHTTP(w, r)
	}))
	t.Cleanup(open.Close)
	t.Cleanup(private.Close)
	return Registry{open.Listener.Addr().String(), private.Listener.Addr().String()}
}

// Push publishes a bundle as `oras push` does, under NAME:TAG, and returns its digest.
func (r Registry) Push(t *testing.T, name string, bundle []byte) string {
	t.Helper()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	repository, err := remote.NewRepository(r.Open + "/" + name)
	check(err)
	repository.PlainHTTP = true
	layer, err := oras.PushBytes(t.Context(), repository, ocispec.MediaTypeImageLayerGzip, bundle)
	check(err)
	layer.Annotations = map[string]string{ocispec.AnnotationTitle: "bundle.tar.gz"}
	manifest, err := oras.PackManifest(t.Context(), repository, oras.PackManifestVersion1_1, oras.MediaTypeUnknownArtifact,
		oras.PackManifestOptions{Layers: []ocispec.Descriptor{layer}})
	check(err)
	check(repository.Tag(t.Context(), manifest, repository.Reference.Reference))
	return manifest.Digest.String()
}
