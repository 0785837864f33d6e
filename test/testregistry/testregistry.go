// Package testregistry serves an OCI registry on loopback, for tests.
package testregistry

import (
	"encoding/json"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/google/go-containerregistry/pkg/registry"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2"
	"oras.land/oras-go/v2/registry/remote"

	"github.com/statute/statute/test/testtool"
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

// Push publishes bundles as `oras push` does, a layer for each, under NAME:TAG, and returns the digest.
func (r Registry) Push(t *testing.T, name string, bundles ...[]byte) string {
	t.Helper()
	repository := r.repository(t, name)
	var layers []ocispec.Descriptor
	for _, bundle := range bundles {
		layer, err := oras.PushBytes(t.Context(), repository, ocispec.MediaTypeImageLayerGzip, bundle)
		testtool.Check(t, err)
		layer.Annotations = map[string]string{ocispec.AnnotationTitle: "bundle.tar.gz"}
		layers = append(layers, layer)
	}
	manifest, err := oras.PackManifest(t.Context(), repository, oras.PackManifestVersion1_1, oras.MediaTypeUnknownArtifact,
		oras.PackManifestOptions{Layers: layers})
	testtool.Check(t, err)
	testtool.Check(t, repository.Tag(t.Context(), manifest, repository.Reference.Reference))
	return manifest.Digest.String()
}

// Member is a manifest in an index. Its Platform may be nil.
type Member struct {
	Digest   string
	Platform *ocispec.Platform
}

// PushIndex publishes an index under NAME:TAG, of manifests that were pushed under the same NAME.
func (r Registry) PushIndex(t *testing.T, name string, members ...Member) {
	t.Helper()
	repository := r.repository(t, name)
	index := ocispec.Index{MediaType: ocispec.MediaTypeImageIndex}
	index.SchemaVersion = 2
	for _, member := range members {
		manifest, err := repository.Resolve(t.Context(), member.Digest)
		testtool.Check(t, err)
		manifest.Platform = member.Platform
		index.Manifests = append(index.Manifests, manifest)
	}
	_, err := oras.TagBytes(t.Context(), repository, index.MediaType, testtool.Must(json.Marshal(index)), repository.Reference.Reference)
	testtool.Check(t, err)
}

func (r Registry) repository(t *testing.T, name string) *remote.Repository {
	t.Helper()
	repository, err := remote.NewRepository(r.Open + "/" + name)
	testtool.Check(t, err)
	repository.PlainHTTP = true
	return repository
}
