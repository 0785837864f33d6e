package wait

import (
	"context"
	"slices"
	"time"

	"github.com/open-policy-agent/opa/v1/ast"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/statute/statute/internal/cluster"
	"github.com/statute/statute/internal/source/parse"
)

const eventKind = "/Event"

// events follows the warnings in some namespaces. They are only shown, so it is no matter if they cannot be read.
type events struct{ mirror *cluster.Mirror }

func followEvents(ctx context.Context, client *cluster.Client, catalog *cluster.Catalog, namespaces []string) *events {
	var watches []cluster.Watch
	for _, namespace := range namespaces {
		watches = append(watches, cluster.Watch{Kind: eventKind, Namespace: namespace, Fields: "type=" + corev1.EventTypeWarning})
	}
	e := &events{client.Mirror(summarise, quiet)}
	e.mirror.Follow(ctx, catalog, watches)
	return e
}

func summarise(object map[string]any) ast.Value {
	var event corev1.Event
	// The API server gives nothing else.
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(object, &event)
	times := []time.Time{event.LastTimestamp.Time, event.EventTime.Time}
	if event.Series != nil {
		times = append(times, event.Series.LastObservedTime.Time)
	}
	at := slices.MaxFunc(times, time.Time.Compare)
	if at.IsZero() {
		at = event.CreationTimestamp.Time
	}
	about := event.InvolvedObject
	return ast.MustInterfaceToValue(map[string]any{
		"about": about.Kind + "/" + about.Namespace + "/" + about.Name, "uid": string(about.UID),
		// Of two in one second, the name decides, so that the choice stays the same.
		"order": at.UTC().Format(time.RFC3339) + event.Name, "text": event.Reason + ": " + event.Message,
	})
}

// addTo returns a copy of some trees, with the latest warning of each object that is not ready.
func (e *events) addTo(nodes []Node) []Node {
	byKind, _ := e.mirror.All()
	byObject := map[string][]ast.Value{}
	for _, event := range byKind[eventKind] {
		about := parse.Text(event.Value, "about")
		byObject[about] = append(byObject[about], event.Value)
	}
	return withEvents(nodes, byObject)
}

func withEvents(nodes []Node, byObject map[string][]ast.Value) []Node {
	nodes = slices.Clone(nodes)
	for i, node := range nodes {
		latest := ""
		for _, event := range byObject[node.Ref.Kind+"/"+node.Ref.Namespace+"/"+node.Ref.Name] {
			// An earlier object of this name had another uid.
			uid, order := parse.Text(event, "uid"), parse.Text(event, "order")
			if node.State != Ready && (uid == "" || uid == node.uid) && order > latest {
				latest, nodes[i].Event = order, parse.Text(event, "text")
			}
		}
		nodes[i].Below = withEvents(node.Below, byObject)
	}
	return nodes
}
