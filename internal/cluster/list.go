package cluster

import (
	"context"
	"path"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

const (
	// pageTimeout is a little above the API server's own limit for a request.
	pageTimeout = 70 * time.Second
	pageSize    = 500
)

// busyBackoff gives up after about four seconds. client-go's own retries would take minutes.
var busyBackoff = wait.Backoff{Duration: 250 * time.Millisecond, Factor: 2, Jitter: 0.1, Steps: 5}

// Watch names some of the objects of a kind.
type Watch struct {
	// Kind is GROUP/Kind.
	Kind string
	// Namespace is "" for all.
	Namespace string
	// Labels and Fields are selectors, or "".
	Labels, Fields string
	// Partial says that objects which matter may be left out, so that the kind stays unknown.
	Partial bool
}

func (w Watch) options() metav1.ListOptions {
	options := metav1.ListOptions{LabelSelector: w.Labels, FieldSelector: w.Fields}
	if w.Kind == "/Secret" && w.Fields == "" {
		// Helm's records of releases are most of the bytes in a cluster's Secrets.
		options.FieldSelector = "type!=helm.sh/release.v1"
	}
	return options
}

// list visits every object, a page at a time, and returns the version to watch from.
func (c *Client) list(ctx context.Context, resource schema.GroupVersionResource, what Watch, visit func(*unstructured.Unstructured)) (version string, err error) {
	options := what.options()
	for options.Limit = pageSize; ; {
		page, err := c.page(ctx, resource, what.Namespace, options)
		if err != nil {
			return "", err
		}
		for i := range page.Items {
			visit(&page.Items[i])
		}
		if options.Continue = page.GetContinue(); options.Continue == "" {
			return page.GetResourceVersion(), nil
		}
	}
}

func (c *Client) page(ctx context.Context, resource schema.GroupVersionResource, namespace string, options metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	prefix := path.Join("/apis", resource.Group, resource.Version)
	if resource.Group == "" {
		prefix = path.Join("/api", resource.Version)
	}
	page := new(unstructured.UnstructuredList)
	return page, retry.OnError(busyBackoff, apierrors.IsTooManyRequests, func() error {
		ctx, cancel := context.WithTimeout(ctx, pageTimeout)
		defer cancel()
		result := c.rest.Get().AbsPath(prefix).NamespaceIfScoped(namespace, namespace != "").Resource(resource.Resource).
			SpecificallyVersionedParams(&options, metav1.ParameterCodec, metav1.SchemeGroupVersion).MaxRetries(0).Do(ctx)
		if err := result.Error(); err != nil {
			return err
		}
		body, _ := result.Raw()
		return page.UnmarshalJSON(body)
	})
}

// MayListEverywhere says whether this account may list a GROUP/Kind in all namespaces.
func (c *Client) MayListEverywhere(ctx context.Context, catalog *Catalog, kind string) bool {
	_, err := c.page(ctx, catalog.resources[kind], "", metav1.ListOptions{Limit: 1})
	return !apierrors.IsForbidden(err)
}

func isExpired(err error) bool { return apierrors.IsResourceExpired(err) || apierrors.IsGone(err) }

// isRefusal says that the server answers, and will not or cannot give this one kind.
func isRefusal(err error) bool {
	return apierrors.IsForbidden(err) || apierrors.IsNotFound(err) || apierrors.IsMethodNotSupported(err) || isExpired(err) ||
		apierrors.IsInternalError(err) || apierrors.IsServiceUnavailable(err) || apierrors.IsTooManyRequests(err) || apierrors.IsTimeout(err)
}
