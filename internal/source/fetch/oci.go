package fetch

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"
	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/registry"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/retry"
)

const chartLayer = "application/vnd.cncf.helm.chart.content.v1.tar+gzip"

// Artifact returns a folder with the files of an OCI artifact, as `flux push artifact` makes one.
func (f *Fetcher) Artifact(ctx context.Context, url string, ref Ref) (string, error) {
	local, remote, err := f.locate(url)
	switch {
	case err != nil:
	case local != "":
		local, err = folder(local)
	default:
		s := ociRequest(remote, ref, func(packed []byte, dir string) error {
			unzipped, err := gzip.NewReader(bytes.NewReader(packed))
			if err != nil {
				return err
			}
			return unpack(unzipped, dir)
		})
		s.url += " (unpacked)" // A chart of the same URL is kept packed.
		local, err = f.get(ctx, s)
	}
	return local, failed(url, err)
}

// chartRef reads a chart's version, which may be a range, a tag, or end with a digest.
func chartRef(version string) Ref {
	if i := strings.Index(version, "sha256:"); i >= 0 {
		return Ref{Commit: version[i:]}
	}
	if _, err := semver.NewConstraint(cmp.Or(version, "*")); err == nil && !isExact(version) {
		return Ref{SemVer: cmp.Or(version, "*")}
	}
	return Ref{Name: version}
}

func ociRequest(address string, ref Ref, save func(layer []byte, dir string) error) request {
	s := request{url: address, wanted: ref.String()}
	if ref.Commit != "" || isExact(s.wanted) {
		s.keep = forever
	}
	s.resolve = func(ctx context.Context) (string, func(string) error, error) {
		repository, err := connect(address)
		if err != nil {
			return "", nil, err
		}
		layer, err := findLayer(ctx, repository, ref)
		return layer.Digest.String(), func(dir string) error {
			packed, err := content.FetchAll(ctx, repository, layer)
			if err != nil {
				return err
			}
			return save(packed, dir)
		}, err
	}
	return s
}

func connect(address string) (*remote.Repository, error) {
	repository, err := remote.NewRepository(strings.TrimPrefix(address, "oci://"))
	if err != nil {
		return nil, err
	}
	credential, err := registryLogins()
	if err != nil {
		return nil, err
	}
	client := &http.Client{Transport: retry.NewTransport(nil), CheckRedirect: checkRedirect}
	repository.Client = &auth.Client{Client: client, Cache: auth.NewCache(), Credential: credential}
	host := (&url.URL{Host: repository.Reference.Registry}).Hostname()
	repository.PlainHTTP = host == "localhost" || net.ParseIP(host).IsLoopback()
	return repository, nil
}

// findTag allows for Helm's _ in the place of +, which a tag cannot hold.
func findTag(ctx context.Context, repository *remote.Repository, ref Ref) (string, error) {
	if given := cmp.Or(ref.Commit, repository.Reference.Reference); given != "" {
		return given, nil
	}
	if ref.SemVer == "" {
		return strings.ReplaceAll(cmp.Or(ref.Name, "latest"), "+", "_"), nil
	}
	tags, err := registry.Tags(ctx, repository)
	if err != nil {
		return "", err
	}
	for i, tag := range tags {
		tags[i] = strings.ReplaceAll(tag, "_", "+")
	}
	tag, err := newest(tags, ref.SemVer)
	return strings.ReplaceAll(tag, "+", "_"), err
}

// findLayer takes a chart's layer, or else the first, as Flux does.
func findLayer(ctx context.Context, repository *remote.Repository, ref Ref) (none ocispec.Descriptor, err error) {
	tag, err := findTag(ctx, repository, ref)
	if err != nil {
		return none, err
	}
	described, body, err := repository.FetchReference(ctx, tag)
	if err != nil {
		return none, err
	}
	defer body.Close()
	if described.Size > maxDownloadBytes {
		return none, errTooLarge
	}
	encoded, err := content.ReadAll(body, described)
	if err != nil {
		return none, err
	}
	var manifest ocispec.Manifest
	if json.Unmarshal(encoded, &manifest) != nil || len(manifest.Layers) == 0 {
		return none, fmt.Errorf("%s is not an artifact with a layer", tag)
	}
	layer := manifest.Layers[max(0, slices.IndexFunc(manifest.Layers, func(l ocispec.Descriptor) bool { return l.MediaType == chartLayer }))]
	if layer.Size > maxDownloadBytes {
		return none, errTooLarge
	}
	return layer, nil
}
