package policy

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	ocispec "github.com/opencontainers/image-spec/specs-go/v1"
	"oras.land/oras-go/v2/content"
	"oras.land/oras-go/v2/registry/remote"
	"oras.land/oras-go/v2/registry/remote/auth"
	"oras.land/oras-go/v2/registry/remote/credentials"
	"oras.land/oras-go/v2/registry/remote/retry"
)

const pullTimeout = time.Minute

// unpackAnnotation marks a layer that `oras push` made of a folder, whose name begins each path.
const unpackAnnotation = "io.deis.oras.content.unpack"

// pull reads an artifact whose layers are bundles, as OPA expects, or single files, as `conftest push` makes.
func pull(ctx context.Context, reference string, v verifier) ([]file, error) {
	ctx, cancel := context.WithTimeout(ctx, pullTimeout)
	defer cancel()
	repository, err := connect(reference)
	if err != nil {
		return nil, err
	}
	layers, err := layersOf(ctx, repository, cmp.Or(repository.Reference.Reference, "latest"), true)
	if err != nil {
		return nil, err
	}
	var single, unpacked []file
	for i, layer := range layers {
		source, title := "oci://"+reference, layer.Annotations[ocispec.AnnotationTitle]
		isFile := isRego(title) || mayBeData(title)
		if !isFile && !strings.HasSuffix(layer.MediaType, "gzip") && !strings.HasSuffix(title, "gz") {
			continue
		}
		if max(0, layer.Size)+sizeOf(single)+sizeOf(unpacked) > maxSize {
			return nil, errTooLarge
		}
		blob, err := content.FetchAll(ctx, repository, layer)
		if err != nil {
			return nil, err
		}
		if isFile {
			single = append(single, fileIn(source, title, blob))
			continue
		}
		if len(layers) > 1 {
			source += fmt.Sprint("/layer-", i+1)
		}
		files, err := v.unpack(source, blob)
		if err != nil {
			return nil, err
		}
		if layer.Annotations[unpackAnnotation] == "true" {
			markPushed(files)
		}
		if unpacked = append(unpacked, files...); sizeOf(unpacked) > maxSize {
			return nil, errTooLarge
		}
	}
	if len(single) == 0 {
		return unpacked, nil
	}
	single, err = v.admit(single)
	markPushed(single)
	return append(unpacked, single...), err
}

func markPushed(files []file) {
	for i := range files {
		files[i].pushed = true
	}
}

func sizeOf(files []file) (size int64) {
	for _, f := range files {
		size += int64(len(f.content))
	}
	return size
}

func connect(reference string) (*remote.Repository, error) {
	repository, err := remote.NewRepository(reference)
	if err != nil {
		return nil, fmt.Errorf("%w; write oci://HOST/NAME:TAG", err)
	}
	docker, err := credentials.NewStoreFromDocker(credentials.StoreOptions{})
	if err != nil {
		return nil, err
	}
	repository.Client = &auth.Client{Client: retry.DefaultClient, Cache: auth.NewCache(), Credential: credentials.Credential(docker)}
	host := (&url.URL{Host: repository.Reference.Registry}).Hostname()
	repository.PlainHTTP = host == "localhost" || net.ParseIP(host).IsLoopback()
	return repository, nil
}

// maxManifests is how many of an index are read.
const maxManifests = 16

// layersOf returns those of a manifest, or of the manifests in an index.
func layersOf(ctx context.Context, repository *remote.Repository, reference string, mayBeIndex bool) ([]ocispec.Descriptor, error) {
	described, body, err := repository.FetchReference(ctx, reference)
	if err != nil {
		return nil, err
	}
	defer body.Close()
	if described.Size > maxSize {
		return nil, errTooLarge
	}
	encoded, err := content.ReadAll(body, described)
	if err != nil {
		return nil, err
	}
	var manifest struct{ Layers, Manifests []ocispec.Descriptor }
	switch err := json.Unmarshal(encoded, &manifest); {
	case err != nil:
		return nil, errors.New("the registry's answer is no OCI manifest")
	case len(manifest.Manifests) > 0 && !mayBeIndex:
		return nil, errors.New("it is an index of indexes; name one of them by its digest")
	}
	members := policiesAmong(manifest.Manifests)
	if len(members) > maxManifests {
		return nil, fmt.Errorf("it is an index of more than %d artifacts; name one of them by its digest", maxManifests)
	}
	for _, member := range members {
		layers, err := layersOf(ctx, repository, member.Digest.String(), false)
		if err != nil {
			return nil, err
		}
		manifest.Layers = append(manifest.Layers, layers...)
	}
	return manifest.Layers, nil
}

// policiesAmong leaves out attestations, whose platform is unknown. Rego is the same on every platform, so one will do.
func policiesAmong(members []ocispec.Descriptor) (chosen []ocispec.Descriptor) {
	hasPlatform := false
	for _, member := range members {
		if member.Platform == nil || member.Platform.OS != "unknown" && !hasPlatform {
			chosen, hasPlatform = append(chosen, member), hasPlatform || member.Platform != nil
		}
	}
	return chosen
}
