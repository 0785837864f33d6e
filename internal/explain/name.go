package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/statute/statute/engine"
)

const (
	nearestListed   = 5
	ambiguousListed = 20
)

// Name is a resource as a user names it.
type Name struct {
	// kind may end in .GROUP, and path is [NAMESPACE/]NAME.
	kind, path string
	// Namespace, if set, settles a name that several namespaces hold.
	Namespace string
}

// ParseName reads KIND/[NAMESPACE/]NAME, where a derived resource's NAME may hold slashes.
func ParseName(text string) (Name, error) {
	kind, path, _ := strings.Cut(text, "/")
	if kind == "" || path == "" {
		return Name{}, fmt.Errorf("%q names no resource: write KIND/[NAMESPACE/]NAME, before any files", text)
	}
	return Name{kind: kind, path: path}, nil
}

func (n Name) String() string { return n.kind + "/" + n.path }

func pathOf(r *engine.Resource) string {
	if r.Namespace == "" {
		return r.Name
	}
	return r.Namespace + "/" + r.Name
}

func groupOf(r *engine.Resource) string {
	group, _, _ := strings.Cut(r.ID, "/")
	return group
}

// shortKinds are the short names that kubectl knows for the kinds most often explained.
var shortKinds = map[string]string{
	"btlspolicy": "backendtlspolicy", "btp": "backendtrafficpolicy", "cm": "configmap", "ctp": "clienttrafficpolicy",
	"deploy": "deployment", "ds": "daemonset", "eep": "envoyextensionpolicy", "gc": "gatewayclass", "gtw": "gateway",
	"ns": "namespace", "po": "pod", "pvc": "persistentvolumeclaim", "refgrant": "referencegrant", "rs": "replicaset",
	"sp": "securitypolicy", "sts": "statefulset", "svc": "service",
}

// hasKind takes a kind as kubectl does: in any case, singular, plural or short, with or without its group.
func (n Name) hasKind(r *engine.Resource) bool {
	typed, group, hasGroup := strings.Cut(strings.ToLower(n.kind), ".")
	kind := strings.ToLower(r.Kind)
	spellings := []string{kind, kind + "s", kind + "es", strings.TrimSuffix(kind, "y") + "ies"}
	return (slices.Contains(spellings, typed) || shortKinds[typed] == kind) && (!hasGroup || group == groupOf(r))
}

// find prefers a whole name to the end of one.
func (n Name) find(resources []engine.Resource) (*engine.Resource, error) {
	var whole, ending []*engine.Resource
	for i := range resources {
		switch r := &resources[i]; {
		case !n.hasKind(r):
		case pathOf(r) == n.path || pathOf(r) == n.Namespace+"/"+n.path:
			whole = append(whole, r)
		case strings.HasSuffix(pathOf(r), "/"+n.path):
			ending = append(ending, r)
		}
	}
	if whole == nil {
		whole = ending
	}
	switch len(whole) {
	case 0:
		return nil, n.missing(resources)
	case 1:
		return whole[0], nil
	}
	return nil, fmt.Errorf("%s is ambiguous; name one of these:%s", n, listing(whole, ambiguousListed))
}

func (n Name) missing(resources []engine.Resource) error {
	if len(resources) == 0 {
		return errors.New(n.String() + " is not among the resources evaluated, for there are none")
	}
	distances := map[*engine.Resource]int{}
	nearest := make([]*engine.Resource, len(resources))
	for i := range resources {
		nearest[i] = &resources[i]
		distances[nearest[i]] = n.distance(nearest[i])
	}
	slices.SortStableFunc(nearest, func(a, b *engine.Resource) int { return cmp.Compare(distances[a], distances[b]) })
	nearest = nearest[:min(len(nearest), nearestListed)]
	return fmt.Errorf("%s is not among the resources evaluated; the nearest are:%s", n, listing(nearest, nearestListed))
}

func (n Name) distance(r *engine.Resource) int {
	path := pathOf(r)
	last := path[strings.LastIndex(path, "/")+1:]
	edits := min(levenshtein.ComputeDistance(n.path, path), levenshtein.ComputeDistance(n.path, last))
	if !n.hasKind(r) {
		edits += levenshtein.ComputeDistance(strings.ToLower(n.kind), strings.ToLower(r.Kind))
	}
	return edits
}

// listing writes each resource as the argument that would name it.
func listing(resources []*engine.Resource, limit int) string {
	var text strings.Builder
	for _, r := range resources[:min(len(resources), limit)] {
		kind := r.Kind
		if slices.ContainsFunc(resources, func(other *engine.Resource) bool { return other.Kind == r.Kind && groupOf(other) != groupOf(r) }) {
			kind += "." + groupOf(r)
		}
		fmt.Fprintf(&text, "\n  %s/%s", kind, pathOf(r))
		if r.Source.Line > 0 {
			fmt.Fprintf(&text, " (%s:%d)", r.Source.File, r.Source.Line)
		}
	}
	if len(resources) > limit {
		fmt.Fprintf(&text, "\n  and %d more", len(resources)-limit)
	}
	return text.String()
}
