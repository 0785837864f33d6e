package source

import (
	"context"
	"errors"
)

// Follower turns a delivery object into what it deploys. Delivery objects among
// those are followed in their turn. It is called from several goroutines.
type Follower interface {
	// Kinds lists the kinds that it follows, each GROUP/Kind.
	Kinds() []string
	// Follow is called again if an answer that it had from the Scope changes.
	Follow(ctx context.Context, scope Scope, object Document) Delivery
}

// Standalone deploys a folder that a file marks, such as Chart.yaml, when nothing has used that file.
type Standalone interface {
	// Marks says whether a file of this base name marks such a folder.
	Marks(name string) bool
	Deploy(ctx context.Context, scope Scope, marker Location) Delivery
}

// Delivery is what came of following a delivery object.
type Delivery struct {
	Outcome Outcome
	Targets []Target
	// Facts go to the environment that the delivery object is in.
	Facts []Fact
}

// Target is what one cluster gets.
type Target struct {
	// Cluster names it, and so its environment; "" is the one that the delivery object is in.
	Cluster string
	// Namespace, if set, is given to the objects that name none.
	Namespace string
	Output
}

// Scope is what a follower may ask of the cluster that its object is in, and the tools that it may use.
type Scope interface {
	// Get finds an object, which may be inventory. One that names no namespace is found in any.
	Get(id ID) (Document, bool)
	// List returns the objects of a GROUP/Kind, in a fixed order.
	List(kind string) []Document
	// In returns the scope of the cluster that a Target names.
	In(cluster string) Scope
	// Locate finds a path in a Git or OCI source. The error is ErrNoPath, which comes with
	// the location, or else it says why the source is not at hand, as an Unrendered's Cause.
	// If from has only a File, a URL that is no remote is never guessed to be this repository.
	Locate(ctx context.Context, from Document, reference Reference) (Location, error)
	Settings() Settings
	Kustomizer
}

// Settings are what the user said of an environment.
type Settings struct {
	// Namespace is for objects that name none.
	Namespace string
	// Variables stand in for those of Flux that are not in the input.
	Variables map[string]string
	// ClusterLabels are the labels of its cluster, for Fleet and Argo CD.
	ClusterLabels map[string]string
}

// Reference names a path in a repository.
type Reference struct {
	URL string
	// Revision is a branch, tag, commit or digest; "" for the default.
	Revision string
	// Path counts from the top, and cannot lead above it.
	Path string
}

// Errors of Scope.Locate.
var (
	ErrNoPath    = errors.New("the path does not exist")
	ErrElsewhere = errors.New("the source is another repository")
)

// Resolver finds repositories other than the one that is being evaluated.
type Resolver interface {
	// Resolve returns the same *Repository each time for the same content. Its error
	// is ErrElsewhere if it was not asked to fetch, and must not hold a credential.
	Resolve(ctx context.Context, url, revision string) (*Repository, error)
}

// BaseResolver finds what a remote entry of a kustomization names: a file, or the folder of a base.
type BaseResolver interface {
	// ResolveBase has the errors of Resolver.Resolve.
	ResolveBase(ctx context.Context, entry string) (Location, error)
}
