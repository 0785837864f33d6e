package cluster

import (
	"context"
	"errors"
	"time"

	"github.com/go-logr/logr"
	"github.com/open-policy-agent/opa/v1/ast"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/tools/cache"
	watchtools "k8s.io/client-go/tools/watch"
	"k8s.io/utils/clock"
)

var relistBackoff = wait.Backoff{Duration: time.Second, Factor: 2, Jitter: 0.5, Steps: 6, Cap: 10 * time.Second}

// feed lists and watches one kind. An informer would hold a whole listing in
// decoded form, at many times the size; a feed converts each page as it arrives.
type feed struct {
	Watch
	mirror   *Mirror
	resource schema.GroupVersionResource
	stop     context.CancelFunc

	// The mirror's mutex guards the rest.
	objects             map[types.NamespacedName]ast.Value
	listed, interrupted bool
	failure             error
}

func (f *feed) run(ctx context.Context) {
	// client-go would log every retry, where report logs a failure once.
	ctx = logr.NewContext(ctx, logr.Discard())
	_ = relistBackoff.DelayWithReset(clock.RealClock{}, 2*time.Minute).Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		if err := f.listAndWatch(ctx); isExpired(err) {
			f.update(ctx, func() { f.interrupted = f.listed })
		} else {
			f.report(ctx, err)
		}
		return false, nil
	})
}

func (f *feed) listAndWatch(ctx context.Context) error {
	objects := map[types.NamespacedName]ast.Value{}
	version, err := f.mirror.client.list(ctx, f.resource, f.Watch, func(object *unstructured.Unstructured) {
		objects[nameOf(object)] = f.mirror.convert(object.Object)
	})
	if err != nil {
		return err
	}
	f.update(ctx, func() {
		f.replace(objects)
		f.listed = true
	})

	watcher, err := watchtools.NewRetryWatcherWithContext(ctx, version, &cache.ListWatch{WatchFuncWithContext: f.watch})
	if err != nil {
		return err
	}
	defer watcher.Stop()
	for event := range watcher.ResultChan() {
		object, isObject := event.Object.(*unstructured.Unstructured)
		if event.Type == watch.Error || !isObject {
			return apierrors.FromObject(event.Object)
		}
		name := nameOf(object)
		var value ast.Value
		if event.Type != watch.Deleted {
			value = f.mirror.convert(object.Object)
		}
		f.update(ctx, func() { f.set(name, value) })
	}
	return ctx.Err()
}

func (f *feed) watch(ctx context.Context, options metav1.ListOptions) (watch.Interface, error) {
	options.LabelSelector, options.FieldSelector = f.Labels, f.options().FieldSelector
	watcher, err := f.mirror.client.dynamic.Resource(f.resource).Namespace(f.Namespace).Watch(ctx, options)
	if isExpired(err) {
		// Only as an event does this make the retrying watcher give up, so that we list again.
		expired := watch.NewRaceFreeFake()
		expired.Error(&apierrors.NewResourceExpired(err.Error()).ErrStatus)
		return expired, nil
	}
	// When the connection drops, client-go returns no error, and a watcher that has ended.
	if _, streams := watcher.(*watch.StreamWatcher); err == nil && !streams {
		err = errors.New("the connection to the API server was lost")
	}
	f.report(ctx, err)
	return watcher, err
}

func nameOf(object *unstructured.Unstructured) types.NamespacedName {
	return types.NamespacedName{Namespace: object.GetNamespace(), Name: object.GetName()}
}

// update runs an edit under the lock, unless the feed has been stopped.
func (f *feed) update(ctx context.Context, edit func()) {
	f.mirror.mutex.Lock()
	defer f.mirror.mutex.Unlock()
	if ctx.Err() == nil {
		edit()
		f.mirror.signal()
	}
}

func (f *feed) report(ctx context.Context, failure error) {
	f.update(ctx, func() {
		switch {
		case failure != nil && f.failure == nil:
			f.mirror.log.Warn("cannot follow a kind", "kind", f.Kind, "cause", failure)
		case failure == nil && f.failure != nil:
			f.mirror.log.Info("following a kind again", "kind", f.Kind)
		}
		f.interrupted = failure != nil && (f.listed || f.interrupted)
		if f.failure = failure; apierrors.IsForbidden(failure) {
			f.replace(nil)
			f.listed = false
		}
	})
}

func (f *feed) replace(objects map[types.NamespacedName]ast.Value) {
	for name := range f.objects {
		if objects[name] == nil {
			f.set(name, nil)
		}
	}
	for name, value := range objects {
		f.set(name, value)
	}
}

// set removes the object if the value is nil.
func (f *feed) set(name types.NamespacedName, value ast.Value) {
	key, held := objectKey{f.Kind, name}, f.objects[name]
	switch {
	case value == nil && held != nil:
		delete(f.objects, name)
		f.mirror.note(key, edit{value: held, removed: true})
	case value != nil && (held == nil || held.Compare(value) != 0):
		f.objects[name] = value
		f.mirror.note(key, edit{value: value})
	}
}
