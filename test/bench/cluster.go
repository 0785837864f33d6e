package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/client-go/dynamic"

	"github.com/statute/statute/test/synth"
	"github.com/statute/statute/test/testcluster"
)

var httpRoutes = schema.GroupVersionResource{Group: "gateway.networking.k8s.io", Version: "v1", Resource: "httproutes"}

// clusterRun is a real API server that holds a generated cluster.
type clusterRun struct {
	*bench
	cluster *testcluster.Cluster
	routes  []types.NamespacedName
	created int
}

func (b *bench) startCluster(ctx context.Context) (*clusterRun, error) {
	folder, err := os.MkdirTemp(b.folder, "cluster")
	if err != nil {
		return nil, err
	}
	r := &clusterRun{bench: b}
	if r.cluster, err = testcluster.Start(".", folder); err != nil {
		return nil, err
	}
	if err := r.fill(ctx); err != nil {
		return nil, errors.Join(err, r.cluster.Stop())
	}
	return r, nil
}

func (r *clusterRun) fill(ctx context.Context) error {
	in, err := r.generate(synth.Routes, usualSize)
	if err != nil {
		return err
	}
	file, err := os.Open(in.path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := r.cluster.InstallGatewayAPI(ctx); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(8)
	for decoder := yaml.NewYAMLToJSONDecoder(file); ctx.Err() == nil; {
		var object unstructured.Unstructured
		if err := decoder.Decode(&object); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		resource, _ := meta.UnsafeGuessKindToResource(object.GroupVersionKind())
		create := func() error {
			_, err := r.cluster.Client.Resource(resource).Namespace(object.GetNamespace()).Create(ctx, &object, metav1.CreateOptions{})
			return err
		}
		switch object.GetKind() {
		case "Namespace":
			if err := create(); err != nil {
				return err
			}
			continue
		case "Gateway":
			resource.Resource = "gateways"
		case "HTTPRoute":
			r.routes = append(r.routes, types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()})
		}
		group.Go(create)
	}
	return group.Wait()
}

// install fails closed, with the shipped timeout, so that a failed call is an error that its client sees.
func (r *clusterRun) install(ctx context.Context) (*testcluster.Replica, error) {
	authority, err := testcluster.NewAuthority(r.folder)
	if err != nil {
		return nil, err
	}
	command, err := r.cluster.Deploy(ctx, r.statute, "enforce")
	if err != nil {
		return nil, err
	}
	replica, err := command.Start(ctx, authority)
	if err == nil {
		err = replica.AwaitReady(ctx)
	}
	if err == nil {
		err = r.cluster.Register(ctx, testcluster.Registration{Addr: replica.Addr, Authority: authority, Fail: true})
	}
	if err != nil {
		return replica, err
	}
	return replica, testcluster.Eventually(ctx, func() error {
		output, _ := r.cluster.Kubectl(ctx, newRoute(-1, "absent"), "create", "--dry-run=server", "-f", "-")
		if !strings.Contains(output, "gateway/backend-not-found") {
			return fmt.Errorf("the webhook is not consulted: %s", output)
		}
		return nil
	})
}

func (r *clusterRun) routesIn(namespace string) dynamic.ResourceInterface {
	return r.cluster.Client.Resource(httpRoutes).Namespace(namespace)
}
